"""Marking: what one answer earns."""
