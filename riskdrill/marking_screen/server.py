"""Serving the marking screen, on this computer only."""

import logging
import secrets
import webbrowser
from pathlib import Path
from threading import Thread

from waitress.server import create_server

from problems.errors import UserError
from problems.exam.key import check_exam
from problems.runtime.storage import ExamFolder
from riskdrill.marking_screen.access import restricted
from riskdrill.marking_screen.app import MAX_REQUEST_BYTES, create_app
from riskdrill.marking_screen.marker_file import marker_path
from riskdrill.marking_screen.open_exam import OpenExam

_LOOPBACK = "127.0.0.1"


def serve(
    folder: Path, marker: str | None, port: int, *, opens_browser: bool, workers: int
) -> None:
    """Print the address, and answer requests until Ctrl-C."""
    check_exam(place := ExamFolder(folder))
    exam = OpenExam(place, marker_path(place, marker), workers)
    exam.refresh()
    secret = secrets.token_urlsafe(24)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # requests are meant to take turns
    try:
        server = create_server(
            restricted(create_app(exam), secret),
            host=_LOOPBACK,
            port=port,
            threads=1,
            max_request_body_size=MAX_REQUEST_BYTES,
        )
    except OSError as error:
        raise UserError(
            f"Port {port} cannot be used ({error.strerror}). Give another --port, or none."
        ) from error
    address = f"http://{_LOOPBACK}:{server.effective_port}/{secret}/"
    print(f"{address}\nDecisions are saved in {exam.own_file}. Press Ctrl-C to stop.", flush=True)
    if opens_browser:
        Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    server.run()
