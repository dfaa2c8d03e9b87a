"""How a handwritten number may be misread, and how many misreadings apart two numbers are."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal, InvalidOperation

# If a writer's 1 looks like a 7, or their 4 like a 9, every one does. That counts as one edit.
_CONFUSED_DIGITS = str.maketrans("79", "14")
_CHARACTERS = "0123456789.-"


def edits_to_nearest(text: str, targets: Iterable[str]) -> int:
    """The fewest characters to change, add or drop to reach one of the targets."""
    folded = text.translate(_CONFUSED_DIGITS)
    return min(
        min(edit_distance(text, each), 1 + edit_distance(folded, each.translate(_CONFUSED_DIGITS)))
        for each in targets
    )


def edit_distance(first: str, second: str) -> int:
    """The Levenshtein distance."""
    row = list(range(len(second) + 1))
    for i, one in enumerate(first, start=1):
        above, row = row, [i]
        for j, other in enumerate(second):
            row.append(min(above[j] + (one != other), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def one_edit_away(text: str) -> set[str]:
    """The texts that are one misreading away from this one."""
    found = {text.translate(_CONFUSED_DIGITS), text.replace("7", "1"), text.replace("9", "4")}
    for at in range(len(text) + 1):
        for char in ("", *_CHARACTERS):
            found |= {text[:at] + char + text[at:], text[:at] + char + text[at + 1 :]}
    return found - {text}


def decimals(texts: Iterable[str]) -> Iterator[Decimal]:
    """The values of the texts that are decimals."""
    for text in texts:
        with suppress(InvalidOperation):
            yield Decimal(text)
