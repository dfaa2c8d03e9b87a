"""Grading: reading answer files and scans, matching them to students, and marking them."""
