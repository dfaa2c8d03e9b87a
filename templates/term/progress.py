"""The share of the points earned in each topic: by exam for the class, and by student."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.term.exam_results import summed
from grader.term.records import Term, Topics

Percents = tuple[float | None, ...]  # for each topic; None where nothing of it was marked


@dataclass(frozen=True)
class Progress:
    topics: tuple[str, ...]  # the class's weakest first
    overall: Percents
    by_exam: tuple[Percents, ...]
    by_student: tuple[Percents, ...]


def progress_by_topic(term: Term) -> Progress:
    """The class's points by topic and exam, from marked work and before any late penalty."""
    exams = [summed(each.topics[i] for each in term.students) for i in range(len(term.exams))]
    whole = {topic: pair for topic, pair in summed(exams).items() if pair[1]}
    topics = tuple(sorted(whole, key=lambda topic: (whole[topic][0] / whole[topic][1], topic)))
    students = (summed(each.topics) for each in term.students)
    (overall,) = _percents([whole], topics)
    return Progress(topics, overall, _percents(exams, topics), _percents(students, topics))


def _percents(rows: Iterable[Topics], topics: Sequence[str]) -> tuple[Percents, ...]:
    pairs = ([row.get(topic, (0, 0)) for topic in topics] for row in rows)
    return tuple(tuple(100 * got / asked if asked else None for got, asked in row) for row in pairs)
