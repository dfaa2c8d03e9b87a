"""What grading one student takes, and what it gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.ledger.collation import Work
from grader.ledger.entries import Binding
from grader.results import Script
from grader.review.decisions.records import Decision
from grader.review.doubts.records import Doubt
from grader.review.scripts.attempts import AnswerKeys
from grader.statistics.right_answers import Right
from problems.sheet import Student


@dataclass(frozen=True)
class Sitting:
    student: Student
    work: Work  # empty where decisions alone enter work that was done on paper
    file: str
    sheet: int  # the index of the sheet that is theirs, if they have no work


@dataclass(frozen=True)
class GradedScript:
    """A script, with what the checks of the whole class need to know about it."""

    script: Script
    doubts: Sequence[Doubt]
    origins: Mapping[str, str]  # by label, the work that its answer is from
    on_paper: frozenset[str]  # the work that points given on paper count from
    points: Mapping[str, float]  # each part's maximum
    in_exam: Mapping[str, str]  # each part's label in the exam's own order
    never_offered: Sequence[str]  # the parts for which no hand-in has even an empty cell or line
    bindings: Mapping[Decision, Binding]  # of the decisions that this run is the first to apply
    applied: frozenset[Decision]
    rights: Sequence[Right]
    keys: Mapping[str, AnswerKeys]  # by label
