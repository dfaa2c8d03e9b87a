"""Checking an instructor's folder of templates, and copying it into an exam."""

import os
from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from problems.errors import UserError
from problems.runtime.storage import ExamFolder, write_file
from templates.environment import MAX_TEMPLATE_SIZE, reread_overrides

MAX_TEMPLATES = 200  # files
_BUILT_IN = Path(__file__).parent


def template_files(folder: str | os.PathLike[str] | None) -> dict[Path, Path]:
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
    if large := [path for path in files if path.stat().st_size > MAX_TEMPLATE_SIZE]:
        raise UserError(f"{large[0]}: a template may hold {MAX_TEMPLATE_SIZE // 10**6} MB.")
    named = {path.relative_to(root): path for path in files}
    if not any(len(name.parts) > 1 and (_BUILT_IN / name.parts[0]).is_dir() for name in named):
        raise UserError(
            f"{root}: nothing in it would be used. Put each template in its format's folder, "
            f"such as {root / 'pdf' / 'logo.typ'}."
        )
    return named


def install_templates(files: Mapping[Path, Path], exam: ExamFolder) -> bool:
    """Copy templates into the exam, so that they move with it. True if any is new or changed."""
    changed = False
    for name, path in files.items():
        content, copy = path.read_bytes(), exam.templates / name
        if not copy.is_file() or copy.read_bytes() != content:
            write_file(copy, content)
            changed = True
    reread_overrides()
    return changed
