"""Several scans of one printed page: which show the same writing, and which of those counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grader.scans.records import HANDWRITING, BoxReading, Flag, ScannedPage
from grader.students.filing import Filed

# A box with one of these may not show all that is on the paper, so a rescan may show more.
_POOR_SCAN = frozenset({Flag.NOT_FOUND, Flag.FAINT, Flag.BLACK_AND_WHITE})
_LOOKS_EMPTY = frozenset({Flag.WRITING_NEARBY, Flag.BLACK_AND_WHITE})
_CONFIDENT = 0.8  # the probability at which another scan's reading puts a box in doubt
_STRAY_BITS, _STRAY_SHARE = 4, 0.04  # how much of one scan's ink the other may lack


@dataclass(frozen=True)
class Scanned:
    """One part's box, on the scan that counts."""

    reading: BoxReading
    page: str  # that scan's ID
    first_page: str  # the first scan to show this writing; decisions know the answer by it

    @property
    def text(self) -> str:
        """What is marked until a person has read it. A dash is a box that only looks empty."""
        reading = self.reading
        if reading.text or not reading.flags:
            return reading.text
        return "-" if not reading.ink and _LOOKS_EMPTY.issuperset(reading.flags) else HANDWRITING

    def flagged(self, flag: Flag) -> "Scanned":
        return replace(self, reading=self.reading.flagged(flag))


@dataclass(frozen=True)
class PageCopy:
    """One piece of paper: the scans of a page that show the same writing, earliest first."""

    scans: Sequence[Filed]

    @property
    def run(self) -> int:
        """The run that first brought it."""
        return self.scans[0].hand_in.run

    @property
    def used(self) -> int:
        """The run up to which a `use` decision prefers it, or 0."""
        return max(each.used for each in self.scans)

    @cached_property
    def best(self) -> Filed:
        """The clearest scan, dated as the first, so that a rescan undoes no typed correction."""
        best = min(self.scans, key=lambda each: _rank(page_of(each)))
        return replace(best, hand_in=replace(best.hand_in, run=self.run))

    def boxes(self) -> Iterator[Scanned]:
        best, pages = page_of(self.best), [page_of(each) for each in self.scans]
        for box in best.boxes:
            clear = {
                page.id: other
                for page in pages
                for other in page.boxes
                if other.label == box.label and not _is_poor(other)
            }
            scanned = Scanned(box, best.id, best.id if _is_poor(box) else next(iter(clear)))
            is_disputed = any(_contradicts(other, box) for other in clear.values())
            yield scanned.flagged(Flag.SCANS_DIFFER) if is_disputed else scanned


def page_of(filed: Filed) -> ScannedPage:
    assert filed.submission.page
    return filed.submission.page


def page_copies(scans: Sequence[Filed]) -> list[PageCopy]:
    """One page's scans by their writing, in order. An unused copy gives way to a used one."""
    groups: list[list[Filed]] = []
    for scan in [each for each in scans if page_of(each).written_on] or scans:
        alike = (g for g in groups if all(_same_writing(page_of(scan), page_of(e)) for e in g))
        if group := next(alike, None):
            group.append(scan)
        else:
            groups.append([scan])
    return list(map(PageCopy, groups))


def _is_poor(box: BoxReading) -> bool:
    return not _POOR_SCAN.isdisjoint(box.flags)


def _rank(page: ScannedPage) -> tuple[int, ...]:
    """Lowest for the scan that shows most: of its boxes, and then of the writing around them."""
    flags = [flag for box in page.boxes for flag in box.flags]
    poor = sum(flag in _POOR_SCAN for flag in flags)
    writing_outside = flags.count(Flag.WRITING_NEARBY) + sum(box.crowded for box in page.boxes)
    return flags.count(Flag.NOT_FOUND), poor, -writing_outside, len(flags)


def _contradicts(other: BoxReading, box: BoxReading) -> bool:
    return other.text != box.text and not other.flags and other.confidence >= _CONFIDENT


def _same_writing(first: ScannedPage, second: ScannedPage) -> bool:
    return all(_same_box(one, other) for one, other in zip(first.boxes, second.boxes, strict=True))


def _same_box(one: BoxReading, other: BoxReading) -> bool:
    """A poor scan may be of any writing, but even faint writing is not a plainly empty box."""
    if Flag.NOT_FOUND in one.flags + other.flags:
        return True
    if bool(one.ink) != bool(other.ink):
        return _is_poor(other if one.ink else one)
    return not one.ink or _is_poor(one) or _is_poor(other) or _same_ink(one.ink, other.ink)


def _same_ink(first: bytes, second: bytes) -> bool:
    """Whether nearly all the ink of each `coarse_bitmap` is on or next to ink of the other."""
    row = 8 * first[0]
    one, other = int.from_bytes(first[1:]), int.from_bytes(second[1:])

    def is_covered(ink: int, cover: int) -> bool:
        cover |= cover << 1 | cover >> 1
        cover |= cover << row | cover >> row
        return (ink & ~cover).bit_count() <= max(_STRAY_BITS, _STRAY_SHARE * ink.bit_count())

    return is_covered(one, other) and is_covered(other, one)
