"""Doubts: the records, and a file for each kind of evidence."""
