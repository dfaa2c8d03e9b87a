"""Decisions: reading a marker's lines, and binding each to its work."""
