"""An exam's sheets with new answers, and a record of what changed in them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import assert_never

from msgspec.structs import replace

from problems.errors import UserError, suggestion
from problems.exam.settings import Exam, Slot
from problems.problem import load
from problems.rekeying.recovery import UnrecoverableError
from problems.rekeying.variants import rekeyed_variant
from problems.sheet import (
    ChoicePart,
    FormulaPart,
    NumberPart,
    Part,
    Record,
    RubricPart,
    Sheet,
    TextPart,
    Variant,
)


class PartChange(Record, frozen=True, omit_defaults=False):
    """What a rekey does to one part, across the class. Students are given by their IDs."""

    problem: str
    part: str  # its name in the problem file
    label: str  # in the exam's order, which a shuffled sheet does not follow
    kind: str
    new_answer: tuple[str, ...]
    no_right_choice: tuple[str, ...]  # for a formula, that is so only in an LMS
    drop: str  # the decision that would count the part for nobody


def mended_exam(exam: Exam, files: Sequence[Slot]) -> tuple[Exam, set[int]]:
    """The exam with these files in place of the problems that they mend, and those slots."""
    slots, mended = list(exam.slots), set[int]()
    for file in files:
        for index in _slots_mended_by(file, exam):
            if index in mended and slots[index].source != file.source:
                raise UserError(
                    f"{file.path or file.name}: another file also mends '{slots[index].name}'. "
                    "Give one file for each problem."
                )
            slot = slots[index]
            written = file.written if slot.written is None else slot.written
            slots[index] = replace(slot, source=file.source, path=file.path, written=written)
            mended.add(index)
    return replace(exam, slots=tuple(slots)), mended


def _slots_mended_by(file: Slot, exam: Exam) -> list[int]:
    """The slots with the file's name, or else its title, which must all be one problem."""
    found = [index for index, slot in enumerate(exam.slots) if slot.name == file.name]
    if len({exam.slots[index].source for index in found}) != 1:
        title = load(file).title
        found = [i for i in found or range(len(exam.slots)) if load(exam.slots[i]).title == title]
    if len({exam.slots[index].source for index in found}) != 1:
        hint = suggestion(file.name, {slot.name for slot in exam.slots})
        raise UserError(
            f"{file.path or file.name}: neither its name nor its title picks out one of the "
            f"exam's problems. Name the file after the problem that it mends. {hint}"
        )
    return found


class Rekeyer:
    """Gives sheets their new answers one at a time, and keeps count of the changes."""

    def __init__(self, stored: Exam, exam: Exam, mended: set[int]) -> None:
        self._problems = {i: (load(stored.slots[i]), load(exam.slots[i])) for i in mended}
        self._credits, self._shuffled = exam.credits, exam.shuffle
        self._parts: dict[tuple[int, str], list[_Outcome]] = defaultdict(list)
        self._reworded: set[str] = set()

    def sheet(self, sheet: Sheet) -> Sheet:
        problems = [self._variant(sheet, variant) for variant in sheet.problems]
        return replace(sheet, problems=tuple(problems))

    def _variant(self, sheet: Sheet, printed: Variant) -> Variant:
        if printed.slot not in self._problems:
            return printed
        stored, mended = self._problems[printed.slot]
        try:
            variant, reworded = rekeyed_variant(printed, stored, mended, self._credits)
        except UnrecoverableError as error:
            raise UserError(
                f"This key is from an earlier version, which stored no drawn values. Those of "
                f"'{printed.problem}' on sheet {sheet.code} cannot be recovered: {error}. Mend "
                "the marks with the decisions `accept`, `mark` or `drop`."
            ) from None
        if reworded:
            self._reworded.add(printed.problem)
        for before, after in zip(printed.parts, variant.parts, strict=True):
            changed = _answer(before) != _answer(after)
            self._parts[printed.slot, after.name].append(
                _Outcome(sheet.student.id, after.letter, after.kind, changed, _has_no_right(after))
            )
        return variant

    def changes(self) -> Iterator[PartChange]:
        for (slot, name), outcomes in sorted(self._parts.items(), key=lambda item: item[0][0]):
            if touched := [each for each in outcomes if each.changed or each.no_right]:
                label = f"{slot + 1}{touched[0].letter}"
                yield PartChange(
                    problem=self._problems[slot][0].name,
                    part=name,
                    kind=touched[0].kind,
                    label=label,
                    new_answer=tuple(each.student for each in touched if each.changed),
                    no_right_choice=tuple(each.student for each in touched if each.no_right),
                    drop=f"drop exam:{label}" if self._shuffled else f"drop {label}",
                )

    def notes(self) -> Iterator[str]:
        for name in sorted(self._reworded):
            yield (
                f"The file words the question of '{name}' differently. Existing sheets keep the "
                "printed wording, so check that the new answers fit it."
            )


class _Outcome(Record, frozen=True):
    student: str
    letter: str
    kind: str
    changed: bool
    no_right: bool


def _answer(part: Part) -> object:
    match part:
        case NumberPart():
            return f"{part.answer:.12g}"
        case ChoicePart() | FormulaPart() | TextPart():
            return part.answer
        case RubricPart():
            return part.rubric
        case _:
            assert_never(part)


def _has_no_right(part: Part) -> bool:
    choices = part.choices if isinstance(part, ChoicePart | FormulaPart) else ()
    return bool(choices) and not any(choice.right for choice in choices)
