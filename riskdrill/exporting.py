"""Writing an exam's key out in the formats asked for."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path

import msgspec

from grader.students.enrolment import find_sheet
from problems.errors import UserError
from problems.exam.key import check_exam, read_key
from problems.exam.settings import Layout
from problems.runtime.storage import ExamFolder
from riskdrill.destinations import check_folder, check_private
from templates.formats import PAPER, UPLOAD_LIMIT, writer
from templates.homework.handing_out import hand_out
from templates.homework.uploads import check_limit
from templates.job import Job, Written
from templates.overrides import install_templates, template_files

PathLike = str | os.PathLike[str]
Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


@contextmanager
def no_progress(_label: str, _total: int) -> Iterator[Callable[[int], None]]:
    yield lambda _count: None


def export(
    folder: PathLike,
    to: str | Iterable[str],
    *,
    out: PathLike | None = None,
    only: str | Sequence[str] = (),
    layout: Mapping[str, object] | None = None,
    templates: PathLike | None = None,
    upload_limit: float = UPLOAD_LIMIT,
    workers: int = 1,
    progress: Progress = no_progress,
) -> dict[str, Written]:
    """Write an existing exam in more formats. The result says what each one wrote."""
    exam, formats = ExamFolder(Path(folder)), format_names(to)
    check_exam(exam)
    check_limit(upload_limit)
    with exam.locked():
        key = read_key(exam)
        new_layout = changed_layout(key.exam.layout, layout)
        own_templates = template_files(templates)
        target = None if out is None else _prepare_out(out, exam, formats)
        job = Job(key, exam, new_layout, target, workers=workers)
        named = [only] if isinstance(only, str) else only
        to_write = _reprint_job(job, named, formats) if named else job
        with exam.guarded(target) as set_aside:
            install_templates(own_templates, exam)
            written = write_formats(to_write, formats, progress)
            if target is None and not written.keys().isdisjoint(PAPER):
                written |= hand_out(job, upload_limit)
    for name in formats[:1]:  # notes on files that were set aside go with the first format
        written[name] = replace(written[name], notes=(*set_aside, *written[name].notes))
    return written


def _reprint_job(job: Job, named: Sequence[str], formats: Sequence[str]) -> Job:
    """The job for some students' sheets alone. The files of the whole class stay as they are."""
    if shared := [name for name in formats if name not in PAPER]:
        raise UserError(
            f"--only reprints sheets, and {shared[0]} is one file for the whole class. "
            f"Choose from: {', '.join(PAPER)}."
        )
    indexes = sorted({find_sheet(job.key, text) for text in named})
    entries, sheets = [job.key.entries[i] for i in indexes], [job.key.sheets[i] for i in indexes]
    return replace(
        job,
        key=replace(job.key, entries=entries, sheets=sheets),
        layout=msgspec.structs.replace(job.layout, copier=False, marking_key=False),
        reprint=True,
    )


def _prepare_out(out: PathLike, exam: ExamFolder, formats: Sequence[str]) -> Path:
    """Check `--out`, and make its folder. It names a file only for a single one-file format."""
    target, paper = Path(out), any(name in PAPER for name in formats)
    check_private(target)
    if paper and ExamFolder(target).key.exists() and not target.samefile(exam.root):
        raise UserError(
            f"{target}: holds another exam, whose sheets would be replaced. Give another --out."
        )
    is_folder = paper or len(formats) > 1 or os.fspath(out).endswith(("/", os.sep))
    folder = target if is_folder else target.parent
    check_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)
    return target


def format_names(formats: str | Iterable[str]) -> list[str]:
    """The formats named, each checked, from a list or from text such as "pdf,moodle"."""
    listed = formats if isinstance(formats, str) else ",".join(formats)
    names = dict.fromkeys(name.strip().lower() for name in listed.split(","))
    wanted = [name for name in names if name not in ("", "none")]
    for name in wanted:
        writer(name)  # refuses an unknown name
    return wanted


def changed_layout(layout: Layout, changes: Mapping[str, object] | None) -> Layout:
    """The layout with these changes, validated since it is stored in the key."""
    given = {name.replace("_", "-"): value for name, value in (changes or {}).items()}
    try:
        return msgspec.convert(msgspec.to_builtins(layout) | given, Layout)
    except msgspec.ValidationError as error:
        raise UserError(f"The layout cannot be used: {error}.") from None


def write_formats(job: Job, formats: Iterable[str], progress: Progress) -> dict[str, Written]:
    written = {}
    for name in formats:
        with progress(f"Writing {name}", len(job.key.sheets)) as advance:
            written[name] = writer(name)(replace(job, advance=advance))
    return written
