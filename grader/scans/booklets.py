"""A student's scanned pages of one sheet: which scan of each page counts, and which disagree."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from msgspec import structs

from grader.scans.records import HANDWRITING, BoxReading, Flag, ScannedPage
from grader.students.filing import Filed
from problems.exam.printed import OWNER

# A box with one of these may not show all that is on the paper, so a rescan may show more.
_POOR = frozenset({Flag.NOT_FOUND, Flag.FAINT, Flag.BLACK_AND_WHITE})
_OF_EMPTY_BOXES = frozenset({Flag.WRITING_NEARBY, Flag.BLACK_AND_WHITE})
_CONFIDENT = 0.8
_STRAY_CELLS, _STRAY_SHARE = 4, 0.04  # of one scan's ink, that the other may lack


@dataclass(frozen=True)
class Scanned:
    """One part's box, on the scan that counts."""

    reading: BoxReading
    page: str
    first_page: str  # the first scan to show this writing; decisions know the answer by it

    @property
    def text(self) -> str:
        """What is marked until a person has read it. A dash is a box that only looks empty."""
        reading = self.reading
        if reading.text or not reading.flags:
            return reading.text
        return "-" if not reading.ink and _OF_EMPTY_BOXES.issuperset(reading.flags) else HANDWRITING


@dataclass(frozen=True)
class _Page:
    """The scans of one piece of paper, in the order of the ledger."""

    scans: Sequence[Filed]

    @cached_property
    def best(self) -> Filed:
        """It is as old as the first, so that a rescan does not undo a typed correction."""
        best = min(self.scans, key=lambda each: _faults(page_of(each)))
        return replace(best, hand_in=replace(best.hand_in, run=self.scans[0].hand_in.run))

    @property
    def used(self) -> int:
        return max(each.used for each in self.scans)

    def boxes(self) -> Iterator[Scanned]:
        best = page_of(self.best)
        for box in best.boxes:
            seen = [
                (page_of(each).id, other)
                for each in self.scans
                for other in page_of(each).boxes
                if other.label == box.label and _POOR.isdisjoint(other.flags)
            ]
            if any(_reads_otherwise(box, other) for _, other in seen):
                box = structs.replace(box, flags=(*box.flags, Flag.SCANS_DIFFER))
            is_poor = not _POOR.isdisjoint(box.flags)
            yield Scanned(box, best.id, best.id if is_poor else seen[0][0])


@dataclass(frozen=True)
class Booklet:
    counting: Sequence[Filed] = ()  # a scan of each page, in the sheet's order
    boxes: Mapping[str, Scanned] = field(default_factory=dict)  # by label
    rivals: Sequence[tuple[Filed, Filed]] = ()  # a counting page, and one with other writing
    loose: Sequence[Filed] = ()  # pages with no code of this exam

    @property
    def pages(self) -> tuple[str, ...]:
        return tuple(page_of(each).id for each in (*self.counting, *self.loose))

    def box(self, label: str) -> Scanned | None:
        """A part that no coded page has may be on one with no code."""
        if label in self.boxes or not self.loose:
            return self.boxes.get(label)
        page = page_of(self.loose[0]).id
        return Scanned(BoxReading(label, flags=(Flag.NO_BOX,)), page, page)

    def missing(self) -> dict[str, int]:
        """The page number of each part whose page was not scanned."""
        parts = page_of(self.counting[0]).parts if self.counting else {}
        return {label: page for label, page in parts.items() if label not in self.boxes}


def page_of(filed: Filed) -> ScannedPage:
    assert filed.submission.page
    return filed.submission.page


def assemble(work: Sequence[Filed]) -> Booklet:
    """A spare sheet that nobody wrote on is no work."""
    scans = list({page_of(e).id: e for e in reversed(work) if e.submission.page}.values())[::-1]
    scans.sort(key=lambda each: each.hand_in.run)
    loose = [each for each in scans if not page_of(each).is_identified]
    coded = [each for each in scans if page_of(each).is_identified]
    written = {page_of(each).layout for each in coded if page_of(each).written_on}
    by_number: dict[tuple[int, str], list[Filed]] = {}
    for each in coded:
        if (scan := page_of(each)).layout in written:
            by_number.setdefault((scan.number, scan.layout), []).append(each)
    if not (by_number or loose):
        return Booklet()
    counting, rivals, boxes = [], [], dict[str, Scanned]()
    for _, some in sorted(by_number.items()):
        *others, page = sorted(_by_writing(some), key=_precedence)
        counting.append(page.best)
        for box in page.boxes():
            # In another layout the same part may be on another page.
            if (old := boxes.get(box.reading.label)) and old.reading.ink:
                box = old if not box.reading.ink else _disputed(box, old)
            boxes[box.reading.label] = box
        latest = max((each.scans[0].hand_in.run for each in others), default=0)
        if page.used < latest or any(each.used == page.used for each in others):
            rivals += [(page.best, each.best) for each in others]
    boxes.pop(OWNER, None)
    return Booklet(counting, boxes, rivals, loose)


def _disputed(box: Scanned, other: Scanned) -> Scanned:
    flags = (Flag.SCANS_DIFFER,) * (box.reading.text != other.reading.text)
    return replace(box, reading=structs.replace(box.reading, flags=box.reading.flags + flags))


def _precedence(page: _Page) -> tuple[int, int]:
    return page.used, page.scans[0].hand_in.run


def _by_writing(scans: Sequence[Filed]) -> list[_Page]:
    """An unused copy of a page, as when a sheet was printed twice, gives way to a used one."""
    groups: list[list[Filed]] = []
    for scan in [each for each in scans if page_of(each).written_on] or scans:
        alike = (g for g in groups if all(_same_writing(page_of(scan), page_of(e)) for e in g))
        if group := next(alike, None):
            group.append(scan)
        else:
            groups.append([scan])
    return list(map(_Page, groups))


def _faults(page: ScannedPage) -> tuple[int, ...]:
    flags = [flag for box in page.boxes for flag in box.flags]
    return flags.count(Flag.NOT_FOUND), sum(flag in _POOR for flag in flags), len(flags)


def _reads_otherwise(box: BoxReading, other: BoxReading) -> bool:
    return box.text != other.text and not other.flags and other.confidence >= _CONFIDENT


def _same_writing(first: ScannedPage, second: ScannedPage) -> bool:
    return all(
        _same_ink(one.ink, other.ink)
        for one, other in zip(first.boxes, second.boxes, strict=True)
        if _POOR.isdisjoint(one.flags + other.flags)
    )


def _same_ink(first: bytes, second: bytes) -> bool:
    """Whether nearly all of each bitmap's ink is on or next to ink of the other."""
    if not (first and second):
        return first == second
    row = 8 * first[0]
    one, other = int.from_bytes(first[1:]), int.from_bytes(second[1:])

    def is_covered(ink: int, cover: int) -> bool:
        cover |= cover << 1 | cover >> 1
        cover |= cover << row | cover >> row
        return (ink & ~cover).bit_count() <= max(_STRAY_CELLS, _STRAY_SHARE * ink.bit_count())

    return is_covered(one, other) and is_covered(other, one)
