"""Reading what a student typed. Nothing is run, and in doubt a text is refused with the reason.

    characters → frame → numerals → words → grammar → meaning → a tree of `problems.formula`

Each step may meet a doubt, such as the comma of `94,358`; `doubts` then tries every way.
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
