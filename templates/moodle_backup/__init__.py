"""A Moodle backup (.mbz) of one quiz: its settings, a random slot for each pool, and the pools."""

from collections.abc import Iterator
from json import dumps

from templates.archive import Member, write_zip
from templates.environment import render, stream
from templates.job import Job, Written
from templates.lms.notes import common_notes
from templates.lms.pools import Quiz, one_by_one
from templates.lms.scale import digits
from templates.markup.html import MATHJAX
from templates.moodle.bank import PAID, REGRADE_STEP, plain_name, size_note
from templates.moodle.cloze import weights_note
from templates.moodle_backup.questions import QuestionWriter

_ACTIVITY = "activities/quiz_1"
# A restore fails without any of these, though each is only a root element.
_EMPTY = {
    "roles.xml": "roles_definition",
    "groups.xml": "groups",
    "scales.xml": "scales_definition",
    "outcomes.xml": "outcomes_definition",
    f"{_ACTIVITY}/roles.xml": "roles",
}
_STEPS = (
    "In the course, choose More, Course reuse and Restore, and upload the file. Choose your "
    "course as the destination, and accept the rest.",
    "The quiz arrives hidden. In its Settings, set when it opens and closes, and under Common "
    "module settings show it. Students see solutions only after its closing time.",
    REGRADE_STEP,
)


def write(job: Job) -> Written:
    quiz = Quiz(job, job.file("moodle-backup"), alone=False)
    write_zip(quiz.path, _members(quiz))
    notes = common_notes(quiz, "Moodle", PAID, shuffles=True)
    return Written((quiz.path,), _STEPS, (*notes, *size_note(quiz), *weights_note(quiz)))


def _members(quiz: Quiz) -> Iterator[Member]:
    overrides, writer = quiz.overrides, QuestionWriter()
    values = {
        "quiz": quiz,
        "name": plain_name(quiz.title),
        "instructions": MATHJAX.block(quiz.job.key.exam.instructions),
        "plain_name": plain_name,
        "digits": digits,
        "random_filter": _random_filter,
    }
    yield "moodle_backup.xml", render("moodle_backup/moodle_backup.xml", overrides, **values)
    for name in ("module.xml", "quiz.xml", "grades.xml", "inforef.xml"):
        yield f"{_ACTIVITY}/{name}", render(f"moodle_backup/{name}", overrides, **values)
    for name, root in _EMPTY.items():
        yield name, render("moodle_backup/empty.xml", root=root)
    with quiz.filled(one_by_one(writer.write)) as pools:
        questions = stream("moodle_backup/questions.xml", overrides, pools=pools, **values)
        yield "questions.xml", questions
    yield "files.xml", stream("moodle_backup/files.xml", overrides, files=sorted(writer.files))
    for digest, content in sorted(writer.contents.items()):
        yield f"files/{digest[:2]}/{digest}", content


def _random_filter(category: int) -> str:
    """A random slot's category, in the form of Moodle 4.0, which later releases convert."""
    return dumps({"questioncategoryid": category, "includingsubcategories": 0})
