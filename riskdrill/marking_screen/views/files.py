"""Files that the pages link to: styles and scripts, pictures of scans, and the results."""

import io

from flask import Blueprint, abort, send_file, send_from_directory
from werkzeug import Response

from grader.scans.store import PageStore
from riskdrill.marking_screen.web import open_exam
from templates.marking_screen import ASSETS

views = Blueprint("files", __name__)

# Reports carry their own styles, fonts and pictures, and need no script.
_RESULTS_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; "
    "form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
)


@views.get("/assets/<name>")
def asset(name: str) -> Response:
    if name not in ASSETS:
        abort(404)
    return send_file(*ASSETS[name])


@views.get("/pages/<page>")
@views.get("/pages/<page>/<label>")
def picture(page: str, label: str = "") -> Response:
    """A scanned page, or one of its boxes. A box that was not located is shown as its page."""
    if not page.isalnum():
        abort(404)
    store = PageStore(open_exam().folder.pages)
    if not (jpeg := store.boxes(page).get(label) or store.picture(page)):
        abort(404)
    return send_file(io.BytesIO(jpeg), "image/jpeg")


@views.get("/results/<path:name>")
def result(name: str) -> Response:
    folder = open_exam().folder.results.absolute()
    response = send_from_directory(folder, name, as_attachment=not name.endswith(".html"))
    response.headers["Content-Security-Policy"] = _RESULTS_POLICY
    return response
