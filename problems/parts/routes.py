"""The honest routes to an answer: exactly, by the printed tables, from values as the sheet shows
them, from rounded earlier parts, and with constants, roots and logarithms rounded.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice, product

from problems.draft import Draft
from problems.file.definitions import Definitions, Formula, Scope
from problems.formula import conventions
from problems.formula.evaluate import Compiled, Values, compile_formula, to_float, value_at
from problems.formula.functions import TABLE_FUNCTIONS
from problems.formula.printed_table import OffTableError
from problems.formula.tree import Call, FormulaError, Name, Node, as_list, names, walk
from problems.parts.early_rounding import FEWER_FIGURES, FIGURES, Drift, RoundedSteps, has_steps
from problems.parts.rule import PartContext
from problems.parts.scopes import Overlay

_MAX_CORNERS = 256
_MAX_LOOK_UPS = 10
_TO_A_COUNT = ("floor", "ceil", "round")
# How far a look-up's argument may be from where it is taken to be, as a share of it. An exact one
# moves only enough to break a tie. An irrational one was worked out from four-figure values.
_EXACT_ARGUMENT, _ROUNDED_ARGUMENT = 1e-9, 1e-3
_FACTOR = "factor of the argument"  # no author's name has spaces


def uses_tables(tree: Node, definitions: Definitions) -> bool:
    return not TABLE_FUNCTIONS.isdisjoint(definitions.functions(tree))


class Route:
    """One formula for a part or a mistake, and the values that honest working gives it."""

    def __init__(self, formula: Formula, context: PartContext) -> None:
        definitions = context.vocabulary.definitions
        parts = definitions.parts
        tree = context.with_parts_written_in(formula.tree)
        if tree is None:
            raise formula.location.error("written out in full, this formula is too long.")
        if later := (names(tree) & parts).difference(context.earlier):
            raise formula.location.error(f"it uses '{min(later)}', which is not an earlier part.")
        self.formula = Formula(tree, formula.location)
        self.earlier = [name for name in context.earlier if name in names(tree)]
        self._tables = context.tables and uses_tables(tree, definitions)
        self._ways = [self.formula.exactly, *([self.formula.by_tables] if self._tables else [])]

        def hides_a_step(name: str) -> bool:
            return name not in parts and has_steps(definitions.functions(Name(name)))

        working = definitions.written_out(tree, hides_a_step) or tree
        others = _by_conventions(tree, definitions, self._tables)
        self._conventions = [compile_formula(each, tables=tabled) for each, tabled in others]
        self._look_ups = list(_look_ups(working)) if self._tables else []
        # A count is the last step taken on a quantity, and it is that quantity which drifts.
        self._count: tuple[Compiled, Compiled] | None = None
        if isinstance(working, Call) and working.function in _TO_A_COUNT:
            last_step = Call(working.function, (Name(_FACTOR), *working.args[1:]))
            working = working.args[0]
            self._count = compile_formula(working), compile_formula(last_step)
        self.steps = RoundedSteps(working, parts)

    def values(self, draft: Draft, *, off_table: bool = False) -> list[float]:
        """The exact value, then those by the tables and from rounded earlier parts.

        `off_table` allows a look-up beyond the table.
        """
        found = [self.formula.as_float(draft.values)]
        try:
            found += self._at_corners(self.formula.exactly, draft.values, draft)
            if self._tables:
                found.append(to_float(self.formula.by_tables(draft.by_tables)))
                found += self._at_corners(self.formula.by_tables, draft.by_tables, draft)
        except FormulaError as error:
            if not off_table:
                rounding = "" if isinstance(error, OffTableError) else "with rounded values, "
                draft.unfair(self.formula.location.error(f"{rounding}{error}."))
        return found

    def other_values(self, draft: Draft) -> list[float]:
        """Further honest values: from numbers as the sheet rounds them, by other conventions,
        from an equally near entry of a table, and for a count, from four-figure working.
        """
        found = []
        for compute, scope in zip(self._ways, draft.as_shown, strict=False):
            with suppress(FormulaError):
                found += [to_float(compute(scope)), *self._at_corners(compute, scope, draft)]
        for compute in self._conventions:
            with suppress(FormulaError):
                found += [to_float(compute(draft.values))]
                found += self._at_corners(compute, draft.values, draft)
        if self._look_ups:
            for scope in draft.scopes(by_tables=True):
                with suppress(FormulaError):
                    found += self._by_neighbours(scope)
        if self._count:
            found += self._counts(draft, FIGURES)
        return found

    def drift(self, draft: Draft, exact: float, places: int) -> Drift:
        """How far the answer can move when the steps of this part's own working are rounded."""
        if self._count:
            return Drift(
                0, max((abs(n - exact) for n in self._counts(draft, FEWER_FIGURES)), default=0)
            )
        return self.steps.drift(draft.subformulas, exact, places)

    def inherited(self, draft: Draft, exact: float) -> float:
        """How far the answer moves where earlier parts were worked with too few figures."""
        moved = (
            self.given(draft, {name: to_float(draft.values[name]) + draft.coarse[name]})
            for name in self.earlier
            if draft.coarse.get(name)
        )
        return sum(abs(value - exact) for value in moved if value is not None)

    def given(self, draft: Draft, earlier: Mapping[str, float]) -> float | None:
        """The value that follows from these earlier answers, if one does."""
        return value_at(self.formula.exactly, Overlay(draft.values, earlier.items()))

    def _at_corners(self, compute: Compiled, scope: Scope, draft: Draft) -> list[float]:
        """The formula with each earlier part at either end of what a student writes down.

        Over so small a range a formula is all but linear, so these hold its extremes.
        """
        sides = [draft.carried[name] for name in self.earlier if name in draft.carried]
        if not sides:
            return []
        corners = islice(product(*sides), _MAX_CORNERS)
        return [to_float(compute(Overlay(scope, corner))) for corner in corners]

    def _by_neighbours(self, values: Values) -> list[float]:
        """The least and the greatest value, where a look-up falls between two table entries."""
        low = high = usual = to_float(self.formula.by_tables(values))
        for argument, whole in self._look_ups:
            kinds = set(map(type, as_list(argument(values))))
            if kinds == {int}:
                continue
            share = _ROUNDED_ARGUMENT if float in kinds else _EXACT_ARGUMENT
            reads = (
                value_at(whole, Overlay(values, [(_FACTOR, 1 + each)])) for each in (-share, share)
            )
            moves = [0, *(read - usual for read in reads if read is not None)]
            low, high = low + min(moves), high + max(moves)
        return [low, high]

    def _counts(self, draft: Draft, figures: int) -> list[float]:
        """The least and the greatest count that come of working with so many figures."""
        assert self._count
        quantity, last_step = self._count
        with suppress(FormulaError):
            exact = to_float(quantity(draft.values))
            ends = self.steps.extremes(draft.subformulas, exact, figures)
            return [
                to_float(last_step(Overlay(draft.values, [(_FACTOR, end)])))
                for end in ends
                if end != exact
            ]
        return []


