"""The wrong answers to each part, in groups that are settled together."""

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from riskdrill.marking_screen.web import current_snapshot, render
from riskdrill.marking_screen.wrong_groups import chosen_texts, wrong_groups

views = Blueprint("wrong_answers", __name__)

_GROUPS_PER_PAGE = 40


@views.get("/wrong")
@views.get("/wrong/<label>")
def show(label: str = "") -> str | Response:
    snapshot = current_snapshot()
    labels = snapshot.automatic_labels
    if not label:
        return redirect(url_for(".show", label=labels[0]) if labels else url_for("overview.start"))
    if label not in labels:
        abort(404)
    groups, first = wrong_groups(snapshot.by_part[label]), max(request.args.get("from", 0, int), 0)
    end = first + _GROUPS_PER_PAGE
    return render(
        "wrong-answers.html",
        label=label,
        labels=labels,
        title=snapshot.parts[label][0].title,
        groups=groups[first:end],
        rest=len(groups[end:]),
        end=end,
        chosen_texts=chosen_texts,
    )
