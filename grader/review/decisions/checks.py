"""Refusing a decision that names nothing, or that means different things on different sheets."""

from collections.abc import Sequence
from itertools import product

from grader.answers.submission import quoted
from grader.ledger.entries import Binding
from grader.ledger.papers import exam_label
from grader.results import Script
from grader.review.decisions.file_bindings import no_such
from grader.review.decisions.lines import line_of
from grader.review.decisions.named_sheets import owners
from grader.review.decisions.points import item_points
from grader.review.decisions.records import EVERYONE, IN_EXAM, Decision, Decisions
from grader.review.scripts.graded_script import GradedScript
from grader.students.filing import Filing, Identified
from grader.students.matching import Match
from grader.students.register import Register
from problems.exam.key import Key
from problems.sheet import ChoicePart, Part, Sheet


def check_names(
    decisions: Decisions,
    key: Key,
    identified: Sequence[Identified],
    filing: Filing,
    register: Register,
) -> None:
    """Refuse a decision about a student or a part that the exam does not have."""
    parts = _parts_by_exam_label(key.sheets[0])
    labels = list(parts)
    students = {entry.student.id for entry in key.entries} | filing.by_student.keys()
    students |= {each.match.student.id for each in identified if isinstance(each.match, Match)}
    with_no_work = {student.id for student in key.roster} - students
    students |= with_no_work
    for each in decisions.all:
        if each.verb == "sat" and each.student not in register.assigned:
            raise each.error("`sat` is for a student on the roster of an exam with --versions.")
        if each.verb == "sat" and register.version(each.sheet) is None:
            raise no_such(each, "version", each.sheet, [*register.letters])
        # Points are worth the same on every version, unless its problems are in another order.
        needs_version = each.verb == "read" or (each.is_about_an_answer and key.exam.shuffle)
        is_unknown = each.student in with_no_work and not decisions.about("sat", each.student)
        if needs_version and is_unknown and len(key.entries) > 1 and not each.binding:
            raise each.error(
                f"{each.student} has handed in nothing, so their version is not known. Add the "
                f"line `{line_of('sat', each.student, 'VERSION')}`."
            )
        if each.is_general and each.verb in ("read", "tick", "left"):
            raise each.error(f"`{each.verb}` is about one student, not {EVERYONE}.")
        if each.is_general and each.part and each.part not in labels:
            raise no_such(each, "part", each.part, labels)
        is_settled = each.binding or each.fingerprint or each.is_general or each.verb == "place"
        if each.student and not is_settled and each.student not in students:
            raise no_such(each, "student", each.student, sorted(students))
        if each.is_general and each.verb == "accept":
            _check_letters(each, key.sheets)
        if each.verb == "worth":
            item_points(parts[each.part], [each])  # refuses an item or points that the part lacks
    owners(decisions, register)  # refuses `name` lines that disagree


def _parts_by_exam_label(sheet: Sheet) -> dict[str, Part]:
    return {exam_label(variant, part): part for variant in sheet.problems for part in variant.parts}


def _check_letters(decision: Decision, sheets: Sequence[Sheet]) -> None:
    """Refuse an `accept all` whose letters stand for different choices on different sheets."""
    letters = "".join(filter(str.isalnum, decision.answer)).upper()
    meanings: dict[tuple[str, ...], Sheet] = {}
    for sheet in sheets:
        if not isinstance(part := _parts_by_exam_label(sheet).get(decision.part), ChoicePart):
            return
        texts = tuple(choice.text for choice in part.choices if choice.letter in letters)
        if len(texts) != len(letters) or any(c.text == decision.answer for c in part.choices):
            return
        meanings.setdefault(texts, sheet)
        if len(meanings) > 1:
            (first, one), (second, other) = meanings.items()
            label = IN_EXAM * decision.in_exam + decision.part
            raise decision.error(
                f"{letters} is {quoted('; '.join(first))} on {one.student.id}'s sheet, but "
                f"{quoted('; '.join(second))} on {other.student.id}'s. Give the choice's text or "
                f"its named mistake: `accept {EVERYONE} {label} {'; '.join(first)}`."
            )


def check_shuffled_labels(
    decisions: Decisions, graded: Sequence[GradedScript], key: Key, reported: int
) -> Decisions:
    """Refuse a new label for everyone, if the review list has that label for another part.

    The decisions that pass are returned with a binding, so that a later doubt cannot refuse them.
    """
    new = [d for d in decisions.all if d.is_general and d.part and not (d.in_exam or d.binding)]
    if key.exam.shuffle and reported:
        for decision, each in product(new, graded):
            if any(d.label == decision.part for d in each.doubts):
                _check_label(decision, each.script, key)
    return decisions.bound(dict.fromkeys(new, Binding(reported, ())))


def _check_label(decision: Decision, script: Script, key: Key) -> None:
    """Refuse the decision if its label is another part on this student's sheet."""
    variants = script.variants(key.sheets)
    parts = {part.label: (exam_label(v, part), v.title) for v in variants for part in v.parts}
    label, title = parts.get(decision.part, (decision.part, ""))
    if label != decision.part:
        words = decision.unstamped.split(" ")
        at = 2 if decision.student else 1
        theirs, own = (
            " ".join([*words[:at], IN_EXAM + each, *words[at + 1 :]])
            for each in (label, decision.part)
        )
        raise decision.error(
            f"the sheets are shuffled, so {decision.part} is ambiguous. {script.student.id}'s, in "
            f"the review list, is the exam file's {label}, in {quoted(title)}. For that part, "
            f"write `{theirs}`. For the exam file's {decision.part}, write `{own}`."
        )
