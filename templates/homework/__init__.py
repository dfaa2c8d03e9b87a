"""Homework: getting each student's own files to them, and their feedback back, in bulk."""
