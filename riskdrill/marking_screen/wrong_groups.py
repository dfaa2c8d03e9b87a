"""Grouping the wrong answers to one part, so that each group is settled once."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from grader.marking.marks import RIGHT
from problems.sheet import ChoicePart, NumberPart, Verdict
from riskdrill.marking_screen.snapshot import Answer


def wrong_groups(answers: Iterable[Answer]) -> list[list[Answer]]:
    """The groups, largest first. An answer to which a marker gave points stays listed."""
    groups: dict[Hashable, list[Answer]] = defaultdict(list)
    for each in answers:
        mark = each.mark
        is_marked = any(decision.verb == "mark" for decision in each.decisions)
        if is_marked or mark.verdict not in (*RIGHT, Verdict.PENDING, Verdict.BLANK):
            groups[_group_key(each), mark.points, mark.reason].append(each)
    return sorted(groups.values(), key=lambda group: -len(group))


def chosen_texts(answer: Answer) -> list[str]:
    """The texts of the choices that were made, whose letters differ from sheet to sheet."""
    choices = answer.part.choices if isinstance(answer.part, ChoicePart) else ()
    return [each.text for each in choices if each.letter in answer.mark.read_as.split(", ")]


def _group_key(answer: Answer) -> Hashable:
    """What a group shares: one answer to one question, or one named mistake with any numbers."""
    part, mark = answer.part, answer.mark
    if isinstance(part, ChoicePart) and (texts := chosen_texts(answer)):
        right = frozenset(each.text for each in part.choices if each.right)
        is_named = mark.mistake and not part.several
        return mark.mistake if is_named else (part.ask, right, frozenset(texts))
    if mark.mistake:
        return mark.mistake
    if answer.page and mark.value is None:  # handwriting that has no text to compare
        return answer.alias
    if isinstance(part, NumberPart) and mark.value is not None:
        return answer.variant.numbers, mark.value
    return answer.variant.numbers, "".join(mark.typed.split())
