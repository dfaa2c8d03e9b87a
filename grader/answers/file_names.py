"""What a file's name says about who sent it, and when."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from msgspec.structs import replace

from grader.answers.submission import Clue, Sender, Submission, System
from grader.students.headings import Role

_NO_DATE = r"(?!(?:19|20)\d\d(?:_?\d\d){2}_)"  # answers_2026_10_01_late.csv is no download
# How each LMS names a student's file or folder in its download.
_DOWNLOADS: dict[System, re.Pattern[str]] = {
    "moodle": re.compile(r"(?<![^/])(?P<name>[^/_]+)_(?P<id>\d+)_assignsubmission_"),
    "canvas": re.compile(
        rf"(?<![^/])(?P<name>[^/_\d ]*)(?:_(?i:late))?_{_NO_DATE}(?P<id>\d+)_"
        r"(?:\d+_|text\.|link\.)"
    ),
    "blackboard": re.compile(
        r"(?<![^/])[^/]*?_(?P<id>[^/_]+)_attempt_(?P<timestamp>\d{4}(?:-\d\d){5})"
    ),
    "brightspace": re.compile(
        r"(?<![^/])(?P<id>\d+)-\d+ - (?P<name>[^/]+?) - "
        r"(?P<timestamp>[^/]*?\d{4}[^/]*?\d{3,4}(?: [AP]M)?)?"
    ),
}
_ADDED = re.compile(r"(?:\.txt)?(?:\s*\(\d+\))?$")  # as in `s001.txt (2).txt`
_ANONYMOUS = "Participant"  # Moodle's name for everybody under anonymous marking


def _lms_naming(name: str) -> tuple[System, re.Match[str]] | None:
    """The LMS whose naming the path has. The outermost counts: a student names what is inside."""
    found = [(system, match) for system, form in _DOWNLOADS.items() if (match := form.search(name))]
    return min(found, key=lambda each: each[1].span(), default=None)


def with_sender(submission: Submission, name: str) -> Submission:
    """The submission with the sender and the time that an LMS wrote into its file's name."""
    if not (download := _lms_naming(name)):
        return submission
    system, match = download
    fields = match.groupdict("")
    called = fields.get("name", "")
    sender = Sender(system, fields["id"], "" if called == _ANONYMOUS else called, match[0])
    return replace(submission, sender=sender, timestamp=fields.get("timestamp", ""))


def path_in_download(name: str) -> str:
    """The file's path from its sender's folder on, which is the same in every download."""
    return name[download[1].start() :] if (download := _lms_naming(name)) else ""


def is_download_index(name: str, names: Iterable[str]) -> bool:
    """Whether this is the list of submissions that Brightspace puts beside their folders."""
    folder = name.removesuffix("index.html")
    if folder == name or path_in_download(name):
        return False
    return any(each == folder + path_in_download(each) != folder for each in names)


def file_clues(name: str) -> tuple[Clue, ...]:
    """The names of a file and of its folder, unless they are an LMS's."""
    if _lms_naming(name):
        return ()
    path = PurePosixPath(name)
    texts = (_ADDED.sub("", path.stem), path.parent.name)
    return tuple((Role.FILE, text) for text in texts if text)
