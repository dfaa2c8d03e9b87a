"""The questions that one student had: a sheet, or the variants that an LMS drew for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from grader.answers.variant_codes import VARIANT_CODE
from grader.results import Asked
from problems.sheet import Part, Sheet, Variant


@dataclass(frozen=True)
class Paper:
    variants: Sequence[Variant]
    labels: Mapping[str, str]  # each part's label, by what an answer file may call it
    name: str  # the sheet's code, or a quiz's variant codes
    sheet: int | None = None  # its index in the key
    asked: tuple[Asked, ...] = ()
    owner: str = ""  # the sheet's student, or its version's letter

    @cached_property
    def parts(self) -> dict[str, Part]:
        return {part.label: part for variant in self.variants for part in variant.parts}

    @cached_property
    def exam_labels(self) -> dict[str, str]:
        """Each part's label in the exam's own order, by its label here."""
        return {part.label: exam_label(v, part) for v in self.variants for part in v.parts}

    @cached_property
    def own_labels(self) -> dict[str, str]:
        """Each part's label here, by its label in the exam's own order."""
        return {in_exam: own for own, in_exam in self.exam_labels.items()}


def sheet_paper(sheet: Sheet, index: int) -> Paper:
    """The sheet as a paper. A problem with one part can be answered by its number alone."""
    sole = {str(v.number): v.parts[0].label for v in sheet.problems if len(v.parts) == 1}
    labels = sole | {part.label: part.label for part in sheet.parts()}
    return Paper(sheet.problems, labels, sheet.code, index, owner=sheet.student.id)


def quiz_paper(quiz: Sequence[str], sheets: Sequence[Sheet], codes: Mapping[str, int]) -> Paper:
    """A quiz's variants as a paper, numbered in the exam's order, without any the key lacks."""
    asked, variants, labels = [], [], dict[str, str]()
    for found in filter(None, map(VARIANT_CODE.match, dict.fromkeys(quiz))):
        code, number, letters = found[1], int(found[2]), found[3]
        problems = sheets[codes[code]].problems if code in codes else ()
        if not 0 < number <= len(problems):
            continue
        question = Asked(codes[code], number - 1, problems[number - 1].slot + 1, letters)
        while f"{question.number}{letters[:1] or 'a'}" in labels.values():  # a problem drawn twice
            question = replace(question, number=question.number + len(problems))
        variant = question.of(problems[number - 1])
        if variant.parts:
            asked.append(question)
            variants.append(variant)
            labels |= {f"{code}-{number}{part.letter}": part.label for part in variant.parts}
    return Paper(variants, labels, " ".join(quiz), None, tuple(asked))


def exam_label(variant: Variant, part: Part) -> str:
    """The part's label in the exam's own order, which a shuffled sheet does not follow."""
    return f"{variant.slot + 1}{part.letter}"


def exam_labels(variants: Sequence[Variant]) -> list[str]:
    return [exam_label(variant, part) for variant in variants for part in variant.parts]
