"""Saving decisions that several pages offer, listing those that stand, and taking them back."""

import msgspec
from flask import Blueprint, redirect, request
from msgspec.structs import replace
from werkzeug import Response

from riskdrill.marking_screen.open_exam import Line
from riskdrill.marking_screen.snapshot import Answer
from riskdrill.marking_screen.web import (
    Shown,
    answer_line,
    check_points,
    current,
    decide_answers,
    open_exam,
    page,
    posted_answers,
    posted_text,
    save,
)
from templates import wording

views = Blueprint("decisions", __name__)

_MOST_LISTED = 300


@views.get("/decisions")
def listing() -> str:
    wanted = request.args.get("q", "").strip()
    found = [
        each
        for each in sorted(current().decisions.all, key=lambda d: d.time)[::-1]
        if wanted.casefold() in f"{each.text} {each.source}".casefold() and not each.overruled
    ]
    rest = len(found[_MOST_LISTED:])
    return page("decisions.html", decisions=found[:_MOST_LISTED], rest=rest, wanted=wanted)


@views.post("/decisions")
def add() -> Response:
    """Whole lines, as `lines`."""
    lines = msgspec.json.decode(request.form["lines"], type=list[Line])
    return save(lines, (), request.form["summary"])


@views.post("/decisions/take-back")
def take_back() -> Response:
    return save((), request.form["decisions"].split(), "Took a decision back")


@views.post("/undo")
def undo() -> Response:
    return redirect(open_exam().undo(request.form.get("action", 0, int)).address, 303)


@views.post("/mark")
def mark() -> Response:
    """Points for one answer or several, with a note."""
    points, note, answers = posted_text("points"), posted_text("note"), posted_answers()
    now = current()
    for each in answers:
        student = now.by_alias.get(each.alias)
        answer = now.answers_of(student.id).get(each.label) if student else None
        if answer:
            check_points(points, answer.part)
        if answer and answers == [each] and _keeps_ticks(answer, each, points):
            line = answer_line(
                "comment", replace(each, fingerprint=answer.fingerprint("comment")), note
            )
            return save([line] if note else [], (), "Added a comment")
    if note and not any(map(str.isalpha, note)):
        note = f"({note})"  # or `1` and `1/2` would be one number
    summary = f"Gave {points} to {wording.counted(len(answers), 'answer')}"
    return decide_answers("mark", [points, note], summary)


def _keeps_ticks(answer: Answer, shown: Shown, points: str) -> bool:
    """Whether the points are those that the ticks give, so that only a note is being added."""
    is_ticked = answer.mark.rubric and not answer.conflict
    is_same_work = shown.fingerprint == answer.fingerprint("mark")
    return bool(is_ticked) and is_same_work and points == wording.short(answer.mark.points)


@views.post("/read")
def read() -> Response:
    """The text to mark in place of what was typed or scanned."""
    text = posted_text("text") or "-"
    return decide_answers("read", [text], f"Read an answer as {text}")


@views.post("/comment")
def comment() -> Response:
    if not (text := posted_text("text")):
        return save((), (), "")
    return decide_answers("comment", [text], "Added a comment")
