"""What a tag may hold: a small, safe part of Jinja2 that shows values and does no arithmetic."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import partial
from typing import Any

from jinja2 import StrictUndefined, nodes
from jinja2.sandbox import SandboxedEnvironment
from jinja2.visitor import NodeTransformer

from problems.delimiters import JINJA_DELIMITERS
from problems.draft import Draft
from problems.errors import UserError, suggestion
from problems.file import typography
from problems.file.data_tables import DATA_FILTERS, DataRule
from problems.file.definitions import Definitions, undefined_message
from problems.file.location import Location
from problems.file.value_filters import FORMULA_FILTERS, LABEL, PART_FILTERS, ValueFilters
from problems.formula.tree import Name
from problems.runtime.time_limit import check_time

MAX_ITERATIONS = 5000  # of all the loops in one text
MAX_ZIPPED = 12


def _zipped(*lists: Any) -> tuple[Any, ...]:
    # Lists of lists of lists would be too slow to compare.
    if len(lists) > MAX_ZIPPED or any(isinstance(each, str) for each in lists):
        raise ValueError(f"zip takes up to {MAX_ZIPPED} lists")
    return tuple(zip(*map(_flat, lists), strict=True))


def _flat(items: Iterable[Any]) -> Iterable[Any]:
    if not {tuple, list}.isdisjoint(map(type, items)):
        raise ValueError("a list cannot hold lists")
    return items


JINJA = SandboxedEnvironment(
    **JINJA_DELIMITERS, undefined=StrictUndefined, finalize=typography.shown
)
JINJA.globals.clear()
JINJA.filters = {
    "fixed": typography.to_places,
    "fraction": typography.as_fraction,
    "signed": typography.signed,
    "percent": lambda value: typography.shown(value * 100 + 0),  # + 0 refuses text and lists
    "capital": lambda text: text[:1].upper() + text[1:],
    "zip": _zipped,
}
_ALLOWED = (
    *(nodes.Template, nodes.TemplateData, nodes.Const, nodes.Getitem),
    *(nodes.CondExpr, nodes.Compare, nodes.Operand, nodes.And, nodes.Or, nodes.Not, nodes.If),
)
_LOOP = frozenset({"index", "index0", "first", "last", "length"})
_COUNTER = "__counter"


@dataclass(frozen=True)
class Vocabulary:
    """The names that a problem's texts may use, and the filters that show them."""

    definitions: Definitions
    filters: ValueFilters
    other_parts: Set[str]  # the choice and formula parts
    data: Mapping[str, DataRule]


