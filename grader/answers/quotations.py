"""The lines of an email reply that quote an earlier message."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

Line = tuple[int, str]  # its number in the file, and its text

# The Markdown worksheet puts each answer's line in a block quote, which is no quoted mail.
_QUOTE_MARK = re.compile(r"\s*>(?!=|\s*(?:\*\*)?Answer \d)[\s>]*")
_OUTLOOK_RULE = re.compile(r"\s*(?:-{5} ?Original Message ?-{5}|_{32}\s+From: .*)\s*", re.I)


def split_quoted(lines: Iterable[Line]) -> tuple[list[Line], list[Line]]:
    """The writer's own lines, and the quoted ones without their `>`."""
    filled = [line for line in lines if line[1].strip()]
    own: list[Line] = []
    quoted: list[Line] = []
    for index, (number, text) in enumerate(filled):
        following = filled[index + 1][1] if index + 1 < len(filled) else ""
        if is_quoted(text):
            quoted.append((number, unquoted(text)))
        elif is_outlook_rule(text, following):
            return own, quoted + filled[index + 1 :]
        elif not (is_quoted(following) and _is_attribution(text)):
            own.append((number, text))
    return own, quoted


def quoted_blocks(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Each run of lines that start with `>`, with the attribution above it."""
    above: list[Line] = []
    filled = (line for line in lines if line[1].strip())
    for is_quotation, run in groupby(filled, lambda line: is_quoted(line[1])):
        if is_quotation:
            yield [*(line for line in above[-1:] if _is_attribution(line[1])), *run]
        else:
            above = list(run)


def is_quoted(text: str) -> bool:
    return bool(_QUOTE_MARK.match(text))


def unquoted(text: str) -> str:
    return text[mark.end() :] if (mark := _QUOTE_MARK.match(text)) else text


def is_outlook_rule(text: str, following: str) -> bool:
    """Whether this is the line under which Outlook quotes a message, with no `>` marks."""
    return bool(_OUTLOOK_RULE.fullmatch(text) or _OUTLOOK_RULE.fullmatch(f"{text} {following}"))


def _is_attribution(text: str) -> bool:
    """Whether the line is like "On 3 March 2026, Ann Lee wrote:", in any language."""
    return text.rstrip().endswith(":") and len(text.split()) > 2
