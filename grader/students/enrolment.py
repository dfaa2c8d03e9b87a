"""Finding a student again: in another class list, or as the instructor names them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import count

from msgspec.structs import replace

from grader.answers.submission import first_few, quoted
from grader.students.headings import Role
from grader.students.identifiers import identifiers, name_words, own_id, participant_number
from grader.students.versions import assigned_versions
from problems.errors import UserError
from problems.exam.codes import normal_code
from problems.exam.key import Key
from problems.sheet import Student


def find_student(students: Sequence[Student], text: str) -> int:
    """The index of the one student with this ID, or else with this email, other ID or name."""
    said, words = text.strip().casefold(), name_words(text)
    fits = (
        [i for i, each in enumerate(students) if each.id == text]
        or [i for i, each in enumerate(students) if said in map(str.casefold, identifiers(each))]
        or [i for i, each in enumerate(students) if words and words == name_words(each.name)]
    )
    if len(ids := dict.fromkeys(students[index].id for index in fits)) > 1:
        raise UserError(f"{quoted(text)} could be {first_few([*ids])}. Give one of those IDs.")
    if not fits:
        close = get_close_matches(text, {each.id for each in students}, n=1)
        advice = f"Did you mean '{close[0]}'?" if close else "Give an ID as the roster has it."
        raise UserError(f"Nobody has the ID {quoted(text)}. {advice}")
    return fits[-1]


def find_sheet(key: Key, text: str) -> int:
    """The index of the sheet with this code, or else of this student's latest sheet or version."""
    owners = [entry.student for entry in key.entries]
    if coded := [i for i, entry in enumerate(key.entries) if entry.code == normal_code(text)]:
        return coded[0]
    if (index := find_student([*owners, *key.roster], text)) < len(owners):
        return index
    return find_student(owners, assigned_versions(key)[key.roster[index - len(owners)].id])


def pair_up(known: Sequence[Student], listed: Sequence[Student]) -> dict[int, int]:
    """Map the index of each listed student who is certainly a known one to their known index.

    A pair has the same ID. Failing that, the two share an identifier with each other and nobody
    else, or a whole name where one of them has nothing more. Names must not contradict each other.
    """
    by_id = {student.id: index for index, student in enumerate(known)}
    pairs = {
        index: by_id[student.id]
        for index, student in enumerate(listed)
        if student.id in by_id and may_be_one(known[by_id[student.id]], student)
    }
    taken, owners = set(pairs.values()), defaultdict(list)
    for index, student in enumerate(known):
        for key in _keys(student) if index not in taken else ():
            owners[key].append(index)
    fits = {
        index: {
            i for key in _keys(student) for i in owners[key] if _is_enough(key, known[i], student)
        }
        for index, student in enumerate(listed)
        if index not in pairs
    }
    claims = Counter(each for fit in fits.values() for each in fit)
    return pairs | {i: min(fit) for i, fit in fits.items() if len(fit) == 1 == claims[min(fit)]}


def may_be_one(one: Student, other: Student) -> bool:
    """Whether they share an email or a word of their names, or one has no name."""
    ours, theirs = name_words(one.name), name_words(other.name)
    is_same_email = bool(one.email) and one.email.casefold() == other.email.casefold()
    return is_same_email or not (ours and theirs) or bool(ours & theirs)


def _keys(student: Student) -> set[str | frozenset[str]]:
    """All that another list may know the student by: each identifier, and their name's words."""
    words = name_words(student.name)
    return {*map(str.casefold, identifiers(student)), *([words] if words else [])}


def _is_enough(key: str | frozenset[str], one: Student, other: Student) -> bool:
    """Whether sharing this key makes them one student. A name does only where there is no ID."""
    if isinstance(key, str):
        return may_be_one(one, other)
    return any(identifiers(each) == [each.name] for each in (one, other))


def merged(known: Student, listed: Student) -> Student:
    """The known student, under the same ID and name, with all that the list adds."""
    student = replace(
        known, email=listed.email or known.email, details=known.details | listed.details
    )
    details = dict(student.details)
    if own_id(listed) not in ("", known.id):
        details[Role.ID_NUMBER.value] = listed.id  # which the gradebooks then use
    kept = identifiers(replace(student, details=details))
    spare = (key for number in count(1) if (key := f"{Role.OTHER_ID} {number}") not in details)
    for former in identifiers(known):  # work that was handed in under it stays theirs
        if former not in kept:
            details[next(spare)] = former
    return replace(student, details=details)


def recognised(known: Sequence[Student], listed: Sequence[Student]) -> list[Student]:
    """The listed students, with each one who is already known under their known ID."""
    pairs = _no_longer_anonymous(known, listed) | pair_up(known, listed)
    by_id = {student.id: student for student in known}
    return [
        merged(known[pairs[index]], student) if index in pairs else by_id.get(student.id, student)
        for index, student in enumerate(listed)
    ]


def _no_longer_anonymous(known: Sequence[Student], listed: Sequence[Student]) -> dict[int, int]:
    """As `pair_up`, for those known by a participant number alone, once Moodle reveals names."""
    anonymous = {
        participant_number(student): index
        for index, student in enumerate(known)
        if student.id == student.details.get(Role.PARTICIPANT)
    }
    numbers = enumerate(map(participant_number, listed))
    return {index: anonymous[number] for index, number in numbers if number in anonymous}


def roster_changes(
    known: Sequence[Student], listed: Sequence[Student], given: Sequence[Student]
) -> Iterator[str]:
    """Notes on the students whom the roster now gives another ID or name.

    `listed` is `given`, with each known student under the ID and name that the key has.
    """
    pairs = list(zip(listed, given, strict=True))
    if moved := [f"{new.id} is {old.id}" for old, new in pairs if old.id != new.id]:
        yield f"These students keep their sheets, and either ID names them: {first_few(moved)}."
    renamed = [(old, new) for old, new in pairs if new.name not in ("", old.name)]
    if same := [old.id for old, new in renamed if may_be_one(old, new)]:
        yield f"The roster has a new name for {first_few(same)}, but existing sheets never change."
    if others := [f"{o.id}, {n.name} for {o.name}" for o, n in renamed if not may_be_one(o, n)]:
        yield (
            f"The roster has a new name for {first_few(others)}. If that is another student, they "
            "have no sheet yet: give them an ID of their own, and run this again."
        )
    staying = {student.id for student in listed}
    gone = {name_words(each.name): each for each in known if each.name and each.id not in staying}
    ids = {student.id for student in known}
    for student in listed:
        if student.id not in ids and (namesake := gone.get(name_words(student.name))):
            yield (
                f"{student.id} got a new sheet, though {namesake.id} has the same name. If they "
                f"are one student, hand out only the sheet of {namesake.id}, and grade by its code."
            )
