"""A problem's named formulas, what each depends on, and their values in one variant."""

import keyword
from collections.abc import Callable, Iterable, Mapping, Set
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import islice

from problems.errors import UserError, suggestion
from problems.file.draw_space import SEED, Row
from problems.file.location import Location
from problems.file.samples import compile_sample
from problems.formula.evaluate import Compiled, compile_formula, to_float
from problems.formula.functions import RANDOM_FUNCTIONS
from problems.formula.parse import CONSTANTS, parse
from problems.formula.rounding import plain
from problems.formula.text import literal
from problems.formula.tree import FormulaError, Node, Value, calls, names, substitute, walk
from problems.runtime.time_limit import OutOfTimeError, check_time

_SHOWN = 6  # values of a sample, in a message
MAX_NODES = 2000  # of a formula with other formulas written into it


class Formula:
    """A formula whose failure is reported at the line where it was written."""

    def __init__(self, tree: Node, location: Location) -> None:
        self.tree, self.location = tree, location
        self.exactly = compile_formula(tree)

    @cached_property
    def by_tables(self) -> Compiled:
        return compile_formula(self.tree, tables=True)

    def value(self, values: "Scope") -> Value:
        try:
            return self.exactly(values)
        except FormulaError as error:
            raise self.fault(str(error), values) from None
        except OutOfTimeError as error:
            error.location = error.location or self.location
            raise
        except RecursionError:
            raise self.location.error(
                "too many formulas rest on one another. Merge some."
            ) from None

    def as_float(self, values: "Scope") -> float:
        try:
            return to_float(self.value(values))
        except FormulaError as error:
            raise self.fault(str(error), values) from None

    def fault(self, reason: str, values: "Scope") -> UserError:
        """An error at the formula's line, which lists the drawn values."""
        return self.location.error(
            f"{reason}, when {described(values.drawn) or 'nothing is drawn'}. "
            "Mend the formula, or rule such draws out with `require`."
        )


class Scope(dict[str, Value]):
    """One variant's values. Each is worked out when first needed, so a rejected draw is cheap."""

    def __init__(self, drawn: Row, formulas: Mapping[str, Formula]) -> None:
        super().__init__(drawn)
        self.drawn, self.formulas = drawn, formulas

    def __missing__(self, name: str) -> Value:
        value = self[name] = self.formulas[name].value(self)
        return value


class Definitions:
    """The drawn names, and the formulas of `[sample]`, of `[let]` and of the number parts.

    Other formulas treat a sample as a drawn value, and ignore the formula that makes it.
    """

    def __init__(
        self,
        drawn: Iterable[str],
        written: Mapping[str, tuple[object, Location]],
        parts: Set[str],
        samples: Iterable[str] = (),
    ) -> None:
        self.samples, self.parts = tuple(samples), parts
        self.drawn = frozenset(drawn).union(self.samples)
        self.known = self.drawn | written.keys()
        self.everything: list[Formula] = []  # each formula but the samples, named or not
        self.formulas = {
            name: self._sample(name, *each) if name in self.samples else self.formula(*each)
            for name, each in written.items()
        }
        self._reach = {name: frozenset({name}) for name in self.drawn}
        uses = {name: sorted(names(each.tree)) for name, each in self.formulas.items()}
        try:
            order = list(TopologicalSorter(uses).static_order())
        except CycleError as error:
            cycle = error.args[1][::-1]
            raise self.formulas[cycle[0]].location.error(
                f"{' needs '.join(cycle)}. Define one of them without the others."
            ) from None
        self._order = [name for name in order if name not in self.drawn]
        for name in self._order:
            self._reach[name] = self.reach(self.formulas[name].tree) | {name}
        for sample in map(self.formulas.__getitem__, self.samples):
            if used := self.reach(sample.tree) & parts:
                raise sample.location.error(f"a sample cannot rest on the part '{min(used)}'.")

    def formula(
        self, written: object, location: Location, also_known: Iterable[str] = ()
    ) -> Formula:
        formula = self._read(written, location, also_known)
        if random := calls(formula.tree) & RANDOM_FUNCTIONS:
            raise formula.location.error(f"{min(random)}() draws at random. Move it to [sample].")
        self.everything.append(formula)
        return formula

    def _sample(self, name: str, written: object, location: Location) -> Formula:
        formula = self._read(written, location, ())
        formula.exactly = compile_sample(name, formula.tree)
        return formula

    def _read(self, written: object, location: Location, also_known: Iterable[str]) -> Formula:
        if isinstance(written, list):
            written = f"[{', '.join(map(str, written))}]"
        if not isinstance(written, str | int | float):
            raise location.error('write a formula in quotes, such as "R - sigma/sqrt(pi)".')
        check_time()
        location = location.near(written)
        try:
            tree = parse(str(written))
        except FormulaError as error:
            reason = str(error)
            raise location.error(reason if reason.endswith((".", "?")) else f"{reason}.") from None
        known = self.known.union(also_known)
        if unknown := names(tree) - known:
            raise location.error(undefined_message(min(unknown), known))
        return Formula(tree, location)

    def reach(self, tree: Node) -> frozenset[str]:
        """Every name that the value depends on, however indirectly."""
        return frozenset().union(*(self._reach.get(name, ()) for name in names(tree)))

    def is_sampled(self, tree: Node) -> bool:
        return not self.reach(tree).isdisjoint(self.samples)

    def functions(self, tree: Node) -> frozenset[str]:
        """Every function that the value depends on, however indirectly."""
        used = (self.reach(tree) & self.formulas.keys()) - self.drawn
        return calls(tree).union(*(calls(self.formulas[name].tree) for name in used))

    def written_out(self, tree: Node, wanted: Callable[[str], bool]) -> Node | None:
        """The tree with the wanted names replaced by their formulas, or None above MAX_NODES."""
        for name in reversed(self._order):
            if name in names(tree) and wanted(name):
                check_time()
                tree = substitute(tree, {name: self.formulas[name].tree})
                if next(islice(walk(tree), MAX_NODES, None), None):
                    return None
        return tree


def undefined_message(name: str, known: Iterable[str]) -> str:
    hint = "Write exp(x) for e^x." if name == "e" else suggestion(name, known)
    return f"'{name}' is not in [draw], in [let] or a number part. {hint}"


def check_name(name: str, location: Location) -> None:
    if name == "require":  # which would otherwise be a formula that nothing uses
        raise location.error("move `require` to the top, above the first [table].")
    reserved = (keyword.iskeyword(name) and name != "lambda") or name in {*CONSTANTS, "loop"}
    if reserved or not name.isidentifier() or "__" in name:
        raise location.error(
            f"'{name}' cannot be a name. Use letters, digits and _, start with a letter, "
            "and avoid words of the formula language such as pi, if and in."
        )


def described(row: Row) -> str:
    """Drawn values in a line, with long text cut short. A sample shows its first few values."""
    show = _briefly if SEED in row else literal
    return ", ".join(
        [
            f"{name} = {show(value[:24] if isinstance(value, str) else value)}"
            for name, value in row.items()
            if name != SEED
        ]
    )


def _briefly(value: Value) -> str:
    if isinstance(value, tuple):
        rest = f", … ({len(value):,} values)" if len(value) > _SHOWN else ""
        return f"[{', '.join(map(_briefly, value[:_SHOWN]))}{rest}]"
    return literal(value) if isinstance(value, str) else plain(value)
