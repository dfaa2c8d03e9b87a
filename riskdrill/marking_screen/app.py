"""The marking screen's Flask app: its views, its headers and its errors."""

from flask import Flask, Response, request
from msgspec import MsgspecError
from werkzeug.exceptions import HTTPException

from problems.errors import UserError
from riskdrill.marking_screen.open_exam import OpenExam
from riskdrill.marking_screen.views import (
    decisions,
    doubts,
    files,
    names,
    overview,
    scans,
    students,
    written,
    wrong_answers,
)
from riskdrill.marking_screen.web import EXTENSION, render

MAX_REQUEST_BYTES = 20_000_000
_VIEWS = (overview, doubts, scans, names, written, wrong_answers, students, decisions, files)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with `no-referrer`, a form's Origin would be null
    "X-Content-Type-Options": "nosniff",
}


def create_app(exam: OpenExam) -> Flask:
    """The app keeps state, so its server must give it one request at a time."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_FORM_MEMORY_SIZE"] = MAX_REQUEST_BYTES
    app.extensions[EXTENSION] = exam
    for module in _VIEWS:
        app.register_blueprint(module.views)
    app.after_request(_with_headers)
    for kind in (UserError, OSError, MsgspecError, HTTPException):
        app.register_error_handler(kind, _error_page)
    return app


def _with_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _error_page(error: Exception) -> tuple[str, int]:
    status, message = 409, str(error)
    if isinstance(error, HTTPException):
        status, message = error.code or 500, error.description or error.name
    return render("error.html", message=message, is_action=request.method == "POST"), status
