"""Which of a student's sheets a hand-in answers, where they have had a make-up."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.answers.submission import Clue
from grader.students.headings import Role
from grader.students.matching import Match
from grader.students.register import Register
from grader.typed import FormulaError, read_number
from problems.exam.codes import normal_code
from problems.sheet import NumberPart, Sheet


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
    fits = {index: _recognised(answers, register.sheets[index]) for index in own}
    *_, second, best = sorted(own, key=fits.__getitem__)
    if fits[best] > fits[second]:
        return replace(match, sheet=best)
    doubt = (
        f"It has no sheet code, and may answer {entries[second].code} or the make-up "
        f"{entries[best].code}. It is marked on the make-up; `place` it with a code to change that."
    )
    return replace(match, sheet=best, doubt=match.doubt or doubt, is_sender=False)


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
