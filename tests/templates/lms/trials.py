"""Exams to export, answers to try on them, and what our own grader gives for each."""

from decimal import Decimal
from itertools import combinations
from pathlib import Path
from zipfile import ZipFile, is_zipfile

from lxml import html
from msgspec.structs import replace

from grader.marking.variant_marks import mark_variant
from problems.catalogue import slot_for
from problems.exam.settings import Credits
from problems.sheet import ChoicePart, NumberPart, Student
from templates.formats import QUIZ_FILES, writer
from tests.support import job, make_exam

EVERY_KIND = str(Path(__file__).parent / "data" / "every-kind.md")
WRITTEN = str(Path(__file__).parent / "data" / "written.md")
FORMATS = tuple(name for name in QUIZ_FILES if name not in ("practice", "scorm"))

# As every-kind.md and the exam below spell them, once Markdown's escapes are read.
EXAM_TITLE = '/Café: x<y & {z} ~ #2 = \\: "w"'
TITLE = '/Zoë: p<0.05 & {a} ~ #1 = \\n "b"//'
STEM = 'Renée: a<b & {c} ~ #1 = \\n "d".'
ASK = "{1:NM:=3} {#1} ]]> <b>"
NUMBER_FEEDBACK = 'Zoë: a<b & {c} ~ #1 = \\n "d" \\'
CHOICE = '= Zoë: a<b & {c} ~ #1; \\n "d" \\'
CHOICE_FEEDBACK = 'Noël: a<b & {c} ~ #1 = \\n "d" \\'
SOLUTION = 'Søren: a<b & {c} ~ #### = \\n "d".'

SEED = "a-secret-seed"
STUDENTS = [Student(f"id-9073{n}", f"Quillfeather {n}", f"q{n}@example.org") for n in range(2)]


class Trial:
    """An exam, and its exports, each made when it is first asked for."""

    def __init__(self, folder, students=STUDENTS, **exam_fields):
        self.folder, self._written = folder, {}
        self.key = make_exam(folder, students, seed=SEED, **exam_fields)
        self.credits = self.key.exam.credits

    def written(self, name):
        if name not in self._written:
            self._written[name] = writer(name)(job(self.folder, self.key))
        return self._written[name]

    def files(self, name):
        (path,) = self.written(name).paths
        return contents(path)

    def variants(self):
        """Each with its sheet's code."""
        return [(sheet.code, variant) for sheet in self.key.sheets for variant in sheet.problems]


def contents(path):
    if not is_zipfile(path):
        return {path.name: path.read_bytes()}
    with ZipFile(path) as archive:
        return {member: archive.read(member) for member in archive.namelist()}


def plain_exam(folder):
    return Trial(folder, problems=[EVERY_KIND, "two-unequal-normal"], title=EXAM_TITLE)


def altered_exam(folder):
    """Shuffled, with a problem twice, points that are not whole, and credits of its own."""
    twice = slot_for("two-equal-normal")
    return Trial(
        folder,
        slots=(twice, replace(twice, points=2.5), slot_for(EVERY_KIND)),
        shuffle=True,
        instructions="Work *alone*: x<y & z.",
        credits=Credits(correct=0.8, imprecise=0.2, mistake=0.16),
    )


def choice_exam(folder):
    credits = Credits(mistake=0.25, wrong=0.1)
    return Trial(folder, problems=["two-discrete"], style="choice", credits=credits)


def visible(markup):
    """The text that a browser shows."""
    root = html.fragment_fromstring(markup, create_parent=True)
    for hidden in root.xpath("//*[@hidden]"):
        hidden.drop_tree()
    return root.text_content().strip()


def answers_to_try(part):
    """Each range's middle, its ends and what lies just outside; or every way to choose."""
    if isinstance(part, NumberPart):
        hair = Decimal(1).scaleb(-part.places - 3)
        return [
            f"{value:f}"
            for band in part.table
            for value in (
                (band.low + band.high) / 2,
                band.low,
                band.high,
                band.low - hair,
                band.high + hair,
            )
        ]
    letters = [choice.letter for choice in part.choices]
    most = len(letters) if isinstance(part, ChoicePart) and part.several else 1
    return ["".join(each) for size in range(1, most + 1) for each in combinations(letters, size)]


def our_mark(variant, part, typed, credits):
    """With every other part blank, so that follow-through plays no part."""
    marks = mark_variant(variant, {part.label: typed}, credits, from_lms=True)
    return marks[variant.parts.index(part)]
