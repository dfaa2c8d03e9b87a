"""One member of a chain, from its plain text to a tree."""

from collections.abc import Collection

from grader.typed.doubts import Suppose
from grader.typed.words import spelled
from problems.formula.tree import Node


def expression(text: str, suppose: Suppose, symbols: Collection[str] = ()) -> Node:
    from grader.typed.meaning import meaning  # lark takes 50 ms to start

    return meaning(spelled(text, symbols), suppose)
