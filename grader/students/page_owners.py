"""Whose a scanned page is: by its code or, on a lettered version, by the ID written on it."""

from collections.abc import Iterator, Mapping, Sequence

from grader.answers.submission import Clue, Submission
from grader.ledger.hand_ins import HandIn
from grader.scans.misreadings import edits_to_nearest
from grader.scans.records import PageStatus, ScannedPage
from grader.students.headings import Role
from grader.students.matching import Match, Unplaced
from grader.students.register import Register
from grader.students.senders import owner
from problems.exam.printed import OWNER

_CONFIDENT = 0.8
_FAR_APART = 3  # edits between two IDs, for one not to be a misreading of the other


def page_owner(
    submission: Submission, file_clues: Sequence[Clue], register: Register
) -> Match | Unplaced:
    page = submission.page
    assert page
    if page.status is PageStatus.OTHER_EXAM:
        reason = f"Its code, of sheet {page.sheet}, is another exam's."
        if page.sheet in register.codes:
            reason = (
                f"This exam has a sheet {page.sheet}, but instructor/printed has no record of "
                "printing this page. If that folder was lost, `riskdrill export` to pdf with the "
                "same layout restores it."
            )
        return Unplaced(reason, is_other_exam=True)
    if not register.versions:
        return owner(submission, file_clues, register)
    if not register.ids:  # with no roster to check it against, a file's name would be a student
        return owner(submission, (), register)
    return owner(submission, (*file_clues, *_sure_id(page, register)), register)


def _sure_id(page: ScannedPage, register: Register) -> Iterator[Clue]:
    """The written ID, if it is on the roster and no misreading of another ID there."""
    text = written_id(page)
    box = next((box for box in page.boxes if box.label == OWNER), None)
    if box and text in register.ids and not box.flags and box.confidence >= _CONFIDENT:
        others = register.ids.keys() - {text}
        if not others or edits_to_nearest(text, others) >= _FAR_APART:
            yield Role.ID, text


def written_id(page: ScannedPage) -> str:
    """The ID in the page's top margin, as the recogniser read it."""
    return next((box.text for box in page.boxes if box.label == OWNER and box.text.isdigit()), "")


def companions(
    placed: Mapping[HandIn, Match], unplaced: Sequence[HandIn]
) -> Iterator[tuple[HandIn, Match]]:
    """The pages of lettered versions that go with one that a person has placed.

    A handwritten ID is never trusted alone. It must be read as the placed page's was, and either
    lie in order with that page in one file, or be unlike every other ID in the pile.
    """
    pages = {each: page for each in (*placed, *unplaced) if (page := each.submission.page)}
    ids = {each: written_id(page) for each, page in pages.items()}
    claims: dict[tuple[str, str], list[HandIn]] = {}
    for each in filter(pages.__contains__, placed):
        for text in {ids[each], placed[each].student.id} - {""}:
            claims.setdefault((pages[each].sheet, text), []).append(each)
    seen = {(pages[each].sheet, text) for each, text in ids.items() if text} | claims.keys()
    for each in unplaced:
        if each not in pages or not pages[each].is_identified:
            continue
        anchors = claims.get(claim := (pages[each].sheet, ids[each]), [])
        if len({placed[anchor].student.id for anchor in anchors}) != 1:
            continue
        match = placed[anchors[0]]
        own = {ids[anchor] for anchor in anchors} | {match.student.id}
        others = [text for sheet, text in seen if sheet == claim[0] and text not in own]
        in_order = any(_lie_in_order(anchor, each, pages) for anchor in anchors)
        if in_order or not others or edits_to_nearest(claim[1], others) >= _FAR_APART:
            yield each, match


def _lie_in_order(first: HandIn, second: HandIn, pages: Mapping[HandIn, ScannedPage]) -> bool:
    """With or without blank backs between them, and face up or face down."""
    if first.arrival != second.arrival or not (first.place + second.place).isdigit():
        return False
    apart = abs(pages[first].number - pages[second].number)
    return apart > 0 and abs(int(first.place) - int(second.place)) in (apart, 2 * apart)
