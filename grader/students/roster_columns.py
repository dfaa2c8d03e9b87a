"""What each column of a roster holds, by its heading or by its values."""

import re
from collections.abc import Sequence

from grader.files.tables import Row
from grader.students.headings import IDS, NAMES, Role, Roles, letters, roles_of

NAMING_ROLES = {Role.STUDENT, *IDS, Role.EMAIL, *NAMES}  # the columns that say who a student is
DIGIT_OR_AT = re.compile(r"[\d@]")
_SEXES = {"male", "female", "other", "mr", "ms", "mrs", "miss", "herr", "frau"}
_DATE_OR_DECIMAL = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}.*|\d+[.,]\d{1,5}%?")
_PARTICIPANT = re.compile(r"(\D{3,}?)\s?\d+")
_SHORTEST_UNNAMED_ID = 4  # a shorter number under an unknown heading may be a mark


def _values(rows: Sequence[Row], column: int) -> list[str]:
    return [row[column] for row in rows if row[column]]


def roles_by_values(rows: Sequence[Row]) -> Roles:
    """Each column's role in a table with no heading, by what its values look like."""
    roles: list[Role | None] = [None] * max((len(row.cells) for row in rows), default=0)
    names = [Role.FIRST_NAME, Role.LAST_NAME]
    for column in range(len(roles)):
        values = _values(rows, column)
        if not values or (column == 0 and _is_numbered(rows)):
            continue
        if _are_emails(values) and Role.EMAIL not in roles:
            roles[column] = Role.EMAIL
        elif _is_category(values) and len(roles) > 1:
            continue
        elif Role.ID not in roles and (_are_ids(values) or _are_mostly_numbers(values)):
            roles[column] = Role.ID
        elif _are_other_ids(rows, column):
            roles[column] = Role.OTHER_ID
        elif names and any(map(str.isalpha, values[0])):
            is_whole = len(names) > 1 and all(" " in value for value in values)
            roles[column], names = (Role.NAME, []) if is_whole else (names[0], names[1:])
    return roles


def _is_category(values: list[str]) -> bool:
    """Whether the values are sexes, titles or single letters, such as a group's."""
    return all(
        value.lower().rstrip(".") in _SEXES or re.fullmatch(r"[A-Za-z]", value) for value in values
    )


def _are_emails(values: list[str]) -> bool:
    return bool(values) and all("@" in value[1:] for value in values)


def _are_ids(values: list[str]) -> bool:
    """Whether the values are single words, with a digit or in lower case as names are not."""
    return bool(values) and all(
        " " not in value and (value.islower() or DIGIT_OR_AT.search(value)) for value in values
    )


def _are_mostly_numbers(values: list[str]) -> bool:
    """Whether most have three digits running, as IDs do even with a space or one "pending"."""
    return 2 * sum(bool(re.search(r"\d{3}", value)) for value in values) > len(values)


def _are_other_ids(rows: Sequence[Row], column: int) -> bool:
    """Whether a column with no known heading tells the students apart as an ID does."""
    values = _values(rows, column)
    return (
        _are_ids(values)
        and 2 * len(set(values)) > len(rows) >= len(values) == len(set(values))
        and any(map(DIGIT_OR_AT.search, values))
        and not any(len(v) < _SHORTEST_UNNAMED_ID or _DATE_OR_DECIMAL.fullmatch(v) for v in values)
    )


def _counts_rows(rows: Sequence[Row], column: int) -> bool:
    """Whether the column could just number the rows."""
    return {row[column] for row in rows} <= set(map(str, range(len(rows) + 1)))


def _is_numbered(rows: Sequence[Row]) -> bool:
    """Whether the first column numbers the rows, and the next has the IDs."""
    digits = all(any(map(str.isdigit, row[1])) and "@" not in row[1] for row in rows)
    distinct = len({row[1] for row in rows}) == len(rows) > 1
    return _counts_rows(rows, 0) and digits and distinct and _are_ids(_values(rows, 1))


def roles_by_heading(heading: Row, rows: Sequence[Row]) -> Roles:
    """Each column's role, by its heading and then its values. Only `OTHER_ID` is repeated."""
    words = [letters(cell) for cell in heading.cells]
    settled = _known_roles(heading, words, rows)
    has_id = bool({*IDS, Role.PARTICIPANT} & set(settled))
    for column, (role, word) in enumerate(zip(settled, words, strict=True)):
        values = _values(rows, column)
        if role in (None, Role.SHEET, Role.OTHER_ID) and not _counts_rows(rows, column):
            is_likely = column < 2 or word.endswith("id") or role is Role.OTHER_ID
            if is_likely and not has_id and len(set(values)) == len(rows) and _are_ids(values):
                settled[column], has_id = Role.ID, True
            elif Role.EMAIL not in settled and _are_emails(values):
                settled[column] = Role.EMAIL
            elif _are_other_ids(rows, column):
                settled[column] = Role.OTHER_ID
        elif role in IDS and role in settled[:column]:
            settled[column] = Role.OTHER_ID if len(set(values)) == len(values) else None
    return [
        None if r is not Role.OTHER_ID and r in settled[:i] else r for i, r in enumerate(settled)
    ]


def _known_roles(heading: Row, words: Sequence[str], rows: Sequence[Row]) -> list[Role | None]:
    """The roles that the headings give, as the LMS that wrote the table means them."""
    roles = roles_of(heading.cells)
    if (maximum := moodle_maximum_column(rows)) is not None:
        roles[0] = Role.PARTICIPANT
        if maximum > 3 and roles[1] is None and not set(NAMES) & set(roles):  # else anonymous
            roles[1] = Role.NAME
    swaps: dict[Role | None, Role] = {}
    if any(letters(row[0]) == "pointspossible" for row in rows[:2]):  # Canvas
        swaps[Role.ID] = Role.CANVAS_ID
    elif Role.USERNAME in roles and {"lastaccess", "availability"} & set(words):  # Blackboard
        swaps[Role.ID] = Role.ID_NUMBER
    if Role.STUDENT in roles:
        named = set(IDS) & set(roles) or not _are_ids(_values(rows, roles.index(Role.STUDENT)))
        swaps[Role.STUDENT] = Role.NAME if named and not set(NAMES) & set(roles) else Role.ID
    roles = [swaps.get(role, role) for role in roles]
    if roles.count(Role.ID) > 1 and _counts_rows(rows, roles.index(Role.ID)):
        roles[roles.index(Role.ID)] = None
    return roles


def moodle_maximum_column(rows: Sequence[Row]) -> int | None:
    """The column "Maximum Grade", if this is a grading worksheet of Moodle's in any language.

    Such a table starts with "Participant 5", and has the maximum, a yes or no, and then dates.
    """
    found = [_PARTICIPANT.fullmatch(row[0]) for row in rows]
    if not rows or not all(found) or len({match[1] for match in found if match}) > 1:
        return None
    for column in range(3, len(rows[0].cells) - 2):
        maxima, next_cells = {row[column] for row in rows}, _values(rows, column + 1)
        is_one_number = len(maxima) == 1 and re.fullmatch(r"\d+[.,]\d\d", rows[0][column])
        if is_one_number and not any(map(DIGIT_OR_AT.search, next_cells)):
            return column
    return None
