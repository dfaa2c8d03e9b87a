"""The built-in problems, and finding a problem by its name or its file."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from problems.errors import UserError, suggestion
from problems.exam.settings import Slot
from problems.file.header import MAX_SOURCE, Header, split
from problems.runtime.text_files import read_text

_BANK = Path(__file__).with_name("bank")
DEFAULT = (
    *("two-equal-normal", "two-unequal-normal", "two-discrete"),
    *("many-discrete", "many-normal", "many-correlated"),
)
NAMES = (*DEFAULT, *sorted({path.stem for path in _BANK.glob("*.md")}.difference(DEFAULT)))


def slot_for(name_or_path: str | Path, beside: Path = Path()) -> Slot:
    """A built-in problem, or else a file, whose path is taken from the folder `beside`."""
    if name_or_path in NAMES:
        source = (_BANK / f"{name_or_path}.md").read_text(encoding="utf-8")
        return Slot(str(name_or_path), source, written=False)
    path = beside / name_or_path
    if not path.suffix and not path.is_file():
        raise UserError(
            f"'{name_or_path}' is neither a built-in problem nor a file. "
            f"{suggestion(str(name_or_path), NAMES)}"
        )
    return Slot(path.stem, read_text(path, MAX_SOURCE), path=str(path))


def with_written(slot: Slot, wanted: bool = True) -> Slot:
    """A built-in problem with or without its written parts. Any other slot is unchanged."""
    return slot if slot.written is None else replace(slot, written=wanted)


def is_built_in(slot: Slot) -> bool:
    return slot.name in NAMES and slot.source == slot_for(slot.name).source


@cache
def headers() -> dict[str, Header]:
    """Each built-in problem's header, which is far quicker to read than the whole problem."""
    return {name: split(f"{name}.md", slot_for(name).source).header for name in NAMES}
