"""What every kind of part has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Annotated, Any, ClassVar, TypedDict

from msgspec import Meta
from msgspec.structs import replace

from problems.draft import Draft
from problems.file.definitions import Formula, Scope
from problems.file.header import Condition, Keys, Points, Table, Written
from problems.file.location import Location
from problems.file.tags import Vocabulary
from problems.file.text_template import TextTemplate
from problems.formula.tree import Name, Node
from problems.parts.room import MAX_ROOM, Working
from problems.sheet import Choice, Part

Credit = Annotated[float, Meta(ge=0, le=1)]  # a share of what a correct answer earns
Mistakes = Annotated[Table, Meta(max_length=20)]


class PartKeys(Keys, frozen=True, kw_only=True):
    ask: str
    points: Points = 1
    hint: str = ""
    room: Annotated[int, Meta(ge=0, le=MAX_ROOM)] | None = None
    USUAL_ROOM: ClassVar[int] = 3  # lines, for a kind of part whose work is no formula to measure


class MistakeKeys(Keys, frozen=True, kw_only=True):
    answer: Written
    say: str
    when: Condition = True
    credit: Credit | None = None


@dataclass(frozen=True)
class Mistake:
    name: str
    answer: Formula
    say: TextTemplate
    when: Formula | None
    credit: float | None

    def applies(self, values: Scope) -> bool:
        return self.when is None or bool(self.when.value(values))


class CommonFields(TypedDict):
    name: str
    label: str
    ask: str
    points: float
    hint: str
    room: int


@dataclass(frozen=True)
class PartContext:
    """What compiling one part needs to know of its problem and of the parts before it."""

    name: str
    location: Location
    vocabulary: Vocabulary
    earlier: Sequence[str]  # the number parts before it
    tables: bool  # whether the sheet may print tables for this problem
    # The formula parts before it, each with its answer and its symbols.
    formulas: Mapping[str, tuple[Node, Sequence[str]]]
    given: Sequence[str]  # the names whose values the question shows

    def with_parts_written_in(self, tree: Node) -> Node | None:
        """The tree with each `[let]` name that rests on a part written out, unless that is huge."""
        definitions = self.vocabulary.definitions
        parts = definitions.parts

        def hides_a_part(name: str) -> bool:
            return name not in parts and not parts.isdisjoint(definitions.reach(Name(name)))

        return definitions.written_out(tree, hides_a_part)

    def formula(self, written: object, *keys: str, symbols: Iterable[str] = ()) -> Formula:
        return self.vocabulary.definitions.formula(written, self.location.at(*keys), symbols)

    def text_template(self, text: str, *keys: str) -> TextTemplate:
        return TextTemplate(text, self.location.at(*keys), self.vocabulary)

    def mistakes(self, table: Mapping[str, Any], symbols: Iterable[str] = ()) -> list[Mistake]:
        mistakes = []
        for name, data in table.items():
            # One mistake can lead to several answers.
            for each in data if isinstance(data, list) else [data]:
                keys = self.location.at("mistakes", name).read(each, MistakeKeys)
                answer = self.formula(keys.answer, "mistakes", name, "answer", symbols=symbols)
                when = None if keys.when is True else self.formula(keys.when, "mistakes", name)
                say = self.text_template(keys.say, "mistakes", name, "say")
                mistakes.append(Mistake(name, answer, say, when, keys.credit))
        return mistakes


class Rule(ABC):
    """A part as the problem file defines it, before any values are drawn."""

    def __init__(self, keys: PartKeys, context: PartContext) -> None:
        self.name, self.location, self.weight = context.name, context.location, keys.points
        self.ask, self.hint = (
            context.text_template(keys.ask, "ask"),
            context.text_template(keys.hint, "hint"),
        )
        self._room = _room(keys, context)

    @abstractmethod
    def draw(self, draft: Draft, label: str, points: float) -> Part: ...

    def _common(self, draft: Draft, label: str, points: float) -> CommonFields:
        return {
            "name": self.name,
            "label": label,
            "ask": self.ask.fill(draft),
            "points": points,
            "hint": self.hint.fill(draft),
            "room": self._room if isinstance(self._room, int) else self._room.lines(draft.values),
        }


def _room(keys: PartKeys, context: PartContext) -> int | Working:
    if keys.room is not None:
        return keys.room
    definitions = context.vocabulary.definitions
    if context.name in definitions.parts:
        return Working(context.name, [*context.given, *context.earlier], definitions)
    return keys.USUAL_ROOM


def own_credit(share: float | None, draft: Draft) -> float | None:
    """What a mistake with a `credit` of its own earns, as a share of the part's points."""
    return None if share is None else share * draft.position.credits.correct


def lettered(choices: Iterable[Choice]) -> tuple[Choice, ...]:
    pairs = zip(choices, ascii_uppercase, strict=False)
    return tuple([replace(choice, letter=letter) for choice, letter in pairs])
