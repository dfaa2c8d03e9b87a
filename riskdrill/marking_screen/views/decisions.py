"""Saving decisions that several pages offer, listing those that stand, and taking them back."""

import msgspec
from flask import Blueprint, redirect, request
from msgspec.structs import replace
from werkzeug import Response

from riskdrill.marking_screen.open_exam import Line
from riskdrill.marking_screen.snapshot import Answer
from riskdrill.marking_screen.web import (
    ShownAnswer,
    answer_line,
    check_points,
    current_snapshot,
    decide_answers,
    open_exam,
    posted_answers,
    posted_text,
    render,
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
        for each in sorted(current_snapshot().decisions.all, key=lambda d: d.time)[::-1]
        if wanted.casefold() in f"{each.text} {each.source}".casefold() and not each.overruled
    ]
    rest = len(found[_MOST_LISTED:])
    return render("decisions.html", decisions=found[:_MOST_LISTED], rest=rest, wanted=wanted)


@views.post("/decisions")
def add() -> Response:
    """Save the decisions that the form has ready in its `lines` field."""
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
    """Give points to one answer or several, with a note."""
    points, note, answers = posted_text("points"), posted_text("note"), posted_answers()
    for each in answers:
        if answer := _current_answer(each):
            check_points(points, answer.part)
    shown, *others = answers
    if not others and (answer := _current_answer(shown)) and _keeps_ticks(answer, shown, points):
        shown = replace(shown, fingerprint=answer.fingerprint("comment"))
        return save([answer_line("comment", shown, note)] if note else [], (), "Added a comment")
    if note and not any(map(str.isalpha, note)):
        note = f"({note})"  # or the points `1` and the note `1/2` would be read as one number
    summary = f"Gave {points} to {wording.counted(len(answers), 'answer')}"
    return decide_answers("mark", [points, note], summary)


def _current_answer(shown: ShownAnswer) -> Answer | None:
    student = current_snapshot().by_alias.get(shown.alias)
    return current_snapshot().answers_of(student.id).get(shown.label) if student else None


def _keeps_ticks(answer: Answer, shown: ShownAnswer, points: str) -> bool:
    """Whether the points are those that the ticks give, so that only a note is being added."""
    is_ticked = answer.mark.rubric and not answer.conflict
    is_same_work = shown.fingerprint == answer.fingerprint("mark")
    return bool(is_ticked) and is_same_work and points == wording.short(answer.mark.points)


@views.post("/read")
def read() -> Response:
    """Save the text to mark in place of what was typed or scanned."""
    text = posted_text("text") or "-"
    return decide_answers("read", [text], f"Read an answer as {text}")


@views.post("/comment")
def comment() -> Response:
    if not (text := posted_text("text")):
        return save((), (), "")
    return decide_answers("comment", [text], "Added a comment")
