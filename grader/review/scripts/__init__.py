"""Scripts: from one student's hand-ins to their marks."""
