"""Reading a typed answer as a formula in a part's symbols."""

import re
from collections.abc import Collection

from grader.typed.characters import plain
from grader.typed.doubts import Suppose, every_way
from grader.typed.expressions import expression
from grader.typed.frame import members, trimmed, without_labels
from grader.typed.numerals import standard_numerals
from problems.formula.tree import Node

_BOUNDED = re.compile(r"^([^=≈<≤]+)(?:≤|<=)")  # `a_M ≤ …` answers "give a bound"


def read_formula(typed: str, symbols: Collection[str]) -> list[tuple[Node, ...]]:
    """Every honest reading, as the members of a chain. Raises `FormulaError` if none."""
    text = trimmed(plain(typed))
    chain = without_labels(members(text), symbols)
    bound = without_labels(members(_BOUNDED.sub(r"\1=", text)), symbols)
    if len(bound) <= len(chain):  # what stood before ≤ was a label
        chain = bound

    def read(suppose: Suppose) -> tuple[Node, ...]:
        return tuple(
            expression(standard_numerals(member, suppose), suppose, symbols) for member in chain
        )

    return every_way(read)
