"""What `riskdrill rekey` prints."""

from problems.runtime.storage import ExamFolder
from templates import wording
from templates.environment import render
from templates.formats import QUIZ_FILES
from templates.markup.parse import printable


def rekey_summary(done: object, exam: ExamFolder, folder: str) -> str:
    """`done` is what `rekey` returned, and `folder` is the exam's path as a shell takes it."""
    formats = {file: name for name, file in QUIZ_FILES.items()}
    values = {"done": done, "exam": exam, "folder": folder, "formats": formats, "say": wording}
    quizzes = {file for file, name in formats.items() if name not in ("practice", "scorm")}
    return printable(render("terminal/rekey.txt", None, lms_quizzes=quizzes, **values))
