"""The honest routes to an answer: exact, by the printed tables, and from rounded earlier parts."""

from collections.abc import Iterable, Mapping
from itertools import islice, product

from problems.draft import Draft, RedrawError
from problems.file.definitions import Definitions, Formula, Scope
from problems.formula.evaluate import Values, compile_formula, to_float, value_at
from problems.formula.functions import TABLE_FUNCTIONS
from problems.formula.print_template import Filler, Stencil
from problems.formula.tables import OffTableError
from problems.formula.text import operand, to_text
from problems.formula.tree import FormulaError, Name, Node, Value, names
from problems.parts.rule import Setting

_MAX_CORNERS = 256
_Earlier = Iterable[tuple[str, Value]]  # parts, each with an answer to it


class ByTables(Scope):
    """A variant's values as a student finds them who reads Φ, φ and a_M from the sheet."""

    def __init__(self, exact: Scope, looked_up: frozenset[str]) -> None:
        super().__init__(exact.drawn, exact.formulas)
        self._exact, self._looked_up = exact, looked_up

    def __missing__(self, name: str) -> Value:
        looked_up = name in self._looked_up
        value = self[name] = self.formulas[name].by_tables(self) if looked_up else self._exact[name]
        return value


def uses_tables(tree: Node, definitions: Definitions) -> bool:
    return not TABLE_FUNCTIONS.isdisjoint(definitions.functions(tree))


class Route:
    """One formula for a part, or for one of its mistakes."""

    def __init__(self, formula: Formula, setting: Setting) -> None:
        definitions = setting.vocabulary.definitions
        parts = definitions.parts

        def hides_a_part(name: str) -> bool:
            return name not in parts and not parts.isdisjoint(definitions.reach(Name(name)))

        tree = definitions.written_out(formula.tree, hides_a_part)
        if tree is None:
            raise formula.place.error("written out in full, this formula is too long.")
        if later := (names(tree) & parts).difference(setting.earlier):
            raise formula.place.error(f"it uses '{min(later)}', which is not an earlier part.")
        self.formula = Formula(tree, formula.place)
        self.earlier = [name for name in setting.earlier if name in names(tree)]
        self.derived = bool(self.earlier) and names(tree) <= parts
        self._names = sorted(names(tree))
        self._tables = setting.tables and uses_tables(tree, definitions)
        self._follow = [self._stencil(tables=False)]
        if self._tables:
            self._follow.append(self._stencil(tables=True))

    def values(self, draft: Draft, *, off_table: bool = False) -> list[float]:
        """The exact value, then the rest. `off_table` forgives a look-up beyond the table."""
        found = [self.formula.as_float(draft.values)]
        if not self._tables and draft.carried.keys().isdisjoint(self.earlier):
            return found
        ways = [(self.formula.exactly, draft.values)]
        try:
            if self._tables:
                ways.append((self.formula.by_tables, draft.by_tables))
                found.append(to_float(self.formula.by_tables(draft.by_tables)))
            for corner in self._corners(draft):
                for compute, scope in ways:
                    found.append(to_float(compute(self._with(scope, corner))))
        except FormulaError as error:
            if not off_table:
                rounding = "" if isinstance(error, OffTableError) else "with rounded values, "
                raise RedrawError(self.formula.place.error(f"{rounding}{error}.")) from None
        return found

    def _corners(self, draft: Draft) -> Iterable[_Earlier]:
        """Over a box this small a formula is all but linear, so its extremes are at the corners."""
        sides = [draft.carried[name] for name in self.earlier if name in draft.carried]
        return islice(product(*sides), _MAX_CORNERS) if sides else ()

    def _with(self, scope: Scope, earlier: _Earlier) -> Values:
        values = {name: scope[name] for name in self._names}
        values.update(earlier)
        return values

    def given(self, draft: Draft, earlier: Mapping[str, float]) -> float | None:
        """The value that follows from these earlier answers, if one does."""
        return value_at(self.formula.exactly, self._with(draft.values, earlier.items()))

    def follow(self, draft: Draft) -> list[str]:
        """The formula with everything but the earlier parts worked out, each honest way."""
        if not self.earlier:
            return []
        scopes = zip(self._follow, (draft.values, draft.by_tables), strict=False)
        return [stencil.fill(draft.values, scope) for stencil, scope in scopes]

    def _stencil(self, *, tables: bool) -> Stencil[Values]:
        def filler(node: Node) -> Filler[Values] | None:
            if not names(node).isdisjoint(self.earlier):
                return None
            compute = compile_formula(node, tables=tables)
            return lambda values: operand(compute(values))

        return Stencil(self.formula.tree, to_text, filler)
