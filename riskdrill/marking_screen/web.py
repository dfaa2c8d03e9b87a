"""What every view uses: the open exam, rendering a page, and saving what a form asks for.

A form about answers has a hidden `answers` field, made by `answers_field`. It records the work and
the decisions that the marker saw, so that a stale tab neither marks other work nor undoes a newer
mark.
"""

from collections.abc import Iterable, Sequence

import msgspec
from flask import current_app, g, redirect, request, url_for
from werkzeug import Response

from grader.review.decisions.lines import line_of
from grader.review.decisions.points import read_points
from problems.errors import UserError
from problems.sheet import Part, Record
from riskdrill.marking_screen.open_exam import Line, OpenExam
from riskdrill.marking_screen.snapshot import Answer, Snapshot, decision_id, decision_ids
from templates.marking_screen import render_screen

EXTENSION = "riskdrill"
# What a new decision takes the place of. A comment stands beside the others.
_REPLACES = {"mark": ("mark", "tick"), "tick": ("mark", "tick"), "read": ("read", "mark")}
_LONGEST_TEXT = 2000


class ShownAnswer(Record, frozen=True, array_like=True):
    """An answer as a form showed it."""

    alias: str
    label: str
    fingerprint: str
    replaced: tuple[str, ...]  # the IDs of the decisions that a new one takes the place of


def open_exam() -> OpenExam:
    exam: OpenExam = current_app.extensions[EXTENSION]
    return exam


def current_snapshot() -> Snapshot:
    """The class as it stood when this request first asked."""
    if "snapshot" not in g:
        g.snapshot = open_exam().refresh()
    snapshot: Snapshot = g.snapshot
    return snapshot


def render(template: str, **values: object) -> str:
    """Render a template of templates/marking_screen."""
    exam = open_exam()
    return render_screen(
        template,
        url_for=url_for,
        section=request.blueprint,
        here=request.script_root + request.full_path.removesuffix("?"),
        exam_title=g.snapshot.key.exam.title if "snapshot" in g else "",
        last_action=exam.actions[-1] if exam.actions else None,
        has_pages=exam.folder.pages.exists(),
        answers_field=answers_field,
        decision_ids=decision_ids,
        **values,
    )


def answers_field(answers: Iterable[Answer], verb: str) -> str:
    """The `answers` field of a form that makes decisions with this verb."""
    return msgspec.json.encode([_shown(each, verb) for each in answers]).decode()


def _shown(answer: Answer, verb: str) -> ShownAnswer:
    replaced = (decision_id(d) for d in answer.decisions if d.verb in _REPLACES.get(verb, ()))
    return ShownAnswer(answer.alias, answer.mark.label, answer.fingerprint(verb), tuple(replaced))


def posted_answers() -> list[ShownAnswer]:
    return msgspec.json.decode(request.form["answers"], type=list[ShownAnswer])


def posted_text(field: str) -> str:
    """The text of a form's field, on one line."""
    text = " ".join(request.form.get(field, "").replace("\0", " ").split())
    if len(text) > _LONGEST_TEXT:
        raise UserError(f"A text may have {_LONGEST_TEXT:,} characters.")
    return text


def check_points(points: str, part: Part) -> None:
    if read_points(points, part) is None:
        raise UserError(f"Give a number of points from 0 to {part.points:.4g}.")


def answer_line(verb: str, answer: ShownAnswer, *words: str) -> Line:
    """The decision `VERB STUDENT PART WORDS…` about an answer that was shown."""
    if not (student := current_snapshot().by_alias.get(answer.alias)):
        raise UserError("That work is no longer this student's. Reload the page.")
    return Line(line_of(verb, student.id, answer.label, *words), answer.fingerprint)


def decide_answers(verb: str, words: Sequence[str], summary: str) -> Response:
    """Save `VERB STUDENT PART WORDS…` for each of the form's answers."""
    answers = posted_answers()
    lines = [answer_line(verb, each, *words) for each in answers]
    return save(lines, [old for each in answers for old in each.replaced], summary)


def save(lines: Iterable[Line], replaced: Iterable[str], summary: str) -> Response:
    """Save as `OpenExam.save` does, and go to the form's `then` page, or else back to `here`."""
    here = _own_address(request.form.get("here", ""))
    open_exam().save(lines, set(replaced), summary, here)
    return redirect(_own_address(request.form.get("then") or here), 303)


def _own_address(address: str) -> str:
    """The address if it is one of the screen's, or else the overview's."""
    is_own = address.startswith(f"{request.script_root}/") and address.isprintable()
    return address if is_own else url_for("overview.start")
