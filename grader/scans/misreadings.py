"""How far apart two written numbers are, for a recogniser."""

from collections.abc import Iterable

# A writer whose 1 looks like a 7 writes every 1 so. All these changes together count as one.
_HABITS = str.maketrans("79", "14")
_CHARACTERS = "0123456789.-"


def edits_to_nearest(text: str, targets: Iterable[str]) -> int:
    """The fewest characters to change, add or drop to reach one of the targets."""
    folded = text.translate(_HABITS)
    return min(
        min(edit_distance(text, each), 1 + edit_distance(folded, each.translate(_HABITS)))
        for each in targets
    )


def edit_distance(first: str, second: str) -> int:
    row = list(range(len(second) + 1))
    for i, one in enumerate(first, start=1):
        above, row = row, [i]
        for j, other in enumerate(second):
            row.append(min(above[j] + (one != other), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def neighbours(text: str) -> set[str]:
    """What may have been written, if this is one misreading away from it."""
    found = {text.translate(_HABITS), text.replace("7", "1"), text.replace("9", "4")}
    for at in range(len(text) + 1):
        for char in ("", *_CHARACTERS):
            found |= {text[:at] + char + text[at:], text[:at] + char + text[at + 1 :]}
    return found - {text}
