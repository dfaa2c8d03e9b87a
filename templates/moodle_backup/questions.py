"""Questions as a Moodle backup stores them: parsed, numbered, and with their figures as files."""

from hashlib import sha1
from typing import NamedTuple

from templates.environment import render
from templates.lms.dialect import Shown
from templates.lms.pools import Question, Quiz
from templates.lms.scale import digits
from templates.moodle import cloze
from templates.moodle.bank import ATTACHED, attached_files, marking_guide, plain_name

_FIRST_POOL_CATEGORY = 2  # the top category has the id 1
_IDS_PER_QUESTION = 100  # one for the question, and one for each of its gaps


class File(NamedTuple):
    question: int
    area: str
    name: str
    digest: str  # SHA-1, by which the backup names the content
    size: int


class QuestionWriter:
    """Writes questions, and collects their figures and data files."""

    def __init__(self) -> None:
        self.files: list[File] = []
        self.contents: dict[str, bytes] = {}  # by digest

    def write(self, quiz: Quiz, question: Question) -> str:
        """A cloze question is a parent, whose text has {#1}, {#2}, …, and a child for each gap."""
        parent, shown = question.serial * _IDS_PER_QUESTION, Shown(question, ATTACHED)
        children = dict(enumerate(cloze.gaps(question, quiz.scale), start=parent + 1))
        for area, files in attached_files(question).items():
            for name, content in files.items():
                digest = sha1(content, usedforsecurity=False).hexdigest()
                self.contents[digest] = content
                self.files.append(File(parent, area, name, digest, len(content)))
        return render(
            "moodle_backup/question.xml",
            quiz.overrides,
            name=plain_name(question.code, question.variant.title),
            shown=shown,
            category=_FIRST_POOL_CATEGORY + question.pool,
            parent=parent,
            children=children,
            gaps=[(part, f"{{#{number}}}") for number, part in enumerate(shown.parts, start=1)],
            outside_gap=cloze.outside_gap,
            marking_guide=marking_guide,
            digits=digits,
        )
