"""Hand-ins, renames, corrections, decisions and moves in any order, beside a simple model."""

import shutil
import tempfile
from functools import cache
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from problems.sheet import Student
from riskdrill.grading import grade
from tests.grader.classroom import table
from tests.support import contents, make_exam

NAMES = {"1001": "Ann Lee", "1002": "Bob Ray", "1003": "Cy Dunn"}
LABELS = ["1a", "1b"]
students = st.sampled_from(list(NAMES))
labels = st.lists(st.sampled_from(LABELS), min_size=1, unique=True)


@cache
def blank_exam():
    """The folder is kept until the tests end."""
    place = tempfile.TemporaryDirectory()
    make_exam(place.name, [Student(*each) for each in NAMES.items()], ["two-equal-normal"])
    return place


class Grading(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.place = Path(tempfile.mkdtemp())
        self.exam = shutil.copytree(blank_exam().name, self.place / "exam")
        self.inbox = self.place / "in"
        self.inbox.mkdir()
        self.answers = {}  # the model: the latest answer, by student and label
        self.marks = {}  # the points given to it by hand
        self.rows = {}  # of the class table, in its order
        self.lines, self.count = [], 0
        self.results = grade(self.exam, [self.inbox])

    def teardown(self):
        shutil.rmtree(self.place)

    def fresh(self, student, chosen):
        """New answers, each unlike any before."""
        typed = {label: f"{900 + self.count}.{n}7" for n, label in enumerate(chosen)}
        self.count += 1
        for label, text in typed.items():
            self.answers[student, label] = text
            self.marks.pop((student, label), None)
        return typed

    def save(self, name, content):
        path = self.inbox / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def run(self, may_change=()):
        """Grade, and check that nobody else's posted score has changed."""
        before = self.posted()
        self.results = grade(self.exam, [self.inbox])
        for student in NAMES.keys() - set(may_change):
            assert self.posted().get(student) == before.get(student)

    def posted(self):
        return {script.student.id: script.score for script in self.results.ready}

    @rule(student=students, chosen=labels, name=st.sampled_from(["a.txt", "b.txt"]))
    def hand_in_or_resubmit(self, student, chosen, name):
        lines = (f"{label}: {text}\n" for label, text in self.fresh(student, chosen).items())
        self.save(name, f"student: {student}\n{''.join(lines)}")
        self.run([student])

    @rule(student=students, chosen=labels, victim=students)
    def upload(self, student, chosen, victim):
        lines = "".join(f"{label}: {text}\n" for label, text in self.fresh(student, chosen).items())
        forged = f"student: {victim}\n1a: 5.{self.count}\n" if victim != student else ""
        folder = f"{NAMES[student]}_{student[-1]}_assignsubmission_file"
        self.save(f"{folder}/a.txt", f"student: {student}\n{lines}{forged}")
        self.run([student])

    @rule(student=students, chosen=labels)
    def type_into_the_table(self, student, chosen):
        self.rows[student] = self.rows.get(student, {}) | self.fresh(student, chosen)
        self.save_table()
        self.run([student])

    def save_table(self):
        rows = ([who, *(row.get(label, "") for label in LABELS)] for who, row in self.rows.items())
        self.save("table.csv", table([["student", *LABELS], *rows]))

    @precondition(lambda self: self.rows)
    @rule()
    def re_sort(self):
        self.rows = dict(reversed(self.rows.items()))
        self.save_table()
        self.run()

    @precondition(lambda self: any(self.inbox.glob("*.txt")))
    @rule()
    def rename(self):
        self.count += 1
        min(self.inbox.glob("*.txt")).rename(self.inbox / f"file {self.count}.txt")
        self.run()

    @rule()
    def move_the_exam(self):
        self.count += 1
        home = self.place.joinpath(*"xyz"[: self.count % 3], f"exam {self.count}")
        home.parent.mkdir(parents=True, exist_ok=True)
        self.exam = Path(shutil.move(self.exam, home))
        self.run()

    def decide(self, line, may_change):
        self.lines.append(line)
        (self.exam / "instructor/decisions.txt").write_text("\n".join(self.lines))
        self.run(may_change)

    @precondition(lambda self: self.answers.keys() - self.marks.keys())
    @rule(points=st.sampled_from([0.5, 1]))
    def give_points(self, points):
        student, label = min(self.answers.keys() - self.marks.keys())
        self.marks[student, label] = points
        self.decide(f"mark {student} {label} {points}", [student])

    @precondition(lambda self: self.results.held)
    @rule()
    def release(self):
        student = self.results.held[0].student.id
        self.decide(f"release {student}", [student])
        assert student in self.posted()

    @invariant()
    def no_answer_is_lost_and_marks_stay_with_their_answers(self):
        marks = {(s.student.id, m.label): m for s in self.results.scripts for m in s.marks}
        assert {part: mark.typed for part, mark in marks.items() if mark.typed} == self.answers
        by_hand = {part: mark.points for part, mark in marks.items() if mark.reason}
        assert by_hand == self.marks

    @invariant()
    def only_a_forged_block_holds_anybody(self):
        assert {doubt.kind for doubt in self.results.review if doubt.holds} <= {"sender"}

    @invariant()
    def running_again_changes_nothing(self):
        before = contents(self.exam)
        assert not grade(self.exam, [self.inbox]).changes
        assert contents(self.exam) == before


TestGrading = Grading.TestCase
TestGrading.settings = settings(max_examples=15, stateful_step_count=15)
