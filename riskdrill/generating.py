"""Making an exam folder, or adding students to one."""

import os
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import structs

from grader.students.assignment import write_assignment
from grader.students.enrolment import find_student, recognised, roster_changes
from grader.students.roster import Roster, read_roster
from grader.students.versions import with_versions_recorded
from problems.catalogue import NAMES, is_built_in, slot_for, with_written
from problems.errors import UserError
from problems.exam.enrolment import Enrolment, check_unchanged, lettered, numbered
from problems.exam.exam_file import DEFAULT_EXAM, ExamFile, read_exam_file
from problems.exam.key import Key, read_key
from problems.exam.published import Published, published_file, read_published
from problems.exam.settings import Exam, Style
from problems.file.location import Location
from problems.runtime.storage import ExamFolder
from problems.sheet import Sheet, Student
from riskdrill import exporting
from riskdrill.destinations import check_folder, check_private
from riskdrill.exporting import PathLike, Progress
from riskdrill.generating_notes import layout_notes, makeup_notes, seed_notes
from templates import blanks
from templates.formats import UPLOAD_LIMIT
from templates.homework.handing_out import hand_out
from templates.homework.uploads import check_limit
from templates.job import Job, Written
from templates.overrides import install_templates, template_files

USUAL_CLASS = 30
_ROSTER_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


@dataclass(frozen=True)
class Generated:
    key: Key
    new: int  # how many of the key's sheets this run drew
    written: dict[str, Written]  # by format, "answers", and "moodle-sheets" or "mail-merge"
    notes: tuple[str, ...]
    roster: tuple[str, ...] = ()  # how the roster was read


def generate(
    out: PathLike,
    *,
    exam: PathLike | None = None,
    roster: PathLike | None = None,
    encoding: str | None = None,
    students: int | None = None,
    versions: int | None = None,
    makeup: str | Sequence[str] = (),
    problems: PathLike | Sequence[PathLike] = (),
    seed: str | int | None = None,
    style: Style | None = None,
    shuffle: bool = False,
    written: bool = False,
    formats: str | Iterable[str] = "pdf",
    layout: Mapping[str, object] | None = None,
    templates: PathLike | None = None,
    upload_limit: float = UPLOAD_LIMIT,
    workers: int = 1,
    progress: Progress = exporting.no_progress,
) -> Generated:
    """Draw a sheet for each student who has none, and write the formats. See `generate --help`."""
    folder, names = ExamFolder(Path(out)), exporting.format_names(formats)
    check_folder(folder.root)
    check_private(folder.root)
    check_limit(upload_limit)
    file = DEFAULT_EXAM if exam is None else _exam_file(Path(exam))
    own_templates = template_files(templates or file.templates)
    if (roster, students, versions) == (None, None, None):
        versions = file.keys.versions
    given = _class_list(roster, encoding, students, versions)
    letters = [] if versions is None else lettered(versions)
    changes = _changes(problems, style, shuffle)
    with folder.locked():
        stored = _stored_key(folder)
        if letters or given.students:
            joins_versions = roster is not None and stored is not None and stored.exam.versions
            changes["versions"] = bool(letters) or joins_versions
        secret = _seed(seed, stored)
        base = stored.exam if stored and exam is None else file.exam(secret)
        asked = _changed_exam(base, changes, layout, written=written)
        if stored:
            check_unchanged(stored, secret, asked, folder)
        start = stored or Key(secret, asked, (), ())

        # Students who were given a version by rotation keep it when another version is added.
        adds_a_version = start.roster and len(letters) > len(start.entries)
        known = with_versions_recorded(start) if adds_a_version else start.students
        listed = recognised(known, given.students)
        if asked.versions:
            sheet_owners, sharing = letters, [*known, *listed]
        else:
            sheet_owners, sharing = listed or ([] if stored else numbered(USUAL_CLASS)), []
        makeups = _makeups(stored, [makeup] if isinstance(makeup, str) else makeup, folder)
        published = _published(stored, folder) if stored and (sheet_owners or makeups) else {}
        enrolment = Enrolment(start, sheet_owners, published, sharing, makeups)
        with progress("Drawing", len(enrolment.newcomers)) as advance:
            after_each = _after_each_sheet(asked, file.location, advance, is_stored=bool(stored))
            key = enrolment.enrol(folder, after_each)
        if given.assignment:
            write_assignment(folder, given.assignment)

        job = Job(key, folder, asked.layout, keep=bool(stored), workers=workers)
        # A failed run is not undone: the key is already stored, and a second run finishes the job.
        with folder.guarded(undoable=False) as set_aside:
            new_templates = install_templates(own_templates, folder)
            outputs = {
                "answers": blanks.write(job),
                **exporting.write_formats(job, names, progress),
                **hand_out(job, upload_limit),
            }
    notes = [
        *enrolment.notes(),
        *roster_changes(start.students, listed, given.students),
        *set_aside,
        *makeup_notes(key, makeups, folder),
    ]
    if stored:
        notes += layout_notes(stored, asked.layout, new_templates)
    elif seed is not None:
        notes += seed_notes(secret)
    return Generated(key, len(enrolment.newcomers), outputs, tuple(notes), given.account)


