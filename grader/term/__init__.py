"""A term: several exams joined by student, and added up."""
