"""Writing an exam's key out in the formats asked for."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path

from msgspec import structs

from problems.errors import UserError
from problems.exam import Layout
from problems.key import read_key
from problems.storage import ExamFolder, read_limited, write_file
from templates.formats import writer
from templates.job import Job, Written

MAX_TEMPLATES = 200  # files
MAX_TEMPLATE_SIZE = 10_000_000

PathLike = str | os.PathLike[str]
Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


@contextmanager
def silently(_label: str, _total: int) -> Iterator[Callable[[int], None]]:
    yield lambda _count: None


def export(
    folder: PathLike,
    to: str | Iterable[str],
    *,
    out: PathLike | None = None,
    layout: Mapping[str, object] | None = None,
    templates: PathLike | None = None,
    workers: int = 1,
    progress: Progress = silently,
) -> dict[str, Written]:
    """Write an existing exam in more formats. The result says what each one wrote."""
    exam, formats = ExamFolder(Path(folder)), format_names(to)
    target = None if out is None else Path(out)
    read_key(exam)  # before the lock, which would create the folder
    with exam.locked():
        key = read_key(exam)
        if target is not None:
            _prepare(target, exam, several=len(formats) > 1)
        install_templates(template_files(templates), exam)
        job = Job(key, exam, laid_out(key.exam.layout, layout), target, workers=workers)
        return write_formats(job, formats, progress)


def _prepare(target: Path, exam: ExamFolder, *, several: bool) -> None:
    if target.resolve().is_relative_to(exam.students.resolve()):
        raise UserError(f"{target}: exports hold answers, and students/ is for handing out.")
    if target.is_file() and exam.holds(target):
        raise UserError(f"{target}: the exam needs this file. Give another --out.")
    if several:
        target.mkdir(parents=True, exist_ok=True)


def format_names(formats: str | Iterable[str]) -> list[str]:
    """The formats named, each checked, from a list or from text such as "pdf,moodle"."""
    listed = formats if isinstance(formats, str) else ",".join(formats)
    names = dict.fromkeys(name.strip().lower() for name in listed.split(","))
    wanted = [name for name in names if name not in ("", "none")]
    for name in wanted:
        writer(name)
    return wanted


def laid_out(layout: Layout, changes: Mapping[str, object] | None) -> Layout:
    return structs.replace(layout, **changes or {})


def write_formats(job: Job, formats: Iterable[str], progress: Progress) -> dict[str, Written]:
    written = {}
    for name in formats:
        with progress(f"Writing {name}", len(job.key.sheets)) as advance:
            written[name] = writer(name)(replace(job, advance=advance))
    return written


def template_files(folder: PathLike | None) -> dict[Path, Path]:
    """An instructor's own templates, by their paths inside the folder."""
    if folder is None:
        return {}
    root = Path(folder)
    if not root.is_dir():
        raise UserError(f"{root}: there is no such folder of templates.")
    visible = (p for p in root.rglob("*") if not p.relative_to(root).as_posix().startswith("."))
    files = list(islice(filter(Path.is_file, visible), MAX_TEMPLATES + 1))
    if len(files) > MAX_TEMPLATES:
        raise UserError(f"{root}: a folder of templates may hold {MAX_TEMPLATES} files.")
    return {path.relative_to(root): path for path in files}


def install_templates(files: Mapping[Path, Path], exam: ExamFolder) -> None:
    """Copy them in, so that the exam folder keeps its look wherever it is moved."""
    for name, path in files.items():
        write_file(exam.templates / name, read_limited(path, MAX_TEMPLATE_SIZE))
