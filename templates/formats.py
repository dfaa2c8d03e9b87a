"""The output formats. Each is a module with `write(job) -> Written`, imported when asked for."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from problems.errors import UserError, suggestion

if TYPE_CHECKING:
    from templates.job import Job, Written

PAPER = ("pdf", "html", "md", "docx", "tex")  # the formats with a file for each sheet
# The other formats, each with its one file. That holds answers, so it goes in instructor/.
QUIZ_FILES = {
    "moodle-backup": "moodle.mbz",
    "moodle": "moodle.xml",
    "gift": "moodle-gift.txt",
    "canvas": "canvas.zip",
    "qti21": "qti21.zip",
    "qti30": "qti30.zip",
    "blackboard": "blackboard.zip",
    "practice": "practice.html",
    "scorm": "scorm.zip",
}
FORMATS = (*PAPER, *QUIZ_FILES)
UPLOAD_LIMIT = 50  # megabytes in a zip of students' files; each LMS site sets its own


def writer(name: str) -> "Callable[[Job], Written]":
    if name not in FORMATS:
        raise UserError(f"There is no format '{name}'. {suggestion(name, FORMATS)}")
    write: Callable[[Job], Written] = import_module(f"templates.{name.replace('-', '_')}").write
    return write
