"""What a column's heading, or the start of a line, stands for."""

import re
import unicodedata
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache


class Role(StrEnum):
    """What a column holds. The values are also the keys of `Student.details`."""

    STUDENT = "student"  # an ID, an email or a name
    ID = "id"
    ID_NUMBER = "id number"  # the institution's, where an LMS tells it from its own
    USERNAME = "username"
    CANVAS_ID = "canvas id"
    OTHER_ID = "other id"  # a further column that tells students apart; its keys are numbered
    PARTICIPANT = "participant"  # Moodle's number for a student within one assignment
    EMAIL = "email"
    NAME = "name"
    FIRST_NAME = "first name"
    LAST_NAME = "last name"
    SECTION = "section"
    SHEET = "sheet"
    PROBLEM = "problem"
    PART = "part"
    ANSWER = "answer"
    TIME = "time"
    FILE = "file"  # no column: the name of the file or its folder, which may be anything
    OTHER = "other"  # what exports add, and is known to hold no answer


Roles = Sequence[Role | None]  # of a table's columns

IDS = (Role.ID, Role.ID_NUMBER, Role.USERNAME, Role.CANVAS_ID)
NAMES = (Role.NAME, Role.FIRST_NAME, Role.LAST_NAME)
IDENTITY = (Role.STUDENT, *IDS, Role.OTHER_ID, Role.EMAIL, *NAMES, Role.SHEET)

_WHO = "(student|pupil|learner|candidate|user|person|participant|university|school|campus)s?"
_NUMBER = "(id|identifier|number|num|no|nr|code)"
# Matched against a heading's letters alone, in this order.
_HEADINGS = {
    Role.SHEET: "(work|answer|exam|test)?(sheet|version)(code|id|letter)?|code|variant|form",
    Role.ID_NUMBER: "idnumber|sis(user)?id|orgdefinedid",
    Role.USERNAME: "username|(sis)?login(id|name)?|user|netid|benutzername|anmeldename",
    Role.ID: (
        f"({_WHO}|roll|reg|registration|enroll?ment|matric|matriculation|exam){_NUMBER}{{1,2}}"
        f"|[spu]?id{_NUMBER}?|identifier|uin|matr(ikel)?(nummer|nr)|matric(ul[ae]|ola)?"
        "|idnummer|studentnummer|identifiant|n(o|umero)?d?(etudiant|identification)|dni"
    ),
    Role.OTHER_ID: "registration|enroll?ment|matriculation",
    Role.EMAIL: f"({_WHO})?e?mail(add?ress?e?|id)?|adresse(e?mail|decourriel)|courriel|correo.*",
    Role.FIRST_NAME: f"({_WHO})?((first|given|fore)(names?)?|fname)|vorname|prenom|voornaam",
    Role.LAST_NAME: (
        f"({_WHO})?((last|family|sur)(names?)?|lname)|(nach|familien)name|nomdefamille|apellidos?"
        "|cognome|sobrenome|achternaam"
    ),
    Role.NAME: f"({_WHO})?(full|display)?names?|nom(complet)?|nombre(completo)?|nome|naam|姓名",
    Role.STUDENT: f"{_WHO}|etudiant|estudiante|alumno|学号",
    Role.SECTION: "sections?",
    Role.PROBLEM: "(problem|question|exercise|q)(number|no)?",
    Role.PART: "(question)?(part|label|item)",
    Role.ANSWER: "(student|my|final)?(answer|response|value|typed)s?",
    Role.TIME: "timestamp|completiontime|completed|submitted(at|on)?|date|time|zeitstempel",
    Role.OTHER: (
        "start(time|ed|edon)|lastmodifiedtime|(total)?(points|score)|quizfeedback|grade|stat(e|us)"
        "|duration|timetaken|groups?|class|course|institution|department|gradepostedtime"
    ),
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _HEADINGS.items()}
# A form asks for the same things in a sentence.
_ASKING = re.compile(r"^(please)?(enter|type|write|whatis|whats|which)?(your|the)?|didyou\w+$")
_WANTED = re.compile("sheetcode|student(id|number)")
# The columns that Microsoft and Google add beside each question of a quiz.
_BESIDE_A_QUESTION = re.compile(
    r"(points|feedback) - .*|.*\[(score|feedback)\]|max of \d+[a-z]", re.IGNORECASE | re.DOTALL
)

