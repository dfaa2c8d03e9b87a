"""Hand-ins: each entry of the ledger, once for every version of a file that held it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from grader.answers.file_names import file_clues
from grader.answers.paper_points import is_points
from grader.answers.submission import Clue, Submission
from grader.ledger.entries import Ledger

_SHORT_HASH = 6


@dataclass(frozen=True, eq=False, slots=True)
class HandIn:
    """One entry, as one version of a file held it."""

    entry: str  # the hash of its content
    submission: Submission
    given: Mapping[str, str]  # its answers that are not blank
    has_points: bool  # some of those are points given on paper
    file_clues: tuple[Clue, ...]  # the names of its file and folder, if it is alone in the file
    file: str
    place: str  # its row or line, where the file can hold several
    run: int  # that read this version of its file
    since: int  # the run since which the file has held it, however often it was saved or renamed
    arrival: int  # the index of its file's version
    follows: int | None  # the index of the version before that
    may_be_reread: bool  # it may differ from that version only in how an upgrade reads the file
    is_current: bool  # whether its version is the latest under the file's name
    rank: int  # its place in time among its version's rows, where only that is known; or else 0

    @property
    def ref(self) -> str:
        """The hand-in's name in the review list and in decisions."""
        return self.row_ref if self.is_current else self.exact_ref

    @property
    def row_ref(self) -> str:
        return f"{self.file}:{self.place}" if self.place else self.file

    @property
    def exact_ref(self) -> str:
        """A name that still holds after its file is changed."""
        return f"{self.file}@{self.entry[:_SHORT_HASH]}"

    def repeats(self, earlier: "HandIn") -> bool:
        """Whether it has at least half of the earlier one's answers, as a corrected copy does."""
        if self.submission.page or earlier.submission.page:
            return False
        kept = self.given.items() & earlier.given.items()
        return 2 * len(kept) >= len(earlier.given)


def hand_ins(ledger: Ledger) -> Iterator[HandIn]:
    """Every row of every version of every file, in order of arrival."""
    given = {name: entry.given for name, entry in ledger.entries.items()}
    with_points = {name for name, cells in given.items() if any(map(is_points, cells))}
    latest = {arrival.name: index for index, arrival in enumerate(ledger.arrivals)}
    since: dict[int | None, dict[str, int]] = {}  # by arrival and entry
    for index, arrival in enumerate(ledger.arrivals):
        before = since.get(arrival.follows, {})
        since[index] = {entry: before.get(entry, arrival.run) for _, entry in arrival.rows}
        clues = file_clues(arrival.name) if len(arrival.rows) == 1 else ()
        previous = None if arrival.follows is None else ledger.arrivals[arrival.follows].content
        for position, (place, entry) in enumerate(arrival.rows):
            yield HandIn(
                entry=entry,
                submission=ledger.entries[entry],
                given=given[entry],
                has_points=entry in with_points,
                file_clues=clues,
                file=arrival.name,
                place=place,
                run=arrival.run,
                since=since[index][entry],
                arrival=index,
                follows=arrival.follows,
                may_be_reread=bool(arrival.content) and previous in ("", arrival.content),
                is_current=latest[arrival.name] == index,
                rank=position * arrival.in_order,
            )


def enclosing(file: str) -> list[str]:
    """The file's name, and those of the folders and zips that it is in."""
    steps = file.split("/")
    return ["/".join(steps[:depth]) for depth in range(1, len(steps) + 1)]
