"""A student's practice history in SQLite. Each answer is committed as soon as it is marked."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from platformdirs import user_data_path

from grader.marking.marks import Mark
from problems.errors import UserError
from problems.sheet import Part, Record, Variant, Verdict
from riskdrill.destinations import check_folder

VERSION = 1
MAX_READ = 20_000  # older answers stay in the file, and no longer affect what is asked

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS attempts (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    problem TEXT NOT NULL,
    topic TEXT NOT NULL,
    numbers TEXT NOT NULL,
    part TEXT NOT NULL,
    tries INTEGER NOT NULL,
    hinted INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    mistake TEXT,
    advice TEXT NOT NULL
);
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Attempt(Record, frozen=True):
    """One try at one part: a row of the table `attempts`."""

    problem: str
    topic: str
    numbers: str  # which variant
    part: str
    tries: int  # 1 for a first answer
    hinted: bool
    verdict: Verdict  # blank where the student gave up
    mistake: str | None
    advice: str  # the mistake's feedback, in Markdown


def attempt_at(
    variant: Variant, part: Part, mark: Mark | None, tries: int = 1, hinted: bool = False
) -> Attempt:
    """The record of a try. `mark` is None where the student gave up."""
    return Attempt(
        problem=variant.problem,
        topic=variant.topic,
        numbers=variant.numbers,
        part=part.name,
        tries=tries,
        hinted=hinted,
        verdict=mark.verdict if mark else Verdict.BLANK,
        mistake=mark.mistake if mark else None,
        advice=mark.feedback if mark and mark.mistake else "",
    )


_COLUMNS = ", ".join(Attempt.__struct_fields__)


def data_folder() -> Path:
    home = os.environ.get("RISKDRILL_HOME")
    folder = Path(home).expanduser() if home else user_data_path("riskdrill", appauthor=False)
    check_folder(folder)
    return folder


class History:
    """The history file. No connection stays open, so that two terminals can share it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / "history.sqlite3"

    def read(self) -> list[Attempt]:
        """The latest `MAX_READ` attempts, oldest first."""
        if not self.path.exists():
            return []
        with self._opened() as database:
            query = f"SELECT {_COLUMNS} FROM attempts ORDER BY id DESC LIMIT {MAX_READ}"
            rows = [dict(row) for row in database.execute(query)]
            return msgspec.convert(rows[::-1], list[Attempt], strict=False)

    def add(self, *attempts: Attempt) -> None:
        """Store all of these, or none."""
        rows = map(msgspec.structs.astuple, attempts)
        placeholders = ", ".join("?" for _ in Attempt.__struct_fields__)
        self.folder.mkdir(parents=True, exist_ok=True)
        with self._opened() as database, database:
            database.executemany(f"INSERT INTO attempts ({_COLUMNS}) VALUES ({placeholders})", rows)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path)) as database:
                database.row_factory = sqlite3.Row
                self._prepare(database)
                yield database
        except (sqlite3.Error, msgspec.ValidationError) as error:
            raise self._user_error(error) from error

    def _prepare(self, database: sqlite3.Connection) -> None:
        version, tables = database.execute(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
        if version > VERSION:
            raise UserError(
                f"{self.path}: this history is from a newer version of riskdrill (format "
                f"{version}; this one reads up to {VERSION}). It is untouched. Upgrade riskdrill, "
                "or set RISKDRILL_HOME to another folder."
            )
        if version < VERSION and tables:
            raise sqlite3.DatabaseError("it is some other database")
        if version < VERSION:
            database.executescript(_SCHEMA)

    def _user_error(self, error: Exception) -> UserError:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
        if isinstance(error, sqlite3.OperationalError) and code != sqlite3.SQLITE_ERROR:
            return UserError(
                f"{self.path}: the history could not be used ({error}). Earlier answers are safe. "
                "Mend that, or set RISKDRILL_HOME to another folder."
            )
        return UserError(
            f"{self.path}: the history is damaged ({error}). It is untouched. "
            "Restore it from a copy, or rename it to start a new one."
        )
