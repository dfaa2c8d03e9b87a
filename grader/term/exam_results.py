"""What a term needs from one exam's results."""

from collections.abc import Iterable, Sequence

from grader.results import Results, Script
from grader.review.doubts.records import Doubt, Kind
from grader.term.records import GradedExam, Sitting, State, Topics
from problems.exam.key import Key
from problems.sheet import Sheet


def graded_exam(name: str, key: Key, results: Results) -> GradedExam:
    sittings = [
        *(_sitting(script, key.sheets) for script in results.scripts),
        *(Sitting(student, State.MISSING) for student in results.missing),
        *(Sitting(student, State.LEFT) for student in results.left),
    ]
    order = {student.id: index for index, student in enumerate(key.students)}
    order |= {each.owner.id: order[each.student.id] for each in results.scripts if each.owner}
    sittings.sort(key=lambda each: order.get(each.student.id, len(order)))
    has_roster = any(each.student.id in order for each in sittings)
    unowned = dict.fromkeys(each.file for each in results.review if _is_unowned(each))
    return GradedExam(name, key.exam.title, tuple(sittings), has_roster, tuple(unowned))


def _is_unowned(doubt: Doubt) -> bool:
    """Whether the doubt is about work, read or not, whose student is not known."""
    is_nobodys = not (doubt.student or doubt.holds)
    return doubt.kind is Kind.UNPLACED or (doubt.kind is Kind.UNREAD and is_nobodys)


def _sitting(script: Script, sheets: Sequence[Sheet]) -> Sitting:
    if script.held:
        return Sitting(script.person, State.HELD, script.score, script.max, script.timestamps)
    parts = [(each.topic, part) for each in script.variants(sheets) for part in each.parts]
    topics = summed(
        {topic: (mark.points, part.points)}
        for (topic, part), mark in zip(parts, script.marks, strict=True)
        if mark.label not in script.dropped
    )
    return Sitting(script.person, State.MARKED, script.score, script.max, script.timestamps, topics)


def summed(several: Iterable[Topics]) -> Topics:
    """The points earned and asked in each topic, added up."""
    total: Topics = {}
    for topics in several:
        for topic, (earned, asked) in topics.items():
            before = total.get(topic, (0, 0))
            total[topic] = before[0] + earned, before[1] + asked
    return total
