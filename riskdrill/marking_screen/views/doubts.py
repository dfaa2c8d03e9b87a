"""The doubts, one at a time, each with its evidence and a button for each decision."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from grader.review.decisions.file_bindings import file_fingerprint
from grader.review.decisions.lines import line_of, parse_decision, words_of
from grader.review.decisions.records import Decision, fingerprint_of
from grader.review.doubts.records import Doubt, Kind, Option
from grader.students.filing import Identified
from problems.errors import UserError
from problems.sheet import RubricPart
from riskdrill.marking_screen.open_exam import Line
from riskdrill.marking_screen.snapshot import Answer, Snapshot, decision_id
from riskdrill.marking_screen.views.scans import is_pending_box
from riskdrill.marking_screen.web import current_snapshot, posted_text, render, save

views = Blueprint("doubts", __name__)

_BLANKS = ("STUDENT", "VERSION", "ANSWER", "POINTS")  # words that the marker fills in
_NEEDS_THE_SCRIPT = ("PART", "ITEMS")  # an option with these is made on the script's page
_LISTED_EACH_SIDE = 12


@dataclass(frozen=True)
class Button:
    """An option of a doubt, as a form."""

    purpose: str
    line: str  # the decision to save
    blanks: Sequence[str] = ()  # the words of the line that the marker fills in
    fingerprint: str = ""
    replaced: Sequence[str] = ()  # the IDs of the decisions to take back
    answer: Answer | None = None  # where it is a `mark` or a `read`
    verb: str = ""


def open_doubts(snapshot: Snapshot) -> list[Doubt]:
    """The doubts for this page: not written answers or scanned boxes, which have their own."""
    return [each for each in snapshot.results.review if not _has_its_own_view(snapshot, each)]


def _has_its_own_view(snapshot: Snapshot, doubt: Doubt) -> bool:
    answer = _answer(snapshot, doubt) if doubt.kind is Kind.PENDING else None
    return answer is not None and (isinstance(answer.part, RubricPart) or is_pending_box(answer))


def _answer(snapshot: Snapshot, doubt: Doubt) -> Answer | None:
    return (
        snapshot.answers_of(doubt.student).get(doubt.label)
        if doubt.student and doubt.label
        else None
    )


@views.get("/doubts", defaults={"number": 1})
@views.get("/doubts/at/<int(min=1):number>")
def show(number: int) -> str | Response:
    snapshot = current_snapshot()
    doubts = open_doubts(snapshot)
    if not doubts or number > len(doubts):
        return redirect(url_for("overview.start"), 303)
    doubt, first = doubts[number - 1], max(number - 1 - _LISTED_EACH_SIDE, 0)
    return render(
        "doubt.html",
        doubt=doubt,
        number=number,
        count=len(doubts),
        nearby=list(enumerate(doubts, 1))[first : first + 2 * _LISTED_EACH_SIDE + 1],
        answer=_answer(snapshot, doubt),
        hand_ins=_hand_ins(snapshot, doubt),
        buttons=list(buttons(snapshot, doubt)),
        releases=releases(doubt),
        snapshot=snapshot,
    )


def releases(doubt: Doubt) -> list[Line]:
    """The lines that release each of its students from this doubt alone."""
    return [Line(line_of("release", s), fingerprint_of(doubt.key(s))) for s in doubt.holds]


def _hand_ins(snapshot: Snapshot, doubt: Doubt) -> list[Identified]:
    found = {each.work: each for each in snapshot.grading.identified if each.work in doubt.about}
    return [found[work] for work in doubt.about if work in found]


def buttons(snapshot: Snapshot, doubt: Doubt) -> Iterator[Button]:
    """The doubt's options, and a release where it holds anybody and offers none."""
    options = list(doubt.options)
    has_release = any(each.line.startswith("release ") for each in options)
    needs_a_choice = doubt.kind in (Kind.CONFLICT, Kind.UNPLACED)
    if len(doubt.holds) == 1 and not (has_release or needs_a_choice):
        options.append(Option("To post the score as it stands", line_of("release", *doubt.holds)))
    for each in options:
        words = list(words_of(each.line))
        if set(words[2:]).isdisjoint(_NEEDS_THE_SCRIPT):
            decision = parse_decision(each.line, "", 0)
            assert decision
            yield _button(snapshot, doubt, each, decision, [w for w in words[2:] if w in _BLANKS])


def _button(
    snapshot: Snapshot, doubt: Doubt, option: Option, decision: Decision, blanks: Sequence[str]
) -> Button:
    purpose, line = option.purpose, option.line
    if decision.overruled:
        old = (decision_id(d) for d in snapshot.decisions.all if d.text == decision.overruled)
        return Button(purpose, "", replaced=list(old))
    if decision.verb in ("mark", "read") and decision.is_about_an_answer and blanks:
        answer = snapshot.answers_of(decision.student).get(decision.part)
        return Button(purpose, line, blanks, answer=answer, verb=decision.verb)
    fingerprint = ""
    if decision.is_about_an_answer:
        fingerprint = snapshot.answers_of(decision.student)[decision.part].fingerprint(
            decision.verb
        )
    elif decision.verb == "release":
        fingerprint = fingerprint_of(doubt.key(decision.student))
    elif decision.file:
        grading = snapshot.grading
        decisions = snapshot.marked.decisions
        fingerprint = file_fingerprint(decision, decisions, grading.identified, grading.ledger)
    return Button(purpose, line, blanks, fingerprint)


@views.post("/doubts")
def settle() -> Response:
    words = list(words_of(request.form["line"]))
    line = line_of(*words[:2], *(_filled(word) if word in _BLANKS else word for word in words[2:]))
    lines = [Line(line, request.form["fingerprint"])] if line else []
    return save(lines, request.form["replaced"].split(), line or "Took a decision back")


def _filled(blank: str) -> str:
    """What the marker typed for a blank. Words that fit just one student become their ID."""
    if not (text := posted_text(blank)):
        raise UserError(f"Give the {blank.lower()}.")
    snapshot = current_snapshot()
    if blank != "STUDENT" or text in snapshot.students or not snapshot.key.students:
        return text
    found = snapshot.search(text)
    if len(found) != 1:
        raise UserError(f"{len(found) or 'No'} students fit '{text}'. Give the student's ID.")
    return found[0].id
