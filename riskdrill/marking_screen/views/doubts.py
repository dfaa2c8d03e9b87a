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
from riskdrill.marking_screen.web import current, page, posted_text, save

views = Blueprint("doubts", __name__)

_BLANKS = ("STUDENT", "VERSION", "ANSWER", "POINTS")  # words that the marker fills in
_NEEDS_THE_SCRIPT = ("PART", "ITEMS")
_LISTED_EACH_SIDE = 12


@dataclass(frozen=True)
class Button:
    """An option of a doubt, as a form."""

    purpose: str
    line: str
    blanks: Sequence[str] = ()
    fingerprint: str = ""
    replaced: Sequence[str] = ()  # the IDs of decisions
    answer: Answer | None = None  # where it is a `mark` or a `read`
    verb: str = ""


def open_doubts(now: Snapshot) -> list[Doubt]:
    """All but the written answers and scanned boxes that are waiting, which go part by part."""
    return [each for each in now.results.review if not _has_its_own_view(now, each)]


def _has_its_own_view(now: Snapshot, doubt: Doubt) -> bool:
    answer = _answer(now, doubt) if doubt.kind is Kind.PENDING else None
    return answer is not None and (isinstance(answer.part, RubricPart) or is_pending_box(answer))


def _answer(now: Snapshot, doubt: Doubt) -> Answer | None:
    return now.answers_of(doubt.student).get(doubt.label) if doubt.student and doubt.label else None


@views.get("/doubts", defaults={"number": 1})
@views.get("/doubts/at/<int(min=1):number>")
def show(number: int) -> str | Response:
    now = current()
    doubts = open_doubts(now)
    if not doubts or number > len(doubts):
        return redirect(url_for("overview.start"), 303)
    doubt, first = doubts[number - 1], max(number - 1 - _LISTED_EACH_SIDE, 0)
    return page(
        "doubt.html",
        doubt=doubt,
        number=number,
        count=len(doubts),
        nearby=list(enumerate(doubts, 1))[first : first + 2 * _LISTED_EACH_SIDE + 1],
        answer=_answer(now, doubt),
        hand_ins=_hand_ins(now, doubt),
        buttons=list(buttons(now, doubt)),
        releases=releases(doubt),
        now=now,
    )


def releases(doubt: Doubt) -> list[Line]:
    """The lines that release each of its students from this doubt alone."""
    return [Line(line_of("release", s), fingerprint_of(doubt.key(s))) for s in doubt.holds]


def _hand_ins(now: Snapshot, doubt: Doubt) -> list[Identified]:
    found = {each.work: each for each in now.grading.identified if each.work in doubt.about}
    return [found[work] for work in doubt.about if work in found]


def buttons(now: Snapshot, doubt: Doubt) -> Iterator[Button]:
    """The doubt's options, and a release where it holds anybody and offers none."""
    options = list(doubt.options)
    offered = {line for each in options if (line := each.line).startswith("release ")}
    if len(doubt.holds) == 1 and not offered and doubt.kind not in (Kind.CONFLICT, Kind.UNPLACED):
        options.append(Option("To post the score as it stands", line_of("release", *doubt.holds)))
    for each in options:
        words = list(words_of(each.line))
        if set(words[2:]).isdisjoint(_NEEDS_THE_SCRIPT):
            decision = parse_decision(each.line, "", 0)
            assert decision
            yield _button(now, doubt, each, decision, [w for w in words[2:] if w in _BLANKS])


def _button(
    now: Snapshot, doubt: Doubt, option: Option, decision: Decision, blanks: Sequence[str]
) -> Button:
    purpose, line = option.purpose, option.line
    if decision.overruled:
        old = (decision_id(d) for d in now.decisions.all if d.text == decision.overruled)
        return Button(purpose, "", replaced=list(old))
    if decision.verb in ("mark", "read") and decision.is_about_an_answer and blanks:
        answer = now.answers_of(decision.student).get(decision.part)
        return Button(purpose, line, blanks, answer=answer, verb=decision.verb)
    fingerprint = ""
    if decision.is_about_an_answer:
        fingerprint = now.answers_of(decision.student)[decision.part].fingerprint(decision.verb)
    elif decision.verb == "release":
        fingerprint = fingerprint_of(doubt.key(decision.student))
    elif decision.file:
        grading = now.grading
        decisions = now.marked.decisions
        fingerprint = file_fingerprint(decision, decisions, grading.identified, grading.ledger)
    return Button(purpose, line, blanks, fingerprint)


@views.post("/doubts")
def settle() -> Response:
    words = list(words_of(request.form["line"]))
    line = line_of(*words[:2], *(_filled(word) if word in _BLANKS else word for word in words[2:]))
    lines = [Line(line, request.form["fingerprint"])] if line else []
    return save(lines, request.form["replaced"].split(), line or "Took a decision back")


def _filled(blank: str) -> str:
    """A student may be given by ID, or by any words that fit one student's name and ID."""
    if not (text := posted_text(blank)):
        raise UserError(f"Give the {blank.lower()}.")
    students = current().students
    if blank != "STUDENT" or text in students or not current().key.students:
        return text
    wanted = text.casefold().split()
    found = [
        s.id for s in students.values() if all(w in f"{s.name} {s.id}".casefold() for w in wanted)
    ]
    if len(found) != 1:
        raise UserError(f"{len(found) or 'No'} students fit '{text}'. Give the student's ID.")
    return found[0]
