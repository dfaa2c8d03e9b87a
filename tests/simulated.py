"""Classes of made-up students, who answer a real exam and are marked by the real grader."""

from random import Random

from grader.marking.variant_marks import mark_variant
from grader.results import Script
from problems.drawing import fresh_variants
from problems.sheet import ChoicePart, NumberPart


def right_answers(variant):
    return {part.name: right_answer(part) for part in variant.parts}


def right_answer(part):
    return f"{part.answer:.{part.places}f}" if isinstance(part, NumberPart) else part.answer


def honest_answers(variant, exam, ability, rng):
    """Named mistakes, slips, gaps, and now and then a misread question.

    A misread question is the hard case, since it gives another variant's answers exactly.
    """
    if rng.random() < 0.05:
        slot = exam.slots[variant.slot]
        return right_answers(next(fresh_variants(slot, str(rng.random()), style=exam.style)))
    return {
        part.name: right_answer(part) if rng.random() < ability else _wrong_answer(part, rng)
        for part in variant.parts
    }


def _wrong_answer(part, rng):
    if isinstance(part, ChoicePart):
        return rng.choice([choice.letter for choice in part.choices if not choice.right])
    kind = rng.random()
    if not isinstance(part, NumberPart) or kind < 0.1:
        return ""
    if part.mistakes and kind < 0.7:
        return f"{rng.choice(part.mistakes).value:.{part.places}f}"
    return f"{part.answer * rng.uniform(0.8, 1.2):.{rng.choice([1, part.places])}f}"


def script(key, index, answer, student=None):
    """`answer(variant)` gives what was typed for each part's name."""
    sheet = key.sheets[index]
    marks = []
    for variant in sheet.problems:
        typed = answer(variant)
        by_label = {part.label: typed.get(part.name, "") for part in variant.parts}
        marks += mark_variant(variant, by_label, key.exam.credits)
    score = sum(mark.points for mark in marks)
    file = student.id if student else sheet.file
    return Script(student or sheet.student, index, file, tuple(marks), score, sheet.points)


def honest_script(key, index, rng, student=None):
    ability = rng.betavariate(4, 2)
    return script(key, index, lambda v: honest_answers(v, key.exam, ability, rng), student)


def honest_class(key, seed=1):
    rng = Random(seed)
    return [honest_script(key, index, rng) for index in range(len(key.sheets))]


def copied_script(key, index, source, slots=None, student=None):
    """The source sheet's right answers in these slots, or all, and the student's own elsewhere."""
    theirs = {variant.slot: variant for variant in key.sheets[source].problems}

    def answer(variant):
        return right_answers(
            theirs[variant.slot] if not slots or variant.slot in slots else variant
        )

    return script(key, index, answer, student)
