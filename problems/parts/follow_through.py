"""Follow-through formulas: a part's formula, with everything but the earlier parts worked out.

An earlier number part stands in one as its name. An earlier formula part stands as `name[[x, y]]`:
the student's formula at those values of its symbols, in the order that the part lists them.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, permutations

from problems.draft import Draft
from problems.formula.evaluate import Values, compile_formula, value_at
from problems.formula.parse import MAX_LENGTH
from problems.formula.text import to_text
from problems.formula.tree import Call, Const, FormulaError, Name, Node, names, substitute, walk
from problems.parts.routes import uses_tables
from problems.parts.rule import PartContext
from problems.runtime.time_limit import check_time

_Filled = Callable[[Values], Node]
_Match = dict[str, Node]
# Prefixes that keep symbols apart from drawn names, which they may hide.
_EARLIER_SYMBOL, _KEPT = "?", "!"
_PROBES = (0.137, 0.411, 2.39, 7.53)
_MAX_TRIED = 120  # ways to give the symbols their values


class FollowThrough:
    """The ways that one formula of a part follows from earlier parts. `symbols` are its own."""

    def __init__(self, tree: Node, context: PartContext, symbols: Sequence[str] = ()) -> None:
        definitions = context.vocabulary.definitions
        tree = substitute(tree, {name: Name(_KEPT + name) for name in symbols})
        trees = list(_with_earlier_formulas(tree, context))
        numbers = context.with_parts_written_in(tree)
        if numbers is not None and not names(numbers).isdisjoint(context.earlier):
            trees.insert(0, numbers)
        tables = context.tables and uses_tables(tree, definitions)
        kept = {name: Name(_KEPT + name) for name in context.earlier}
        self._ways = [
            (_filler(substitute(each, kept), by_tables), by_tables)
            for each in trees
            for by_tables in dict.fromkeys((False, tables))
        ]

    def texts(self, draft: Draft) -> list[str]:
        texts = []
        for fill, by_tables in self._ways:
            for scope in draft.scopes(by_tables=by_tables):
                with suppress(FormulaError):
                    texts.append(to_text(fill(scope)))
        # A formula that holds a long sample would be more than the grader reads.
        return [text for text in dict.fromkeys(texts) if len(text) <= MAX_LENGTH]


def _filler(node: Node, tables: bool) -> _Filled:
    """A function that replaces each subtree with no earlier part and no symbol by its value."""
    if not any(name.startswith(_KEPT) for name in names(node)):
        compute = compile_formula(node, tables=tables)
        return lambda values: Const(compute(values))
    if not isinstance(node, Call):
        plain = Name(to_text(node).removeprefix(_KEPT))
        return lambda _: plain
    function, args = node.function, [_filler(arg, tables) for arg in node.args]

    def fill(values: Values) -> Node:
        first = args[0](values)
        if function == "if" and isinstance(first, Const) and not isinstance(first.value, tuple):
            return args[1 if first.value else 2](values)
        return Call(function, (first, *[arg(values) for arg in args[1:]]))

    return fill


def _with_earlier_formulas(tree: Node, context: PartContext) -> Iterator[Node]:
    """The tree with each earlier formula part where it writes that part out, and then with all."""
    definitions = context.vocabulary.definitions

    def in_full(node: Node) -> Node:
        return definitions.written_out(node, lambda name: name not in definitions.parts) or node

    if not context.formulas:
        return
    whole = with_all = in_full(tree)
    found = []
    for name, (answer, symbols) in context.formulas.items():
        blanks = [_EARLIER_SYMBOL + symbol for symbol in symbols]
        pattern = in_full(substitute(answer, dict(zip(symbols, map(Name, blanks), strict=True))))
        if isinstance(pattern, Call):
            replaced = _replaced(whole, pattern, name, blanks)
            found.append(
                _rearranged(whole, pattern, name, blanks) if replaced == whole else replaced
            )
            with_all = _replaced(with_all, pattern, name, blanks)
    yield from (each for each in dict.fromkeys([with_all, *found]) if each != whole)


def _replaced(node: Node, pattern: Node, part: str, blanks: Sequence[str]) -> Node:
    match = next(_matches(pattern, node, {}), None)
    if match is not None and len(match) == len(blanks):
        return _applied(part, map(match.__getitem__, blanks))
    if not isinstance(node, Call):
        return node
    return Call(node.function, tuple(_replaced(arg, pattern, part, blanks) for arg in node.args))


def _rearranged(tree: Node, pattern: Node, part: str, blanks: Sequence[str]) -> Node:
    """The part in place of the whole tree, if that is the pattern in another order or form.

    Its names and numbers are tried for the symbols, and the two are compared at made-up values.
    """
    leaves = list(dict.fromkeys(node for node in walk(tree) if not isinstance(node, Call)))
    unknown = sorted((names(tree) | names(pattern)).difference(blanks))
    points = [{name: probe + index / 47 for index, name in enumerate(unknown)} for probe in _PROBES]
    run = compile_formula(tree)
    known = [(point, value) for point in points if (value := value_at(run, point)) is not None]
    for at in islice(permutations(leaves, len(blanks)), _MAX_TRIED if known else 0):
        filled = compile_formula(substitute(pattern, dict(zip(blanks, at, strict=True))))
        if all(math.isclose(value_at(filled, point) or math.inf, value) for point, value in known):
            return _applied(part, at)
    return tree


def _applied(part: str, at: Iterable[Node]) -> Node:
    return Call("index", (Name(_KEPT + part), Call("list", tuple(at))))


def _matches(pattern: Node, node: Node, found: _Match) -> Iterator[_Match]:
    """Each way to fill the pattern's symbols so that it reads as the node. a + b matches b + a."""
    if isinstance(pattern, Name) and pattern.name.startswith(_EARLIER_SYMBOL):
        if found.get(pattern.name, node) == node:
            yield found | {pattern.name: node}
    elif isinstance(pattern, Call) and isinstance(node, Call):
        if (pattern.function, len(pattern.args)) == (node.function, len(node.args)):
            yield from _all_match(pattern.args, node.args, found)
            if node.function in ("+", "*"):
                yield from _all_match(pattern.args, node.args[::-1], found)
    elif pattern == node:
        yield found


def _all_match(patterns: Sequence[Node], nodes: Sequence[Node], found: _Match) -> Iterator[_Match]:
    check_time()
    if not patterns:
        yield found
        return
    for first in _matches(patterns[0], nodes[0], found):
        yield from _all_match(patterns[1:], nodes[1:], first)
