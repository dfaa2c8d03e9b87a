"""The file that holds a mock exam until it is handed in, in case its terminal is closed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import msgspec

from problems.errors import UserError
from problems.runtime.storage import write_file
from problems.sheet import Record, Variant


class MockExam(Record, frozen=True):
    version: Literal[1]
    variants: tuple[Variant, ...]
    typed: tuple[dict[str, str], ...]  # for each variant, the answers so far by label
    deadline: float | None  # in seconds since 1970, so the clock runs on while nothing is open


class MockFile:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "mock-exam.json"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep out a second terminal. The system frees the lock of one that is killed."""
        from filelock import FileLock, Timeout

        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.path.with_suffix(".lock")).acquire(blocking=False)
        except Timeout:
            raise UserError("A mock exam is open in another terminal. Hand it in first.") from None
        with lock:
            yield

    def read(self) -> MockExam | None:
        if not self.path.exists():
            return None
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=MockExam)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise UserError(
                f"{self.path}: this unfinished mock exam is damaged, or is from a newer riskdrill "
                f"({error}). It is untouched. Rename it to start a new one."
            ) from error

    def write(self, exam: MockExam) -> None:
        write_file(self.path, msgspec.json.encode(exam), durable=True)