def _exam_file(path: Path) -> ExamFile:
    """Read the exam file, or say which option a roster or a problem's name was meant for."""
    if path.suffix.lower() in _ROSTER_SUFFIXES:
        raise UserError(f"{path}: this is a table, not an exam file. Put --roster before it.")
    if str(path) in NAMES and not path.is_file():
        raise UserError(f"{path}: this is a problem, not an exam file. Put --problem before each.")
    return read_exam_file(path)


def _changed_exam(
    exam: Exam, changes: Mapping[str, Any], layout: Mapping[str, object] | None, *, written: bool
) -> Exam:
    exam = structs.replace(exam, **changes, layout=exporting.changed_layout(exam.layout, layout))
    return structs.replace(exam, slots=tuple(map(with_written, exam.slots))) if written else exam


def _makeups(stored: Key | None, named: Sequence[str], folder: ExamFolder) -> list[Student]:
    """The students whom --makeup names, once for each time that it does."""
    if not named:
        return []
    if stored is None:
        raise UserError(f"{folder.root}: --makeup needs the folder of an exam that is already set.")
    if stored.exam.versions:
        raise UserError(
            f"{folder.root}: this exam has lettered versions, so a make-up is one more version. "
            f"Give --versions {len(stored.entries) + 1} in place of --makeup."
        )
    return [stored.students[find_student(stored.students, text)] for text in named]


def _published(stored: Key, folder: ExamFolder) -> Published:
    """The variants on practice pages. Version 1 kept no list, so its page's are drawn again."""
    pages = (folder.instructor / name for name in ("practice.html", "scorm.zip"))
    if not published_file(folder).exists() and any(page.exists() for page in pages):
        from templates.practice.pools import publish_pools

        publish_pools(stored, folder)
    return read_published(folder)


def _after_each_sheet(
    exam: Exam, location: Location, advance: Callable[[int], None], *, is_stored: bool
) -> Callable[[Sheet], None]:
    """What to do as each sheet is drawn: check the instructor's own text, and report progress."""
    own = {index: slot for index, slot in enumerate(exam.slots) if not is_built_in(slot)}
    if not own and not exam.instructions:
        return lambda _sheet: advance(1)
    from riskdrill import own_text

    own_text.check_instructions(exam.instructions, location, is_stored=is_stored)

    def check(sheet: Sheet) -> None:
        for variant in sheet.problems:
            if variant.slot in own:
                own_text.check_variant(variant, own[variant.slot], is_stored=is_stored)
        advance(1)

    return check


def _class_list(
    roster: PathLike | None, encoding: str | None, students: int | None, versions: int | None
) -> Roster:
    if students is not None and (roster, versions) != (None, None):
        raise UserError("Give only one of a number of students, and a roster or lettered versions.")
    if roster is not None:
        if Path(roster).suffix.lower() == ".toml":
            raise UserError(
                f"{roster}: this is an exam file, not a roster. Give it with no option."
            )
        return read_roster(Path(roster), encoding)
    if encoding is not None:
        raise UserError("--encoding is the encoding of a roster. Give --roster too.")
    return Roster([] if students is None else numbered(students), ())


def _changes(
    problems: PathLike | Sequence[PathLike], style: Style | None, shuffle: bool
) -> dict[str, Any]:
    """The fields of the exam that these options replace."""
    if style not in (None, "number", "choice"):
        raise UserError(f"There is no style '{style}'. Choose from: choice, number.")
    named = [problems] if isinstance(problems, str | os.PathLike) else problems
    slots = tuple(slot_for(str(problem)) for problem in named)
    given = {"slots": slots, "style": style, "shuffle": shuffle}
    return {field: value for field, value in given.items() if value}


def _stored_key(folder: ExamFolder) -> Key | None:
    """The folder's key, or None for a new exam."""
    if folder.key.exists():
        return read_key(folder)
    if any(folder.students.glob("[!.]*")):
        raise UserError(
            f"{folder.root}: students/ holds files, but the key is missing. A new key would not "
            f"match them. Put {folder.key} back, or give another --out folder."
        )
    return None


def _seed(given: str | int | None, stored: Key | None) -> str:
    if given is None:
        return stored.seed if stored else secrets.token_hex(16)
    if not (text := str(given).strip()) or not text.isprintable():
        raise UserError("The seed is empty or unprintable. Leave it out to get a random one.")
    return text
