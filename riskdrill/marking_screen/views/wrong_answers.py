"""The wrong answers to each part, in groups that are settled together."""

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from riskdrill.marking_screen.web import current, page
from riskdrill.marking_screen.wrong_groups import chosen, wrong_groups

views = Blueprint("wrong_answers", __name__)

_GROUPS_PER_PAGE = 40


@views.get("/wrong")
@views.get("/wrong/<label>")
def show(label: str = "") -> str | Response:
    now = current()
    labels = now.automatic_labels
    if not label:
        return redirect(url_for(".show", label=labels[0]) if labels else url_for("overview.start"))
    if label not in labels:
        abort(404)
    groups, first = wrong_groups(now.by_part[label]), max(request.args.get("from", 0, int), 0)
    end = first + _GROUPS_PER_PAGE
    return page(
        "wrong.html",
        label=label,
        labels=labels,
        title=now.parts[label][0].title,
        groups=groups[first:end],
        rest=len(groups[end:]),
        end=end,
        chosen=chosen,
    )
