"""Statistics: how each part performed, and answers that fit another sheet."""
