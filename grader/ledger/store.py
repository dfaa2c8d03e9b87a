"""Reading and writing the ledger, `instructor/submissions.json`."""

from pathlib import Path

import msgspec

from grader.ledger.entries import Ledger
from grader.ledger.migration import from_version_1
from problems.errors import UserError
from problems.runtime.storage import write_file
from problems.sheet import Versioned

VERSION = 2
_MAX_BYTES = 1_000_000_000


class _Stored(Versioned, frozen=True):
    ledger: Ledger


def read_ledger(path: Path) -> Ledger:
    if not path.exists():
        return Ledger()
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise msgspec.DecodeError("it is far larger than any class makes it")
        content = path.read_bytes()
        version = msgspec.json.decode(content, type=Versioned).version
        if version > VERSION:
            raise UserError(f"{path}: this is from a newer version of riskdrill. Upgrade it.")
        if version == 1:
            return from_version_1(content)
        return _checked(msgspec.json.decode(content, type=_Stored).ledger)
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise UserError(
            f"{path}: the record of earlier submissions is damaged ({error}). Restore it from a "
            "copy, or delete it and grade all the answer files again."
        ) from error


def _checked(ledger: Ledger) -> Ledger:
    for index, arrival in enumerate(ledger.arrivals):
        in_order = arrival.follows is None or 0 <= arrival.follows < index
        if not in_order or any(entry not in ledger.entries for _, entry in arrival.rows):
            raise msgspec.DecodeError(f"part of {arrival.name} is missing")
    return ledger


def write_ledger(path: Path, ledger: Ledger) -> None:
    write_file(path, msgspec.json.encode(_Stored(VERSION, ledger)) + b"\n", durable=True)