class _LoopCounter:
    """`counter[items]` yields the items, and raises once a text has run MAX_ITERATIONS of them."""

    def __init__(self, _draft: Draft) -> None:
        self._left = MAX_ITERATIONS

    def __getitem__(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            check_time()
            self._left -= 1
            if self._left < 0:
                raise ValueError(f"its loops run more than {MAX_ITERATIONS:,} times")
            yield item


def _named(node: nodes.Node) -> list[str]:
    """The names in a tag, from left to right."""
    return [
        each.name for each in (node, *node.find_all(nodes.Name)) if isinstance(each, nodes.Name)
    ]


class TagBinder(NodeTransformer):
    """Refuses all but the allowed syntax, and ties each name to the function that supplies it."""

    def __init__(self, location: Location, vocabulary: Vocabulary, answers: Set[str]) -> None:
        self._location, self._vocabulary, self._answers = location, vocabulary, answers
        self._definitions = vocabulary.definitions
        self._local: list[str] = []
        self._printing = False
        self.needs: dict[str, Callable[[Draft], object]] = {}
        self.shows: set[str] = set()
        self.places: dict[str, int] = {}  # of the names that `fixed` rounds: the fewest for each
        self._lists: dict[str, str] = {}  # the list that each loop variable iterates over

    def _error(self, node: nodes.Node, message: str) -> UserError:
        return self._location.error(message, lines_on=(node.lineno or 1) - 1)

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        if isinstance(node, _ALLOWED):
            return super().generic_visit(node)
        if isinstance(node, nodes.BinExpr | nodes.UnaryExpr):
            raise self._error(node, "text does no arithmetic. Name the formula in [let].")
        raise self._error(node, "text can only show values, and use <% if %> and <% for %>.")

    def visit_Output(self, node: nodes.Output) -> nodes.Node:
        self._printing = True
        node.nodes = [
            self._filtered(child, "text") if self._is_problem_name(child) else self.visit(child)
            for child in node.nodes
        ]
        self._printing = False
        return node

    def visit_For(self, node: nodes.For) -> nodes.Node:
        if node.recursive or node.test or node.else_:
            raise self._error(node, "write a loop as <% for x in list %> … <% endfor %>.")
        self._printing, self.needs[_COUNTER] = True, _LoopCounter
        walked = zip(_named(node.target), _named(node.iter), strict=False)
        self._lists.update(walked)
        node.iter = nodes.Getitem(nodes.Name(_COUNTER, "load"), self.visit(node.iter), "load")
        self._printing, outer = False, self._local
        targets = (node.target, *node.target.find_all(nodes.Name))
        self._local = [*outer, *(each.name for each in targets if isinstance(each, nodes.Name))]
        node.body = [self.visit(child) for child in node.body]
        self._local = outer
        return node

    def visit_List(self, node: nodes.List | nodes.Tuple) -> nodes.Node:
        if not all(isinstance(item, nodes.Const | nodes.Neg) for item in node.items):
            raise self._error(node, "a list in text holds only constants. Name others in [let].")
        return super().generic_visit(node)

    visit_Tuple = visit_List

    def visit_Neg(self, node: nodes.Neg) -> nodes.Node:
        return node if isinstance(node.node, nodes.Const) else self.generic_visit(node)

    def visit_Const(self, node: nodes.Const) -> nodes.Node:
        if not isinstance(node.value, float):
            return node
        # Drawn decimals are exact, and `rho == 0.1` would be false for the float.
        variable, exact = (
            f"__{len(self.needs)}",
            self._definitions.formula(node.value, self._location),
        )
        self.needs[variable] = lambda draft: exact.value(draft.values)
        return nodes.Name(variable, "load", lineno=node.lineno)

    def visit_Getattr(self, node: nodes.Getattr) -> nodes.Node:
        on_loop = isinstance(node.node, nodes.Name) and node.node.name == "loop"
        if self._local and on_loop and node.attr in _LOOP:
            return node
        raise self._error(node, f"write << {node.attr} >>: a row's keys are names of their own.")

    def visit_Getitem(self, node: nodes.Getitem) -> nodes.Node:
        # Jinja would look a text index up as an attribute.
        node.arg = nodes.Add(self.visit(node.arg), nodes.Const(0), lineno=node.lineno)
        node.node = self.visit(node.node)
        return node

    def visit_Filter(self, node: nodes.Filter) -> nodes.Node:
        if node.name in (*FORMULA_FILTERS, *PART_FILTERS, LABEL):
            return self._filtered(node.node or node, node.name)
        if node.name in DATA_FILTERS:
            return self._data(node)
        if node.name not in JINJA.filters or node.dyn_args or node.dyn_kwargs or node.kwargs:
            hint = suggestion(
                node.name, {*JINJA.filters, *DATA_FILTERS, *FORMULA_FILTERS, *PART_FILTERS, LABEL}
            )
            raise self._error(node, f"there is no such filter as '{node.name}'. {hint}")
        match node.name, node.args:
            case "fixed", [nodes.Const(value=int(places))]:
                for name in _named(node)[:1]:
                    name = self._lists.get(name, name) if name in self._local else name
                    self.places[name] = min(places, self.places.get(name, places))
        return super().generic_visit(node)

    def visit_Name(self, node: nodes.Name) -> nodes.Node:
        name = node.name
        if name not in self._local:
            self._check_visible(node, self._definitions.known)
            self.needs[name] = lambda draft: draft.values[name]
        return node

    def _is_problem_name(self, node: nodes.Node) -> bool:
        return isinstance(node, nodes.Name) and node.name not in self._local

    def _filtered(self, node: nodes.Node, how: str) -> nodes.Name:
        formulas, others = self._definitions.formulas.keys(), self._vocabulary.other_parts
        if not isinstance(node, nodes.Name):
            raise self._error(node, f"'{how}' goes straight after a name: << m | {how} >>.")
        self._check_visible(node, self._definitions.known | others)
        fitting = (
            FORMULA_FILTERS
            if node.name in formulas
            else PART_FILTERS
            if node.name in others
            else ()
        )
        is_part = node.name in self._definitions.parts or node.name in others
        if how not in ("text", *fitting) and not (how == LABEL and is_part):
            raise self._error(node, f"'{how}' does not apply to '{node.name}'. Leave it out.")
        variable = f"{how}__{node.name}"
        self.needs[variable] = self._vocabulary.filters.of(node.name, how)
        return nodes.Name(variable, "load", lineno=node.lineno)

    def _data(self, node: nodes.Filter) -> nodes.Name:
        data, name = self._vocabulary.data, getattr(node.node, "name", "")
        if not isinstance(node.node, nodes.Name) or name not in data:
            hint = suggestion(name, data) if data else "Add one to the header."
            raise self._error(node, f"'{node.name}' goes after the name of a [data.NAME]. {hint}")
        variable = f"{node.name}__{name}"
        self.needs[variable] = partial(data[name].show, node.name)
        return nodes.Name(variable, "load", lineno=node.lineno)

    def _check_visible(self, node: nodes.Name, known: Set[str]) -> None:
        if node.name not in known and node.name in self._vocabulary.data:
            forms = ", ".join(f"<< {node.name} | {how} >>" for how in DATA_FILTERS)
            raise self._error(node, f"show data as one of {forms}.")
        if node.name not in known:
            raise self._error(node, undefined_message(node.name, known))
        used = self._definitions.reach(Name(node.name)) | {node.name}
        parts = self._definitions.parts | self._vocabulary.other_parts
        if secret := (used & parts) - self._answers:
            raise self._error(
                node,
                f"this would show the answer to part '{min(secret)}'. Keep it for the solution.",
            )
        if self._printing:
            self.shows.add(node.name)
