"""A student's scanned pages of one sheet: the scan of each page that counts, and its boxes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from grader.scans.records import BoxReading, Flag
from grader.scans.rescans import Scanned, page_copies, page_of
from grader.students.filing import Filed
from problems.exam.printed import OWNER


@dataclass(frozen=True)
class Booklet:
    counting: Sequence[Filed] = ()  # a scan of each page, in the sheet's order
    boxes: Mapping[str, Scanned] = field(default_factory=dict)  # by label
    rivals: Sequence[tuple[Filed, Filed]] = ()  # a counting page, and a copy with other writing
    uncoded: Sequence[Filed] = ()  # the student's pages that have no code of this exam

    @property
    def pages(self) -> tuple[str, ...]:
        """The IDs of the scans that count."""
        return tuple(page_of(each).id for each in (*self.counting, *self.uncoded))

    def box(self, label: str) -> Scanned | None:
        """A part's box. If it is empty or unscanned, an uncoded page may have the answer."""
        box = self.boxes.get(label)
        if not self.uncoded:
            return box
        if box is None:
            page = page_of(self.uncoded[0]).id
            return Scanned(BoxReading(label, flags=(Flag.NO_BOX,)), page, page)
        return box if box.reading.ink else box.flagged(Flag.WRITING_NEARBY)

    def missing(self) -> dict[str, int]:
        """The page number of each part whose page was not scanned."""
        parts = page_of(self.counting[0]).parts if self.counting else {}
        return {label: page for label, page in parts.items() if label not in self.boxes}


def assemble(work: Sequence[Filed]) -> Booklet:
    """The booklet of the scanned pages among one student's hand-ins for one sheet."""
    scans = _distinct_scans(work)
    counting, rivals, boxes = [], [], dict[str, Scanned]()
    for same_page in _by_printed_page(scans):
        # The latest copy counts, unless a `use` decision prefers another.
        *others, chosen = sorted(page_copies(same_page), key=lambda copy: copy.used)
        counting.append(chosen.best)
        for box in chosen.boxes():
            label = box.reading.label
            boxes[label] = _from_two_layouts(boxes[label], box) if label in boxes else box
        # A `use` decision settles the copies that had come by then, unless two copies have one.
        if any(each.run > chosen.used or each.used == chosen.used for each in others):
            rivals += [(chosen.best, each.best) for each in others]
    boxes.pop(OWNER, None)
    return Booklet(counting, boxes, rivals, [e for e in scans if not page_of(e).is_identified])


def _distinct_scans(work: Sequence[Filed]) -> list[Filed]:
    """The first hand-in of each picture, earliest first."""
    first: dict[str, Filed] = {}
    for each in work:
        if page := each.submission.page:
            first.setdefault(page.id, each)
    return sorted(first.values(), key=lambda each: each.hand_in.run)


def _by_printed_page(scans: Sequence[Filed]) -> list[list[Filed]]:
    """The coded scans of each page, in order, without any spare sheet that nobody wrote on."""
    coded = [each for each in scans if page_of(each).is_identified]
    used_layouts = {page_of(each).layout for each in coded if page_of(each).written_on}
    groups: dict[tuple[int, str], list[Filed]] = {}
    for each in coded:
        if (page := page_of(each)).layout in used_layouts:
            groups.setdefault((page.number, page.layout), []).append(each)
    return [groups[each] for each in sorted(groups)]


def _from_two_layouts(first: Scanned, second: Scanned) -> Scanned:
    """The box that counts, where a student had the same part on pages of two layouts."""
    if not second.reading.ink:
        return first if first.reading.ink or first.reading.flags else second
    is_disputed = first.reading.ink and first.reading.text != second.reading.text
    return second.flagged(Flag.SCANS_DIFFER) if is_disputed else second
