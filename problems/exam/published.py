"""The variants that an exam's practice pages have shown, which no latecomer may be given."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec

from problems.errors import UserError
from problems.runtime.storage import ExamFolder, write_file
from problems.sheet import Variant
from problems.stored_values import StoredValue

# By problem name, the drawn values of each variant. Unlike `numbers`, they outlast a rekey.
Published = dict[str, list[dict[str, StoredValue]]]


def published_file(folder: ExamFolder) -> Path:
    return folder.instructor / "key.practice.json"


def read_published(folder: ExamFolder) -> Published:
    path = published_file(folder)
    try:
        return msgspec.json.decode(path.read_bytes(), type=Published)
    except FileNotFoundError:
        return {}
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise UserError(
            f"{path}: the list of practice variants is damaged ({error}). Restore it from a "
            "copy, or delete it and export the practice page again."
        ) from None


def add_published(folder: ExamFolder, variants: Mapping[str, Iterable[Variant]]) -> None:
    """Add a page's variants, by problem name. Those of earlier pages stay listed."""
    published = read_published(folder)
    for name, shown in variants.items():
        rows = published.setdefault(name, [])
        rows += [each.drawn for each in shown if each.drawn is not None and each.drawn not in rows]
    write_file(published_file(folder), msgspec.json.encode(published), durable=True)
