"""Which of a student's sheets a hand-in answers, where they have had a make-up."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.answers.submission import Clue
from grader.statistics.right_answers import convolve
from grader.students.headings import Role
from grader.students.matching import Match
from grader.students.register import Register
from grader.typed import FormulaError, read_number
from problems.exam.codes import normal_code
from problems.sheet import ChoicePart, NumberPart, Sheet

_LEVEL = 0.001  # the chance, at most, that guesses at one sheet fit another as well


def on_own_sheet(
    match: Match, clues: Sequence[Clue], answers: Mapping[str, str], register: Register
) -> Match:
    """The match, on the sheet that the clues name, or else on the one that the answers fit."""
    own = register.sheets_of.get(match.student.id, ())
    if match.sheet is None or len(own) < 2:
        return match
    entries, codes = register.entries, {normal_code(text) for _, text in clues}
    named = [index for index in own if entries[index].code in codes] or [
        index for index in own[1:] if (Role.FILE, entries[index].file) in clues
    ]
    if named:
        return replace(match, sheet=named[-1])
    sheets = {index: register.sheets[index] for index in own}
    fitting = [
        index
        for index, sheet in sheets.items()
        if all(_fits_better(answers, sheet, sheets[other]) for other in own if other != index)
    ]
    if len(fitting) == 1:
        return replace(match, sheet=fitting[0])
    *earlier, latest = (entries[index].code for index in own)
    doubt = (
        f"It has no sheet code, and may answer {', '.join(earlier)} or the make-up {latest}. It is "
        "marked on the make-up; `place` it with a code to change that."
    )
    return replace(match, sheet=own[-1], doubt=match.doubt or doubt, is_sender=False)


def _fits_better(answers: Mapping[str, str], sheet: Sheet, other: Sheet) -> bool:
    """Whether the answers fit `sheet` better: by one number, or by more letters than guessing."""
    if lead := _recognised(answers, sheet) - _recognised(answers, other):
        return lead > 0
    theirs = {part.label: part.answer for part in other.parts() if isinstance(part, ChoicePart)}
    right, chances = 0, [1.0]  # of each number of right guesses, where the sheets' letters differ
    for part in sheet.parts():
        letters = "".join(sorted(filter(str.isalnum, answers.get(part.label, "").upper())))
        if isinstance(part, ChoicePart) and letters and part.answer != theirs.get(part.label):
            right += letters == part.answer
            chances = convolve(chances, (1 - 1 / len(part.choices), 1 / len(part.choices)))
    return sum(chances[right:]) <= _LEVEL


def _recognised(answers: Mapping[str, str], sheet: Sheet) -> int:
    """How many of the numbers are right on the sheet, or are one of its named mistakes."""
    count = 0
    for part in sheet.parts():
        if isinstance(part, NumberPart) and part.label in answers:
            try:
                value = read_number(answers[part.label])[0].value
            except FormulaError:
                continue
            count += any(band.low <= value <= band.high for band in part.table)
    return count
