"""The class under one set of decisions, arranged for the screen's pages."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from grader.ledger.entries import digest
from grader.ledger.papers import exam_label
from grader.marking.marks import Mark
from grader.pipeline import Grading
from grader.results import Results, Script
from grader.review.decisions.named_sheets import owners, with_owner
from grader.review.decisions.records import Decision, Decisions, fingerprint_of
from grader.review.doubts.records import Doubt, Kind
from grader.review.scripts.graded_script import GradedScript
from grader.review.scripts.script_grader import ScriptGrader
from grader.review.scripts.sittings import Sitting, empty_sitting
from grader.students.headings import label_order
from problems.sheet import Part, RubricPart, Student, Variant, Verdict


@dataclass(frozen=True, eq=False)
class Answer:
    """One student's answer to one part."""

    alias: str  # stands for the student in addresses and forms, where names are hidden
    graded: GradedScript
    variant: Variant
    part: Part
    mark: Mark
    decisions: Sequence[Decision]  # the student's own on this part, with those that have lapsed

    @property
    def student(self) -> Student:
        return self.graded.script.student

    @property
    def exam_label(self) -> str:
        return exam_label(self.variant, self.part)

    @property
    def page(self) -> str | None:
        """The ID of the scanned page that has the answer, if it was scanned."""
        return self.graded.script.boxes.get(self.mark.label)

    @property
    def is_dropped(self) -> bool:
        return self.mark.label in self.graded.script.dropped

    @property
    def is_waiting(self) -> bool:
        """Whether a person must still mark it, or choose between two markers."""
        return self.mark.verdict is Verdict.PENDING or self.conflict is not None

    @cached_property
    def conflict(self) -> Doubt | None:
        own = (each for each in self.graded.doubts if each.label == self.mark.label)
        return next((each for each in own if each.kind is Kind.CONFLICT), None)

    def fingerprint(self, verb: str) -> str:
        """What a decision with that verb knows this answer by."""
        return fingerprint_of(self.graded.keys[self.mark.label].of(verb))


@dataclass(frozen=True)
class _CachedScript:
    """A student's marks, which stay valid while `ScriptGrader.inputs` gives the same for them."""

    inputs: object
    graded: GradedScript
    answers: Mapping[str, Answer]  # by label

    @cached_property
    def given(self) -> list[tuple[str, Answer]]:
        """The answers that count and are not blank, with their exam labels."""
        counting = (each for each in self.answers.values() if not each.is_dropped)
        return [(a.exam_label, a) for a in counting if a.mark.typed or a.is_waiting]


def decision_id(decision: Decision) -> str:
    """What stands for the decision in a form, where its text would name the student."""
    return digest(decision.text)


def decision_ids(decisions: Iterable[Decision]) -> str:
    """The value of a form's field that lists these decisions."""
    return " ".join(map(decision_id, decisions))


@cache
def _alias(seed: str, student: str) -> str:
    return digest(seed, student)[:12]


class Snapshot:
    """The marked class. Only students whose inputs differ from `earlier`'s are marked again."""

    def __init__(self, grading: Grading, decisions: Decisions, earlier: "Snapshot | None") -> None:
        self.grading, self.key, self.decisions = grading, grading.key, decisions
        self._cache: dict[str, _CachedScript] = dict(earlier._cache) if earlier else {}
        self.marked = grading.marked(decisions, self._grade_scripts)

    def _grade_scripts(
        self, script_grader: ScriptGrader, sittings: Sequence[Sitting]
    ) -> Iterator[GradedScript]:
        return (self._script(script_grader, each).graded for each in sittings)

    def _script(self, script_grader: ScriptGrader, sitting: Sitting) -> _CachedScript:
        student, inputs = sitting.student.id, script_grader.inputs(sitting)
        if student not in self._cache or self._cache[student].inputs != inputs:
            graded = script_grader.grade_script(sitting)
            answers = self._answers(graded, script_grader.decisions.on_answers(student))
            self._cache[student] = _CachedScript(inputs, graded, {a.mark.label: a for a in answers})
        return self._cache[student]

    def _answers(self, graded: GradedScript, own: Sequence[Decision]) -> Iterator[Answer]:
        script = graded.script
        alias = self.alias(script.student.id)
        parts = ((v, part) for v in script.variants(self.key.sheets) for part in v.parts)
        for (variant, part), mark in zip(parts, script.marks, strict=True):
            in_exam = exam_label(variant, part)
            about = [d for d in own if d.part == (in_exam if d.in_exam else part.label)]
            yield Answer(alias, graded, variant, part, mark, about)

    def alias(self, student: str) -> str:
        """A code for the student, the same in every copy of the folder, that gives no name away."""
        return _alias(self.key.seed, student)

    @cached_property
    def results(self) -> Results:
        return self.grading.reviewed(self.marked)[0]

    @cached_property
    def scripts(self) -> dict[str, Script]:
        return {script.student.id: script for script in self.results.scripts}

    @cached_property
    def students(self) -> dict[str, Student]:
        """Everybody on the roster or with work, by ID."""
        named = owners(self.marked.decisions, self.grading.register)
        scripts = (each.script for each in self.marked.graded)
        graded = (with_owner(each, named.get(each.student.id)).student for each in scripts)
        return {each.id: each for each in (*self.key.students, *graded)}

    def search(self, text: str) -> list[Student]:
        """The students who have every word of the text in their name, ID or email."""
        words = text.casefold().split()
        return [
            each
            for each in self.students.values()
            if all(word in f"{each.name} {each.id} {each.email}".casefold() for word in words)
        ]

    @cached_property
    def by_alias(self) -> dict[str, Student]:
        return {self.alias(student): each for student, each in self.students.items()}

    @cached_property
    def _with_work(self) -> dict[str, _CachedScript]:
        students = (each.script.student.id for each in self.marked.graded)
        return {student: self._cache[student] for student in students}

    def answers_of(self, student: str) -> Mapping[str, Answer]:
        """A student's answers by label: all blank if nothing came, or none if no sheet is known."""
        register = self.grading.register
        if student in self._with_work:
            return self._with_work[student].answers
        decisions = self.marked.decisions
        if student not in register.ids or (
            register.versions and not decisions.about("sat", student)
        ):
            return {}
        return self._script(
            self.marked.script_grader, empty_sitting(student, decisions, register)
        ).answers

    @cached_property
    def parts(self) -> dict[str, tuple[Variant, Part]]:
        """The exam's parts in its own order, as one sheet has them."""
        found = {exam_label(v, p): (v, p) for v in self.key.sheets[0].problems for p in v.parts}
        return {label: found[label] for label in sorted(found, key=label_order)}

    @cached_property
    def written_labels(self) -> list[str]:
        return [label for label, (_, part) in self.parts.items() if isinstance(part, RubricPart)]

    @cached_property
    def automatic_labels(self) -> list[str]:
        return [label for label in self.parts if label not in self.written_labels]

    @cached_property
    def by_part(self) -> Mapping[str, Sequence[Answer]]:
        """The answers that count and are not blank, by exam label, in order of alias."""
        found: dict[str, list[Answer]] = {label: [] for label in self.parts}
        for student in sorted(self._with_work, key=self.alias):
            for label, each in self._with_work[student].given:
                found.setdefault(label, []).append(each)
        return found
