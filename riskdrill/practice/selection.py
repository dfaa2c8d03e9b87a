"""The problems and lessons that a student has asked to practise."""

from collections.abc import Sequence
from pathlib import Path

from problems.catalogue import NAMES, slot_for, with_written
from problems.course import Course, arrange, header_of, lesson_slots, lessons
from problems.errors import UserError, suggestion


def chosen_course(
    problems: Sequence[str] = (),
    topic: str | None = None,
    own_lessons: Sequence[Path] = (),
    *,
    written: bool = False,
) -> Course:
    """Every lesson and problem; or, given `problems` or a `topic`, just those with no lessons.

    `written` adds the built-in problems' written parts.
    """
    taught = lessons(own_lessons)
    slots = [*map(slot_for, problems or NAMES)]
    if own_lessons and not problems:
        slots += [slot for lesson in taught for slot in lesson_slots(lesson)]
    course = arrange(dict.fromkeys(with_written(slot, written) for slot in slots), taught)
    if topic is None:
        return arrange(course.slots, []) if problems else course
    topics = {slot: header_of(slot).topic for slot in course.slots}
    wanted = [slot for slot in topics if topics[slot].casefold() == topic.strip().casefold()]
    if not wanted:
        raise UserError(f"There is no topic '{topic}'. {suggestion(topic, set(topics.values()))}")
    return arrange(wanted, [])


def refuse_faulty(course: Course, *, own_lessons: bool) -> None:
    """Raise any fault in an instructor's own files now, and not in the middle of a session."""
    for path in (slot.path for slot in course.slots if slot.path):
        from riskdrill.previewing import draw

        draw(path, "", "number")
    for unit in course.units if own_lessons else ():
        from templates.markup.lessons import checked_text

        checked_text(unit.lesson)
