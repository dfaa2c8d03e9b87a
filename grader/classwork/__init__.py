"""Grading a class.

files → inbox → filing (matching) → collation (traps) → marker (decisions) → assembly
"""
