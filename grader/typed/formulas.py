"""Reading a typed answer as a formula in a part's symbols."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal

from grader.typed.ambiguities import Suppose, every_reading
from grader.typed.characters import plain
from grader.typed.expressions import expression
from grader.typed.labels_and_units import members, trimmed, without_labels
from grader.typed.numerals import standard_numerals
from problems.formula.tree import Node

_BOUNDED = re.compile(r"^([^=≈<≤]+)(?:≤|<=)")  # `a_M ≤ …` answers "give a bound"
_DECIMAL = re.compile(r"\d*\.\d+(?:[eE][-+]?\d+)?")


@dataclass(frozen=True)
class Chain:
    """One honest reading of `a = b ≈ c`, or of a lone formula."""

    members: tuple[Node, ...]
    decimals: tuple[Decimal, ...]  # as typed, since a tree forgets that 0.300 has three digits


def read_formula(typed: str, symbols: Collection[str]) -> list[Chain]:
    """Every honest reading. Raises `FormulaError` if none."""
    text = trimmed(plain(typed))
    chain = without_labels(members(text), symbols)
    bound = without_labels(members(_BOUNDED.sub(r"\1=", text)), symbols)
    if len(bound) <= len(chain):  # what stood before ≤ was a label
        chain = bound

    def read(suppose: Suppose) -> Chain:
        texts = [standard_numerals(member, suppose) for member in chain]
        trees = tuple(expression(each, suppose, symbols) for each in texts)
        return Chain(trees, tuple(map(Decimal, dict.fromkeys(_DECIMAL.findall(" ".join(texts))))))

    return every_reading(read)
