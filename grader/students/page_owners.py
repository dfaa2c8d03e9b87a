"""Whose a scanned page is: by its code or, on a lettered version, by the ID written on it."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from grader.answers.submission import Clue, Submission
from grader.ledger.hand_ins import HandIn
from grader.scans.misreadings import edits_to_nearest
from grader.scans.records import PageStatus, ScannedPage
from grader.students.headings import Role
from grader.students.matching import Match, Unplaced
from grader.students.register import Register
from grader.students.senders import owner
from problems.exam.printed import OWNER

_CONFIDENT = 0.8  # the least probability of an ID that is trusted
_FAR_APART = 3  # edits between two IDs, for one not to be a misreading of the other


def page_owner(
    submission: Submission, file_clues: Sequence[Clue], register: Register
) -> Match | Unplaced:
    """The page's student before any decision, or why it has none."""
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
    return owner(submission, (*file_clues, *_trusted_id(page, register)), register)


def _trusted_id(page: ScannedPage, register: Register) -> Iterator[Clue]:
    """The written ID, if it is clear, is on the roster, and is unlike every other ID there."""
    text = written_id(page)
    box = next((box for box in page.boxes if box.label == OWNER), None)
    is_clear = box and not box.flags and box.confidence >= _CONFIDENT
    if is_clear and text in register.ids and _is_unlike(text, register.ids.keys() - {text}):
        yield Role.ID, text


def _is_unlike(text: str, others: Collection[str]) -> bool:
    return not others or edits_to_nearest(text, others) >= _FAR_APART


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
    # The placed pages by sheet code and ID, both as the ID was read and as a person gave it.
    confirmed: dict[tuple[str, str], list[HandIn]] = {}
    for each in (each for each in placed if each in pages):
        for text in {ids[each], placed[each].student.id} - {""}:
            confirmed.setdefault((pages[each].sheet, text), []).append(each)
    in_pile = {(pages[each].sheet, text) for each, text in ids.items() if text} | confirmed.keys()
    for each in (each for each in unplaced if each in pages and pages[each].is_identified):
        sheet = pages[each].sheet
        with_same_id = confirmed.get((sheet, ids[each]), [])
        if len({placed[page].student.id for page in with_same_id}) != 1:
            continue
        match = placed[with_same_id[0]]
        own_ids = {ids[page] for page in with_same_id} | {match.student.id}
        other_ids = [text for code, text in in_pile if code == sheet and text not in own_ids]
        is_in_order = any(_lie_in_order(page, each, pages) for page in with_same_id)
        if is_in_order or _is_unlike(ids[each], other_ids):
            yield each, match


def _lie_in_order(first: HandIn, second: HandIn, pages: Mapping[HandIn, ScannedPage]) -> bool:
    """Whether they are as far apart in one file as in the sheet, with or without blank backs."""
    if first.arrival != second.arrival or not (first.place + second.place).isdigit():
        return False
    apart = abs(pages[first].number - pages[second].number)
    return apart > 0 and abs(int(first.place) - int(second.place)) in (apart, 2 * apart)
