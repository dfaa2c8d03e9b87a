"""What practice prints: a problem, its tables, a lesson, and the student's progress."""
