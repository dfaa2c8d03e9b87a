"""Where in an LMS each student's feedback and grade may go.

A file's sender is not always its student, since an instructor can place work with somebody else.
Moodle numbers the participants of each assignment anew, so a roster may have another's numbers.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from grader.answers.submission import Sender, System
from grader.results import Script
from grader.students.headings import Role, letters
from grader.students.identifiers import name_words, participant_number
from problems.sheet import Student


@dataclass(frozen=True)
class Participants:
    """The participant numbers under which Moodle takes feedback and grades."""

    numbers: Mapping[str, str]  # by student ID; none where the roster's cannot be trusted
    differing: Mapping[str, str]  # the download's number, where it is not the roster's


def listed_participants(students: Iterable[Student]) -> dict[str, str]:
    """The roster's numbers, by student ID. One that two students have identifies neither."""
    return _unshared({student.id: participant_number(student) for student in students})


def participants(students: Sequence[Student], scripts: Sequence[Script]) -> Participants:
    """The roster's numbers, if most hand-ins bear them out. With none there, the download's."""
    listed = listed_participants(students)
    sent = {who: each.id for who, each in own_senders(students, scripts, "moodle").items()}
    if not listed:
        return Participants(sent, {})
    differing = {who: number for who, number in sent.items() if listed.get(who, number) != number}
    if differing and 2 * len(differing) >= len(sent):
        return Participants({}, differing)
    return Participants(_unshared(sent | listed), differing)


def own_senders(
    students: Sequence[Student], scripts: Sequence[Script], system: System
) -> dict[str, Sender]:
    """For each script, by student ID, its latest sender who is that student and nobody else."""
    spellings = {_spelling(student.name) for student in students if student.name}
    own = {
        script.student.id: sender
        for script in scripts
        for sender in script.senders
        if sender.system == system and _is_student(sender, script.student, spellings)
    }
    claimants = defaultdict(list)
    for who, sender in own.items():
        claimants[sender.id].append(who)
    return {who: sender for who, sender in own.items() if len(claimants[sender.id]) == 1}


def _is_student(sender: Sender, student: Student, spellings: set[str]) -> bool:
    """Whether the sender is the student: by Canvas ID, whole name, or else a word of the name."""
    if sender.system == "canvas" and (known := student.details.get(Role.CANVAS_ID)):
        return sender.id == known
    if not (sender.name and student.name):
        return True
    if (spelling := _spelling(sender.name)) in spellings:
        return spelling == _spelling(student.name)
    return any(word in letters(sender.name) for word in name_words(student.name))


def _spelling(name: str) -> str:
    """The name's letters, sorted: equal for "Ann Lee", "Lee, Ann" and Canvas's "leeann"."""
    return "".join(sorted(letters(name)))


def _unshared(numbers: Mapping[str, str]) -> dict[str, str]:
    holders = Counter(numbers.values())
    return {who: number for who, number in numbers.items() if number and holders[number] == 1}
