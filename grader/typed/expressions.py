"""Parsing one expression, such as each member of `a = b ≈ c`, from plain text to a tree."""

from collections.abc import Collection

from grader.typed.ambiguities import Suppose
from grader.typed.words import spelled
from problems.formula.tree import Node


def expression(text: str, suppose: Suppose, symbols: Collection[str] = ()) -> Node:
    from grader.typed.parser import parse_spelled  # lark takes 50 ms to start

    return parse_spelled(spelled(text, symbols), suppose)
