"""Each hand-in with the marks that it gave, for the checks that compare hand-ins."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.marking.marks import Mark
from grader.review.scripts.graded_script import GradedScript
from grader.students.filing import Filed, Filing
from problems.sheet import Verdict


@dataclass(frozen=True, eq=False)
class Contribution:
    """A hand-in, and the marks of those of its answers that count."""

    filed: Filed
    marks: Sequence[Mark]
    graded: GradedScript  # the script that those marks are part of
    all_work: Sequence[Filed]  # all of the student's hand-ins

    @property
    def student(self) -> str:
        return self.filed.match.student.id

    @cached_property
    def correct(self) -> int:
        """How many of its answers are correct."""
        return sum(mark.verdict is Verdict.CORRECT for mark in self.marks)


def contributions(graded: Sequence[GradedScript], filing: Filing) -> list[Contribution]:
    """Every hand-in from which an answer, or points given on paper, count."""
    found = []
    for each in graded:
        work = filing.by_student.get(each.script.student.id, ())
        filed = {own.work: own for own in work}
        marks: dict[str, list[Mark]] = {name: [] for name in sorted(each.on_paper)}
        for mark in each.script.marks:
            if mark.label in each.origins:
                marks.setdefault(each.origins[mark.label], []).append(mark)
        found += [Contribution(filed[name], own, each, work) for name, own in marks.items()]
    return found
