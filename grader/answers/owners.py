"""What a file's name says about whose it is."""

import re
from pathlib import PurePosixPath

from grader.answers.submission import Clue
from grader.students.headings import Role

# How each LMS names a student's file or folder in its download. The groups are roles.
_DOWNLOADS = (
    re.compile(r"(?:^|/)(?P<NAME>[^/_]+)_(?P<PARTICIPANT>\d+)_assignsubmission_"),
    re.compile(r"(?:^|/)(?P<NAME>[^/_]*)(?:_(?i:late))?_(?P<CANVAS_ID>\d+)_(?:\d+_|text\.|link\.)"),
    re.compile(r"_(?P<USERNAME>[^/_]+)_attempt_\d{4}(?:-\d\d){5}"),  # Blackboard
    re.compile(r"(?:^|/)\d+-\d+ - (?P<NAME>[^/]+?) - "),  # Brightspace
)
_ADDED = re.compile(r"(?:\.txt)?(?:\s*\(\d+\))?$")  # as in `s001.txt (2).txt`


def owner_clues(name: str) -> tuple[Clue, ...]:
    for download in _DOWNLOADS:
        if found := download.search(name):
            return tuple((Role[role], value) for role, value in found.groupdict().items() if value)
    path = PurePosixPath(name)
    return tuple(
        (Role.FILE, text) for text in (_ADDED.sub("", path.stem), path.parent.name) if text
    )
