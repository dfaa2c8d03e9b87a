"""Whether a dash between a label and its answer is a minus sign or punctuation."""

import re
from collections.abc import Mapping
from enum import Enum, auto

_DASH = re.compile(r"[-–—](\s*)(?=\S)")
_NUMBER = re.compile(r"[-−–\d.(√]|[a-z]+\(")  # the start of something that can take a sign
_NEGATIVE = re.compile(r"[-−–]\s*[\d.]")
_FEWEST_DASHES = 3  # that show a way of writing, and not a few negative answers
_DOUBT = "The dash may be a minus sign, or only stand after the label."


class _Style(Enum):
    MINUS = auto()  # 1a: -5
    TIGHT = auto()  # 1a -5    1a:-5
    LOOSE = auto()  # 1a: - 5
    SPACED = auto()  # 1a - 5    1a:- 5


def settle_dashes(
    answers: Mapping[str, str], gaps: Mapping[str, str]
) -> tuple[dict[str, str], dict[str, str]]:
    """The answers without punctuating dashes, and a doubt for each dash that could be either.

    `gaps` holds the text between each label and its answer. A dash with a space after it is
    punctuation where every answer has a dash. One that touches its number is punctuation only
    where the file also has two in a row, as in `1b --7`.
    """
    dashes = {label: dash for label, typed in answers.items() if (dash := _DASH.match(typed))}
    styles = {label: _style(gaps.get(label, ": "), dash[1]) for label, dash in dashes.items()}
    rests = {label: answers[label][dash.end() :] for label, dash in dashes.items()}
    given = sum(bool(typed.strip("-–— ")) for typed in answers.values())
    on_all = len(dashes) >= given
    on_most = len(dashes) >= _FEWEST_DASHES and 4 * len(dashes) >= 3 * given
    doubled = {styles[label] for label, rest in rests.items() if _NEGATIVE.match(rest)}
    settled, doubts = dict(answers), {}
    for label, style in styles.items():
        is_apart = style in (_Style.LOOSE, _Style.SPACED)
        if on_all and (style in doubled or (is_apart and on_most)):
            settled[label] = rests[label]
        elif not _NUMBER.match(rests[label]):
            settled[label] = rests[label] if len(rests[label]) == 1 and on_all else answers[label]
        elif style is _Style.SPACED or (
            style is not _Style.MINUS and (on_most or (on_all and (is_apart or given > 1)))
        ):
            doubts[label] = _DOUBT
        elif is_apart:
            settled[label] = f"-{rests[label]}"
    return settled, doubts


def _style(gap: str, space_after: str) -> _Style:
    closes_label = bool(gap.strip(". ")) and not gap.endswith(":")
    if space_after:
        return _Style.LOOSE if closes_label else _Style.SPACED
    return _Style.MINUS if closes_label else _Style.TIGHT