_PREFIX = r"(?:(?:question|problem|exercise|answer|part|ans|no|[qpx])[\s._#-]{0,3})?"
# A label and whatever follows it. In "1. A team…" the A is a word, so a gap needs a clear end.
LABEL = re.compile(
    rf"""\(?{_PREFIX}0?(?P<number>\d{{1,3}})
    (?: [\s._-]{{0,2}}[(\[]\s?(?P<bracketed>[a-z])\s?[)\]]
      | [._-]?(?P<joined>[a-z])(?![^\W_])
      | [.,)]?\s{{1,2}}(?:part\s)?(?P<apart>[a-z])(?=\s*(?:[:=)\t,;]|\.?$))
      | (?=\s*(?:[:)]|$))
    )\)?""",
    re.IGNORECASE | re.VERBOSE,
)


def letters(text: str) -> str:
    """A heading's or a name's letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text[:500]).casefold()))


@lru_cache(maxsize=4096)
def role_of(heading: str) -> Role | None:
    """The role that one heading names, if any."""
    if _BESIDE_A_QUESTION.fullmatch(heading):
        return Role.OTHER
    short = re.split(r"(?<=\w)\s*[(\[?\n]", heading[:100].replace("#", " no"))[0]
    word = _ASKING.sub("", letters(short).rstrip("0123456789"))
    word = wanted[0] if (wanted := _WANTED.search(word)) else word
    return next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(word)), None)


def label_of(match: re.Match[str]) -> str:
    """`1a`, or only `1` where no letter was given."""
    letter = match["bracketed"] or match["joined"] or match["apart"] or ""
    return f"{int(match['number'])}{letter.lower()}"


def label_order(label: str) -> tuple[int, str]:
    """A sort key that puts 2a before 10a."""
    return len(label), label


@lru_cache(maxsize=4096)
def heading_label(heading: str) -> str | None:
    """The label of the part that a heading starts with, if any."""
    match = LABEL.match(unicodedata.normalize("NFKC", heading[:40]))
    return label_of(match) if match and not _BESIDE_A_QUESTION.fullmatch(heading) else None


def roles_of(headings: Sequence[str]) -> list[Role | None]:
    """Each column's role. A bare "ID" is an LMS's or a form's own number in their exports."""
    words = [letters(heading) for heading in headings]
    roles = [None if heading_label(heading) else role_of(heading) for heading in headings]
    if "id" in words and {"sisloginid", "sisuserid"} & set(words):
        roles[words.index("id")] = Role.CANVAS_ID
    elif words[:1] == ["id"] and {"starttime", "completiontime", "startzeit"} & set(words):
        roles[0] = Role.OTHER
    if words[:2] in (["identifier", "fullname"], ["identifier", "status"]):
        roles[0] = Role.PARTICIPANT
    if Role.NAME in roles and (Role.FIRST_NAME in roles) != (Role.LAST_NAME in roles):
        # "Name, Vorname" and "Nombre, Apellidos": the name is the other half.
        half = Role.LAST_NAME if Role.FIRST_NAME in roles else Role.FIRST_NAME
        bare = [i for i, role in enumerate(roles) if role is Role.NAME and "full" not in words[i]]
        roles = [half if i in bare else role for i, role in enumerate(roles)]
    return roles


def full_name(fields: dict[Role, str]) -> str:
    halves = (fields.get(Role.FIRST_NAME, ""), fields.get(Role.LAST_NAME, ""))
    return " ".join((fields.get(Role.NAME) or " ".join(halves)).split())
