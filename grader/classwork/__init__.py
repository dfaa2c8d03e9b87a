"""Grading a class.

files → intake → inbox → filing (matching) → collation (traps) → marker (decisions) → assembly
"""
