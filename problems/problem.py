"""Compiling a problem file, and building a variant from one set of drawn values."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from string import ascii_lowercase
from zlib import crc32

from problems.draft import Draft, Position
from problems.errors import UserError, suggestion
from problems.exam.settings import Slot
from problems.file.data_tables import DataRule
from problems.file.definitions import Definitions, Formula, Scope, check_name, described
from problems.file.degenerate import first_failed, sample_conditions
from problems.file.draw_space import SEED, DrawSpace, Row, read_space
from problems.file.figures import FigureRule
from problems.file.header import Header, ProblemFile, Table, split
from problems.file.location import Location
from problems.file.model import ModelRule
from problems.file.tags import Vocabulary
from problems.file.text_template import TextTemplate
from problems.file.value_filters import ValueFilters
from problems.formula.evaluate import to_float
from problems.formula.rounding import is_exact_to
from problems.formula.subformulas import WithSubformulas
from problems.formula.tree import Name, Node, as_list
from problems.parts.choice import ChoiceRule
from problems.parts.formula import FormulaRule
from problems.parts.number import NumberRule
from problems.parts.routes import uses_tables
from problems.parts.rubric import RubricRule
from problems.parts.rule import PartContext, Rule
from problems.parts.scopes import ByTables, as_shown
from problems.parts.text import TextRule
from problems.runtime.time_limit import SECONDS, OutOfTimeError, time_limit
from problems.seeded_random import Stream
from problems.sheet import TableName, Variant
from problems.stored_values import to_stored

# A part's kind shows in the key that only that kind has.
_KINDS: dict[str, Callable[[Table, PartContext], Rule]] = {
    "choices": ChoiceRule,
    "symbols": FormulaRule,
    "accept": TextRule,
    "rubric": RubricRule,
}
_TABLES: dict[str, TableName] = {"Phi": "Phi", "Phi_inv": "Phi", "phi": "phi", "a": "a"}
_SAMPLE_SECONDS = 10
_CRITICAL_VALUES: dict[str, TableName] = {"qt": "t", "qchisq": "chisq", "qf": "F"}


class Problem:
    """A compiled problem file. `drawing.py` chooses the values for its variants."""

    def __init__(self, name: str, file: ProblemFile, with_written: bool = True) -> None:
        header, location = file.header, file.location
        self.name, self.location = name, location
        self.title, self.topic = header.title, header.topic
        self.space = read_space(header.draw, location.at("draw"), seeded=bool(header.sample))
        self.seconds = _SAMPLE_SECONDS if header.sample else SECONDS  # the limit for one draw
        parts = _part_tables(file)
        if not with_written:
            parts = {name: data for name, data in parts.items() if "rubric" not in data}
        definitions = self.definitions = _definitions(file, self.space.names, parts)
        filters = ValueFilters(definitions, header.symbols)
        data = {
            n: DataRule(n, t, location.at("data", n), definitions) for n, t in header.data.items()
        }
        vocabulary = Vocabulary(definitions, filters, parts.keys() - definitions.parts, data)
        self.stem = TextTemplate(file.stem.text, file.stem.location, vocabulary)
        self.rules = list(_rules(file, parts, vocabulary, sorted(self.stem.shows)))
        numbers = [rule for rule in self.rules if isinstance(rule, NumberRule)]
        required = [header.require] if isinstance(header.require, str) else header.require
        self.requirements = [definitions.formula(each, location.at("require")) for each in required]
        model = header.model
        self.model = ModelRule(model, location.at("model"), definitions) if model else None
        self.optimism = _optimism(file, numbers, definitions)
        self._solution = TextTemplate(
            file.solution.text, file.solution.location, vocabulary, parts.keys()
        )
        self._figures = _figures(file, vocabulary)
        answers = [formula.tree for rule in numbers for formula in rule.formulas]
        self._tables = _printed_tables(header, answers, definitions)
        self._looked_up = frozenset(
            name for name in definitions.formulas if uses_tables(Name(name), definitions)
        )
        self.shown = sorted(set(self.stem.shows).union(*(r.ask.shows for r in self.rules)))
        self._shown_places = _shown_places([self.stem, *(rule.ask for rule in self.rules)])
        if self.model:
            answers += [formula.tree for formula in self.model.formulas.values()]
        self.in_answers = frozenset().union(*map(definitions.reach, answers))
        # The drawn names that tell variants apart: those that a number answer depends on.
        drawn = [*self.space.names, *definitions.samples]
        self.deciding = [name for name in drawn if name in self.in_answers] or drawn
        self._checksummed = [
            name
            for name in self.deciding
            if name in definitions.samples or _start_alike(self.space, name)
        ]
        self.sample_conditions = sample_conditions(definitions)
        tested = [definitions.reach(each.tree) for each in self.requirements]
        # The part of the draw space that must be listed to find every different variant.
        self.listable = self.space.only({SEED, *self.deciding}.union(*tested))

    def scope(self, drawn: Row) -> Scope:
        return Scope(drawn, self.definitions.formulas)

    def unmet(self, values: Scope) -> Formula | None:
        """The first requirement that these values fail, or else what makes a sample degenerate."""
        try:
            for requirement in self.requirements:
                if not requirement.value(values):
                    return requirement
        except OutOfTimeError:
            raise
        except UserError:  # a requirement may itself divide by a spread of 0
            if degenerate := first_failed(self.sample_conditions, values):
                return degenerate
            raise
        return first_failed(self.sample_conditions, values)

    def numbers(self, values: Row) -> str:
        """A variant's identity: its deciding values, and a checksum of samples and long texts.

        Where there are samples, `values` must be a scope.
        """
        samples = self.definitions.samples
        shown = described({name: values[name] for name in self.deciding if name not in samples})
        if not self._checksummed:
            return shown
        checksum = crc32(ascii([values[name] for name in self._checksummed]).encode())
        return f"{shown or 'sample'} #{checksum:08x}"

    def variant(self, values: Scope, stream: Stream, position: Position) -> Variant:
        """The variant with these values. Raises `RedrawError` if they would make it unfair."""
        draft = self.draft(values, stream, position)
        points = _part_points(position.points, [rule.weight for rule in self.rules])
        for rule, letter, worth in zip(self.rules, ascii_lowercase, points, strict=False):
            draft.parts[rule.name] = rule.draw(draft, f"{position.number}{letter}", worth)
        return self.finish(draft)

    def draft(self, values: Scope, stream: Stream, position: Position) -> Draft:
        """A variant with no parts yet."""
        self._fix_samples(values)
        optimism = self.optimism.as_float(values) if self.optimism else 0.0
        by_tables, shown = ByTables(values, self._looked_up), as_shown(values, self._shown_places)
        return Draft(values, by_tables, WithSubformulas(values), optimism, stream, position, shown)

    def _fix_samples(self, values: Scope) -> None:
        """Make the samples drawn values, which are stored and never worked out again."""
        values.drawn = values.drawn | {name: values[name] for name in self.definitions.samples}
        for name in self.definitions.samples:
            numbers = [each for each in as_list(values[name]) if isinstance(each, Fraction)]
            places = self._shown_places.get(name)
            if places is not None and not all(is_exact_to(each, places) for each in numbers):
                raise self.location.at("sample", name).error(
                    f"the question shows it with fixed({places}), which hides digits that the "
                    f"answers use. Round it here instead: round(…, {places})."
                )

    def finish(self, draft: Draft) -> Variant:
        """The variant, from a draft that has all its parts."""
        values, position = draft.values, draft.position
        return Variant(
            problem=self.name,
            title=self.title,
            topic=self.topic,
            slot=position.slot,
            number=position.number,
            numbers=self.numbers(values),
            stem=self.stem.fill(draft),
            parts=tuple(draft.parts.values()),
            solution=self._solution.fill(draft),
            model=self.model.options(values) if self.model else None,
            tables=self._tables,
            figures=tuple([figure.draw(draft) for figure in self._figures]),
            given=self._given(values),
            drawn=to_stored(values.drawn),
            files=tuple(draft.files.values()),
        )

    def _given(self, values: Scope) -> tuple[float, ...]:
        items = [item for name in self.shown for item in as_list(values[name])]
        return tuple(sorted({to_float(item) for item in items if type(item) is not str}))


def load(slot: Slot) -> Problem:
    return _compiled(slot.name, slot.source, slot.path, slot.written is not False)


@lru_cache(maxsize=128)
def _compiled(name: str, source: str, path: str, with_written: bool) -> Problem:
    file = split(path or f"{name}.md", source)
    with time_limit(file.location):
        return Problem(name, file, with_written)


def _start_alike(space: DrawSpace, name: str) -> bool:
    """Whether two of the texts drawn under this name are the same once they are cut short."""
    texts = {row[name] for row in space.only({name}).axes[0] if isinstance(row[name], str)}
    return len({described({name: text}) for text in texts}) < len(texts)


def _part_tables(file: ProblemFile) -> dict[str, Table]:
    parts = file.header.parts
    if not parts:
        raise file.location.error(
            "a problem needs a part: add [parts.NAME] with `ask` and `answer`."
        )
    return {name: file.location.at("parts", name).read(data, dict) for name, data in parts.items()}


def _definitions(file: ProblemFile, drawn: list[str], parts: dict[str, Table]) -> Definitions:
    seen: set[str] = set()
    formulas = {"sample": file.header.sample, "let": file.header.let}
    for section, names in (("draw", drawn), *formulas.items(), ("parts", parts)):
        for name in names:
            check_name(name, file.location.at(section, name))
            if name in seen:
                raise file.location.at(section, name).error(
                    f"'{name}' is taken. Rename one of them."
                )
            seen.add(name)
    written: dict[str, tuple[object, Location]] = {
        name: (formula, file.location.at(section, name))
        for section, table in formulas.items()
        for name, formula in table.items()
    }
    numbers = [name for name, data in parts.items() if _KINDS.keys().isdisjoint(data)]
    for name in numbers:
        # A missing answer is reported when the part's own keys are read.
        written[name] = (parts[name].get("answer", 0), file.location.at("parts", name, "answer"))
    return Definitions(drawn, written, frozenset(numbers), file.header.sample)


def _rules(
    file: ProblemFile, parts: dict[str, Table], vocabulary: Vocabulary, given: Sequence[str]
) -> Iterator[Rule]:
    earlier: tuple[str, ...] = ()
    formulas: dict[str, tuple[Node, Sequence[str]]] = {}
    for name, data in parts.items():
        location = file.location.at("parts", name)
        context = PartContext(
            name, location, vocabulary, earlier, file.header.tables != [], dict(formulas), given
        )
        kind = next((_KINDS[key] for key in _KINDS if key in data), NumberRule)
        yield (rule := kind(data, context))
        if isinstance(rule, NumberRule):
            earlier += (name,)
        elif isinstance(rule, FormulaRule):
            formulas[name] = rule.general


def _shown_places(texts: Sequence[TextTemplate]) -> dict[str, int | None]:
    """Each name that these texts print, with the fewest places that any rounds it to."""
    return {
        name: min((text.places[name] for text in texts if name in text.places), default=None)
        for name in sorted({name for text in texts for name in text.shows})
    }


def _optimism(
    file: ProblemFile, numbers: Sequence[NumberRule], definitions: Definitions
) -> Formula | None:
    """The size of the effect, which sets the decimal places of every part."""
    header = file.header
    asked = [rule for rule in numbers if rule.quantity]
    if asked and not header.model:
        raise asked[0].location.at("quantity").error("a quantity needs the problem's `model`.")
    if header.optimism is not None:
        return definitions.formula(header.optimism, file.location.at("optimism"))
    return next((rule.formulas[0] for rule in asked if rule.quantity == "optimism"), None)


def _printed_tables(
    header: Header, answers: Sequence[Node], definitions: Definitions
) -> tuple[TableName, ...]:
    used = {function for tree in answers for function in definitions.functions(tree)}
    needed = {_TABLES[function] for function in used & _TABLES.keys()}
    # A test's conclusion needs its critical value, even where no part asks for that.
    for formula in definitions.everything:
        if formula.location.keys[2:3] == ("choices",):
            used |= definitions.functions(formula.tree)
    needed |= {_CRITICAL_VALUES[function] for function in used & _CRITICAL_VALUES.keys()}
    return tuple(sorted(needed if header.tables is None else set(header.tables)))


def _figures(file: ProblemFile, vocabulary: Vocabulary) -> list[FigureRule]:
    figures = file.header.figures
    for found in re.finditer(r"\]\(figure:([^)\s]*)", file.location.text):
        if found[1] not in figures:
            hint = suggestion(found[1], figures) if figures else "Add it to the header."
            raise file.location.near(found[0]).error(f"there is no [figures.{found[1]}]. {hint}")
    for name in figures:
        check_name(name, file.location.at("figures", name))
    return [FigureRule(n, figures[n], file.location.at("figures", n), vocabulary) for n in figures]


def _part_points(total: float | None, weights: list[float]) -> list[float]:
    """A problem's points shared by weight, unrounded so that equal parts stay equal."""
    return weights if total is None else [total * each / sum(weights) for each in weights]
