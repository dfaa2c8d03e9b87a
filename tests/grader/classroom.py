"""A small exam to hand answers in to, and ways to write them down."""

import csv
import io
import zipfile
from pathlib import Path

import xlsxwriter

from problems.sheet import NumberPart, Student
from riskdrill.grading import grade
from tests.support import make_exam

DATA = Path(__file__).parent / "data"
ANN = Student("00251", "Ann Marie Lee", "ann@example.edu", {"canvas id": "71", "username": "alee"})
ZOE = Student("00252", "Zoë O'Neil", "zoe@example.edu", {"canvas id": "72", "username": "zoe"})
BO = Student("10253", "Bo Müller", "bo@example.edu", {"canvas id": "73", "username": "bo"})
LABELS = ["1a", "1b", "2a", "2b", "2c", "2d", "2e"]
FULL = len(LABELS)


def right(part):
    return f"{part.answer:.{part.places}f}" if isinstance(part, NumberPart) else part.answer


def table(rows, separator=",", encoding="utf-8"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue().encode(encoding)


def workbook(*sheets):
    """A cell is a value, or a function that is given the workbook, the sheet and the position."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True, "strings_to_formulas": False}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    cell(book, sheet, y, x) if callable(cell) else sheet.write(y, x, cell)
    return out.getvalue()


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def scores(results):
    return {script.student.id: script.score for script in results.scripts}


def held(results):
    return {script.student.id for script in results.held}


def kinds(results):
    return [doubt.kind for doubt in results.review]


def verdicts(results):
    return [mark.verdict.value for mark in results.scripts[0].marks]


def reasons(results):
    return " ".join(review.reason for review in results.review)


def form(*responses, email="Email Address"):
    """A form's export, from (time of day, email, row) for each response."""
    rows = ([f"10/13/2026 {time}", sender, *row] for time, sender, row in responses)
    return [["Timestamp", email, "Student ID", *LABELS], *rows]


class Room:
    def __init__(self, place, students=(ANN, ZOE, BO), **exam):
        self.place, self.folder = place, place / "exam"
        exam = {"problems": ["two-equal-normal", "two-discrete"], **exam}
        students = students if isinstance(students, int) else list(students)
        self.key = make_exam(self.folder, students, **exam)
        self.sheets = {sheet.student.id: sheet for sheet in self.key.sheets}
        self.results = self.folder / "instructor" / "results"

    def answers(self, student):
        return [right(part) for part in self.sheets[student].parts()]

    def row(self, student):
        return [student, *self.answers(student)]

    def rows(self, *students):
        return [["student", *LABELS], *map(self.row, students or self.sheets)]

    def lines(self, student):
        parts = self.sheets[student].parts()
        return "".join(f"{part.label}: {right(part)}\n" for part in parts)

    def text(self, student):
        return f"sheet: {self.sheets[student].code}\n{self.lines(student)}"

    def put(self, name, content):
        path = self.place / name
        path.parent.mkdir(parents=True, exist_ok=True)
        content = table(content) if isinstance(content, list) else content
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def grade(self, files=(), **options):
        """Grade these contents, by file name."""
        return grade(self.folder, [self.put(*each) for each in dict(files).items()], **options)

    def posted(self):
        """The scores in the gradebook on disk, by ID."""
        _, *rows = csv.reader(
            (self.results / "gradebook-brightspace.csv").read_text("utf-8").splitlines()
        )
        return {row[0]: float(row[-2]) for row in rows}

    def settle(self, doubt, option=0):
        """Add the line that the doubt suggests, and grade again."""
        path = self.folder / "instructor" / "decisions.txt"
        return self.decide(path.read_text("utf-8"), doubt.options[option].line)

    def decide(self, *lines):
        self.put("exam/instructor/decisions.txt", "\n".join(lines))
        return self.grade()
