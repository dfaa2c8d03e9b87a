"""Whose a submission is, once its sender is weighed against what it claims.

One sender's work can change only that sender's mark, and two senders are never one student.
"""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from grader.answers.submission import Clue, Sender, Submission, System, first_few, quoted
from grader.students.headings import Role, letters
from grader.students.identifiers import name_words
from grader.students.matching import Match, Unplaced, identify
from grader.students.register import Register

Id = TypeVar("Id")

_ROLES: dict[System, Role] = {
    "moodle": Role.PARTICIPANT,
    "canvas": Role.CANVAS_ID,
    "blackboard": Role.USERNAME,
    "form": Role.EMAIL,
}


def owner(
    submission: Submission, file_clues: Sequence[Clue], register: Register
) -> Match | Unplaced:
    """The submission's student: its sender if the roster has them, or else whom it claims."""
    sender, quiz = submission.sender, submission.quiz
    claims = (*submission.clues, *file_clues)
    if sender is None:
        return identify(claims, quiz, register)
    if not register.ids:  # lettered versions, with no roster
        return identify((*claims, *_clues(sender)), quiz, register)
    fitting = _students(sender, register)
    if len(fitting) != 1:
        # Microsoft Forms records the account's name beside its email.
        name = sender.name or dict(claims).get(Role.NAME, "") * (sender.system == "form")
        likely = fitting or register.closest_names(name or sender.id.partition("@")[0])
        return _from_unknown(identify(claims, quiz, register), sender, fitting, likely, register)
    (index,) = fitting
    student = register.entries[index].student
    match = identify(((Role.ID, student.id), *claims), quiz, register)
    if isinstance(match, Match):
        return replace(match, is_sender=True)
    if match.is_other_exam or register.versions:
        return replace(match, candidates=(student.id,), sender=student.id)
    others = first_few([each for each in match.candidates if each != student.id])
    dispute = f"{_described(sender)} sent it, but it says that it is the work of {others}."
    return Match(student, None if quiz else index, is_sender=True, dispute=dispute)


def _clues(sender: Sender) -> list[Clue]:
    name = [(Role.NAME, sender.name)] if sender.name else []
    return [*name, (_ROLES[sender.system], sender.id)] if sender.system in _ROLES else name


def _students(sender: Sender, register: Register) -> set[int]:
    """The students whom the sender's ID fits or, failing that, their name."""
    named = register.fitting(Role.NAME, sender.name)
    role = _ROLES.get(sender.system)
    found = register.fitting(role, sender.id) if role else set()
    if sender.system == "form":
        return found or register.with_id_inside(sender.id)
    if sender.system == "moodle":  # each assignment numbers its participants anew
        found = found & named if named else {i for i in found if not _mismatch(sender, i, register)}
    return found or named


def _from_unknown(
    match: Match | Unplaced, sender: Sender, fitting: set[int], likely: set[int], register: Register
) -> Match | Unplaced:
    """Weigh a claim whose sender fits no student, or several. `likely` are the nearest names."""
    suspects = register.student_ids(likely)
    if isinstance(match, Unplaced):
        reason = f"{match.reason} {_described(sender)} sent it."
        is_rival = len(suspects) == 1 < len(match.candidates) and suspects[0] in match.candidates
        candidates, who = match.candidates or suspects, suspects[0] if is_rival else ""
        return replace(match, reason=reason, candidates=candidates, sender=who)
    index = register.ids.get(match.student.id)
    if index is None or index in fitting:
        return match
    known_id = match.student.details.get(_ROLES.get(sender.system, ""))
    has_other_id = sender.system in ("canvas", "blackboard") and known_id
    match = replace(match, suspects=tuple(each for each in suspects if each != match.student.id))
    if fitting or has_other_id or _mismatch(sender, index, register):
        return replace(match, dispute=f"{_described(sender)} sent it, who may not be this student.")
    return match


def _mismatch(sender: Sender, index: int, register: Register) -> bool:
    """Whether the sender's name shares no word with this student's, or more with another's."""
    name = register.entries[index].student.name
    if not (name and sender.name):
        return False
    if sender.system == "canvas":  # it runs the words together
        return not any(word in letters(sender.name) for word in name_words(name))
    return index not in register.closest_names(sender.name)


def _described(sender: Sender) -> str:
    if sender.system == "moodle":
        return f"{quoted(sender.name)} (participant {sender.id})".removeprefix("'' ")
    return quoted(sender.name or sender.id)


def disputes(matches: Mapping[Id, tuple[Sender, Match]], placed: Container[Id]) -> dict[Id, str]:
    """Why each match is disputed, where one sender claims two students or two senders claim one.

    Work that a decision `placed` is beyond dispute, but still stands against another sender's.
    """
    claims = {key: each for key, each in matches.items() if key not in placed}
    claimed: dict[tuple[str, str], set[str]] = defaultdict(set)
    for sender, match in claims.values():
        claimed[sender.system, sender.id].add(match.student.id)
    several = {sender: first_few(sorted(ids)) for sender, ids in claimed.items() if len(ids) > 1}
    found = {
        key: f"{_described(sender)} sent work as {students}."
        for key, (sender, match) in claims.items()
        if (students := several.get((sender.system, sender.id))) and not match.is_sender
    }
    # A sender whom the roster names can be disputed only by another whom it names.
    rivals: dict[tuple[str, str, bool], dict[str, Sender]] = defaultdict(dict)
    for key, (sender, match) in matches.items():
        for is_known in {False, match.is_sender} if key not in found and not match.dispute else ():
            rivals[match.student.id, sender.system, is_known][sender.id] = sender
    for key, (sender, match) in claims.items():
        senders = rivals[match.student.id, sender.system, match.is_sender].values()
        if key not in found and (other := next((s for s in senders if s.id != sender.id), None)):
            also = _described(other)
            found[key] = f"{_described(sender)} sent it, and {also} sent work as the same student."
    return found
