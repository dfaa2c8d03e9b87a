"""Parsing a typed answer. Nothing is executed, and unreadable text is refused with a reason.

    characters → labels_and_units → numerals → words → grammar → parser → a formula's tree

Each step may meet an ambiguity, such as the comma of `94,358`. `ambiguities` tries every reading.
"""

from grader.typed.characters import is_blank
from grader.typed.formulas import Chain, read_formula
from grader.typed.numbers import Reading, read_number
from grader.typed.showing import show_formula, show_number
from problems.formula.tree import FormulaError

__all__ = [
    "Chain",
    "FormulaError",
    "Reading",
    "is_blank",
    "read_formula",
    "read_number",
    "show_formula",
    "show_number",
]
