"""The lines of an email reply that quote an earlier message."""

import re
from collections.abc import Iterable

Line = tuple[int, str]

# The Markdown worksheet puts each answer's line in a block quote.
_QUOTED = re.compile(r"\s*>(?!=|\s*(?:\*\*)?Answer \d)[\s>]*")
_OUTLOOK_RULE = re.compile(r"\s*(?:-{5} ?Original Message ?-{5}|_{32}\s+From: .*)\s*", re.I)


def split_quoted(lines: Iterable[Line]) -> tuple[list[Line], list[Line]]:
    """The writer's own lines, and the quoted ones without their `>`."""
    filled = [line for line in lines if line[1].strip()]
    own: list[Line] = []
    earlier: list[Line] = []
    for index, (number, text) in enumerate(filled):
        following = filled[index + 1][1] if index + 1 < len(filled) else ""
        if mark := _QUOTED.match(text):
            earlier.append((number, text[mark.end() :]))
        elif _OUTLOOK_RULE.fullmatch(text) or _OUTLOOK_RULE.fullmatch(f"{text} {following}"):
            return own, earlier + filled[index + 1 :]
        elif not (_QUOTED.match(following) and _is_attribution(text)):
            own.append((number, text))
    return own, earlier


def _is_attribution(text: str) -> bool:
    """Such as "On 3 March 2026, Ann Lee wrote:", in any language."""
    return text.rstrip().endswith(":") and len(text.split()) > 2