def _by_conventions(tree: Node, definitions: Definitions, tables: bool) -> list[tuple[Node, bool]]:
    """The formula by each other convention, and whether that one reads the printed tables."""
    varying = conventions.QUANTILES | conventions.BETWEEN_ROWS

    def hides_one(name: str) -> bool:
        uses = definitions.functions(Name(name))
        return name not in definitions.parts and not varying.isdisjoint(uses)

    if varying.isdisjoint(definitions.functions(tree)):
        return []
    tree = definitions.written_out(tree, hides_one) or tree
    others = [(each, False) for each in conventions.by_other_quantile_types(tree)]
    next_row = conventions.by_next_row(tree)
    return [*others, (next_row, True)] if tables and next_row != tree else others


def _look_ups(tree: Node) -> Iterator[tuple[Compiled, Compiled]]:
    """Each argument that is looked up, and the formula with that argument times `_FACTOR`."""

    def scaled(node: Node, argument: Node) -> Node:
        if not isinstance(node, Call):
            return node
        args = [scaled(arg, argument) for arg in node.args]
        if node.function in TABLE_FUNCTIONS and node.args[0] == argument:
            args[0] = Call("*", (argument, Name(_FACTOR)))
        return Call(node.function, tuple(args))

    found = (n.args[0] for n in walk(tree) if isinstance(n, Call) and n.function in TABLE_FUNCTIONS)
    for argument in list(dict.fromkeys(found))[:_MAX_LOOK_UPS]:
        whole = scaled(tree, argument)
        yield compile_formula(argument, tables=True), compile_formula(whole, tables=True)
