"""Which of a student's answers counts for each part: the latest that is not blank."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from grader.ledger.timestamps import Clock, copy_numbers
from grader.students.filing import Filed
from grader.typed import FormulaError, read_number

Work = Sequence[Filed]  # one student's, in the order of the ledger

_MOST_REPEATS = 20  # of the winning answer, that are compared with each rival


@dataclass(frozen=True, slots=True)
class Answer:
    """One hand-in's answer to one part."""

    typed: str
    origin: Filed
    run: int  # that brought it: a cell which a corrected table leaves alone is no newer
    has_returned: bool = False  # it is an earlier answer, in a new file with no timestamp


@dataclass(frozen=True, slots=True)
class Counted:
    """The answer that counts for a part, and any reason to doubt that it should."""

    answer: Answer
    rival: Answer | None = None  # a different one, which cannot be shown to be earlier
    emptied_by: Filed | None = None  # a corrected row that has an empty cell in its place


def collate(work: Work, labels: Mapping[str, str], clock: Clock) -> dict[str, Counted]:
    """The answer that counts, by label. `labels` maps a file's names for parts to their labels."""
    by_label: dict[str, list[Answer]] = {}
    for label, answer in _answers(work, labels):
        by_label.setdefault(label, []).append(answer)
    counted = {label: latest(answers, clock) for label, answers in by_label.items()}
    for label, row in _emptied(work, labels, counted):
        counted[label] = replace(counted[label], emptied_by=row)
    return counted


def latest(answers: Sequence[Answer], clock: Clock) -> Counted:
    """The latest answer. Where there is no order, the last in the ledger counts, with a rival."""
    if len(answers) == 1:
        return Counted(answers[0])
    fresh = [each for each in answers if not each.has_returned or each.origin.used] or answers
    winner = reduce(lambda best, each: best if _is_later(best, each, clock) else each, fresh)
    agree = {text: _is_same(text, winner.typed) for text in {a.typed for a in answers}}
    repeats = [winner, *[each for each in answers if agree[each.typed]][-_MOST_REPEATS:]]
    rivals = (
        each
        for each in reversed(answers)
        if not agree[each.typed] and not any(_outranks(own, each, clock) for own in repeats)
    )
    return Counted(winner, next(rivals, None))


def _is_same(first: str, second: str) -> bool:
    """Whether two texts are one answer, as `5.10` and `5.1` are, or `c` and `C`."""
    if first == second or (len(first) == 1 and first.upper() == second.upper()):
        return True
    try:
        return read_number(first)[0].value == read_number(second)[0].value
    except FormulaError:
        return False


def _outranks(first: Answer, second: Answer, clock: Clock) -> bool:
    """Whether the first is later, or both came back in one run, as in a copy of a whole folder."""
    together = first.has_returned and second.has_returned and first.run == second.run
    return together or _is_later(first, second, clock)


def _is_later(first: Answer, second: Answer, clock: Clock) -> bool:
    """Whether the first is later: by `use`, then timestamp, then run, then browser numbering."""
    one, other = first.origin, second.origin
    if one.used != other.used and max(one.used, other.used) >= max(first.run, second.run):
        return one.used > other.used
    if order := clock.compare(one.submission.timestamp, other.submission.timestamp):
        return order > 0
    if first.run != second.run:
        return first.run > second.run
    if one.hand_in.arrival == other.hand_in.arrival:
        return one.hand_in.rank > other.hand_in.rank
    (name, numbers), (other_name, other_numbers) = (
        copy_numbers(each.hand_in.file) for each in (one, other)
    )
    return name == other_name and numbers > other_numbers


def _answers(work: Work, labels: Mapping[str, str]) -> Iterator[tuple[str, Answer]]:
    """Each answer with its label, dated by the run in which it was new.

    An answer that a file's next version keeps is no newer for that. One that comes back in another
    file, with no timestamp, `has_returned`. So has one from a file that may only have been read
    again, if another file has answered that part since.
    """
    versions: dict[int | None, dict[tuple[str, str], Answer]] = {}  # by the file's arrival
    first_seen: dict[frozenset[tuple[str, str]], int] = {}  # the run, by a hand-in's answers
    in_rows: dict[tuple[str, str], Filed] = {}  # the first row of a table to give each answer
    timed: dict[str, int] = {}  # the run, by an entry that has a timestamp
    last_file: dict[str, str] = {}  # the last to bring an answer, by label
    kept = {(each.hand_in.follows, each.hand_in.entry) for each in work}  # in the next version
    for filed in work:
        hand_in = filed.hand_in
        is_last_copy = (hand_in.arrival, hand_in.entry) not in kept
        given = [(labels[name], text) for name, text in hand_in.given.items() if name in labels]
        before = versions.get(hand_in.follows, {})
        own = versions.setdefault(hand_in.arrival, {})
        is_timed = bool(filed.submission.timestamp)
        run = timed.setdefault(hand_in.entry, hand_in.run) if is_timed else hand_in.run
        is_repeat = first_seen.setdefault(frozenset(given), run) < run
        # A table is corrected cell by cell. A student's own file is handed in whole.
        inherits = bool(hand_in.place) or all(pair in before for pair in given)
        for pair in given:
            label, typed = pair
            is_overtaken = last_file.get(label, hand_in.file) != hand_in.file
            if inherits and pair in before:
                answer = before[pair]
            elif is_timed or before:
                is_old = hand_in.may_be_reread and is_overtaken and not is_timed
                answer = Answer(typed, filed, run, is_old)
            else:
                row = in_rows.get(pair) if hand_in.place else None
                is_stale = (
                    row is not None and row.hand_in.run < run and hand_in.repeats(row.hand_in)
                )
                answer = Answer(typed, filed, run, is_repeat or is_stale)
            if hand_in.place:
                in_rows.setdefault(pair, filed)
            if answer.origin is filed:
                last_file[label] = hand_in.file
            own[pair] = answer
            if is_last_copy:
                yield label, answer if answer.origin is filed else replace(answer, origin=filed)


def _emptied(
    work: Work, labels: Mapping[str, str], counted: Mapping[str, Counted]
) -> Iterator[tuple[str, Filed]]:
    """Each counted answer whose cell is empty in a later copy of its row."""
    for filed in work[1:]:
        hand_in = filed.hand_in
        empty = filed.submission.answers.keys() - hand_in.given.keys() if hand_in.place else ()
        for label in (labels[name] for name in empty if labels.get(name) in counted):
            old = counted[label].answer.origin
            if (
                old.hand_in.place
                and old.hand_in.run < hand_in.run
                and old.submission.timestamp == filed.submission.timestamp
                and hand_in.repeats(old.hand_in)
            ):
                yield label, filed
