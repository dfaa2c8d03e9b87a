"""Grading a class.

files → inbox → filing (matching) → scripts (traps, decisions) → results
"""
