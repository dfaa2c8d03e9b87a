"""A part answered by a formula in stated symbols."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from problems.draft import Draft
from problems.file.definitions import Formula, check_name
from problems.file.header import Table, Written
from problems.file.location import Location
from problems.formula.evaluate import compile_formula, value_at
from problems.formula.parse import parse
from problems.formula.print_template import with_branches_taken
from problems.formula.text import to_text
from problems.formula.tree import Call, Const, FormulaError, Node, Value, names, substitute
from problems.parts.follow_through import FollowThrough
from problems.parts.rule import Mistakes, PartContext, PartKeys, Rule, lettered, own_credit
from problems.sheet import Choice, FormulaPart, Symbol, WrongFormula

_CHOICES = 5
_NAMED = 2  # of the wrong choices, where the author gives enough others
_END = r"(-?\d{0,9}\.?\d{1,9})?"
_DOMAIN = re.compile(rf"(whole)? *(?:(real)|(positive)|{_END} *\.\. *{_END})?")
_PROBES = (0.23, 0.58, 0.87)  # how far along each domain two formulas are compared
_STAGGER = 0.017  # so that no two symbols take the same value


class FormulaKeys(PartKeys, frozen=True, kw_only=True):
    symbols: Annotated[dict[str, str], Meta(min_length=1, max_length=8)]
    answer: Written
    also: Annotated[list[Written], Meta(max_length=10)] = []
    mistakes: Mistakes = {}
    others: Annotated[list[Written], Meta(max_length=20)] = []


class FormulaRule(Rule):
    """Fills in a formula part, its named mistakes, and five choices for quizzes."""

    def __init__(self, data: Table, context: PartContext) -> None:
        keys = context.location.read(data, FormulaKeys)
        super().__init__(keys, context)
        location, self._latex = self.location.at("symbols"), context.vocabulary.filters.latex
        self._symbols = tuple(_symbol(*each, location.at(each[0])) for each in keys.symbols.items())
        self._answer = context.formula(keys.answer, "answer", symbols=keys.symbols)
        self._also = [context.formula(each, "also", symbols=keys.symbols) for each in keys.also]
        self.general = self._answer.tree, tuple(keys.symbols)
        forms = (self._answer, *self._also)
        self._follow = [FollowThrough(each.tree, context, tuple(keys.symbols)) for each in forms]
        self._mistakes = context.mistakes(keys.mistakes, keys.symbols)
        self._others = [context.formula(f, "others", symbols=keys.symbols) for f in keys.others]
        self._points = [
            {
                each.name: _value_in_domain(each, share + _STAGGER * i)
                for i, each in enumerate(self._symbols)
            }
            for share in _PROBES
        ]

    def draw(self, draft: Draft, label: str, points: float) -> FormulaPart:
        answer = self._filled(self._answer, draft)
        seen = [self._probe(answer)]
        if None in seen[0]:
            raise self._answer.location.error("it has no value on part of its symbols' domains.")
        for other in self._also:
            if not all(map(_same, self._probe(self._filled(other, draft)), seen[0])):
                raise other.fault("it does not equal the answer", draft.values)
        named, mistakes = [], []
        for mistake in self._mistakes:
            if not mistake.applies(draft.values):
                continue
            tree, say = self._filled(mistake.answer, draft), mistake.say.fill(draft)
            if not self._is_new(tree, seen):
                draft.unfair(mistake.answer.location.error("it equals the key or a mistake."))
            credit = own_credit(mistake.credit, draft)
            mistakes.append(WrongFormula(to_text(tree), mistake.name, say, credit))
            named.append(replace(self._choice(tree), feedback=say, mistake=mistake.name))
        named = draft.stream.shuffled(named)
        others = (self._filled(other, draft) for other in draft.stream.shuffled(self._others))
        spare = (Call(operator, (answer, Const(2))) for operator in "*/^")
        # Among mistakes alone, each one slip away, the key is the formula most like the rest.
        offered = chain(
            [replace(self._choice(answer), right=True)],
            named[:_NAMED],
            self._unnamed(others, seen),
            named[_NAMED:],
            self._unnamed(spare, seen),
        )
        return FormulaPart(
            **self._common(draft, label, points),
            answer=to_text(answer),
            symbols=self._symbols,
            mistakes=tuple(mistakes),
            choices=lettered(draft.stream.shuffled(islice(offered, _CHOICES))),
            follow=tuple(dict.fromkeys(chain(*[each.texts(draft) for each in self._follow]))),
        )

    def are_equal(self, first: str, second: str) -> bool:
        """Whether two formulas in this part's symbols agree."""
        return all(map(_same, self._probe(parse(first)), self._probe(parse(second))))

    def _choice(self, tree: Node) -> Choice:
        return Choice("", f"${self._latex(tree)}$", formula=to_text(tree))

    def _unnamed(self, trees: Iterable[Node], seen: list[list[float | None]]) -> Iterator[Choice]:
        return (self._choice(tree) for tree in trees if self._is_new(tree, seen))

    def _filled(self, formula: Formula, draft: Draft) -> Node:
        """The formula with a value for each name but the symbols, which hide drawn names."""
        drawn = names(formula.tree) - self._points[0].keys()
        values = {name: draft.values[name] for name in drawn}
        try:
            tree = with_branches_taken(formula.tree, values)
        except FormulaError as error:
            raise formula.fault(str(error), draft.values) from None
        return substitute(tree, {name: Const(value) for name, value in values.items()})

    def _probe(self, tree: Node) -> list[float | None]:
        """The formula's values at the points where formulas are compared."""
        run = compile_formula(tree)
        return [value_at(run, point) for point in self._points]

    def _is_new(self, tree: Node, seen: list[list[float | None]]) -> bool:
        """Add the formula's values to `seen`, and say whether they differ from all before."""
        probe = self._probe(tree)
        seen.append(probe)
        return not any(all(map(_same, probe, other)) for other in seen[:-1])


def _same(x: float | None, y: float | None) -> bool:
    return x is y or (x is not None and y is not None and math.isclose(x, y, abs_tol=1e-12))


def _symbol(name: str, domain: str, location: Location) -> Symbol:
    check_name(name, location)
    found = _DOMAIN.fullmatch(domain.strip())
    if found:
        whole, _, positive, *ends = found.groups()
        low, high = (None if end is None else float(end) for end in ends)
        if positive:
            low = 1 if whole else 0
        if low is None or high is None or low < high:
            return Symbol(name, low, high, integer=bool(whole))
    raise location.error('write a domain such as "real", "positive", "0..1", "1.." or "whole 2..".')


def _value_in_domain(symbol: Symbol, share: float) -> Value:
    low = symbol.low if symbol.low is not None else (symbol.high or 0) - 7
    value = low + share * ((low + 13 if symbol.high is None else symbol.high) - low)
    return round(value) if symbol.integer else value
