"""The text file that Blackboard puts beside each attempt's own files."""

import re
from dataclasses import dataclass

_RECEIPT = re.compile(r"Name: .*\nAssignment: .*\n(?:.*\n){1,6}?Submission Field:\n")
_NO_TEXT = "There is no student submission text data for this assignment."
_NO_COMMENTS = "There are no student comments for this assignment."


@dataclass(frozen=True)
class Receipt:
    typed: str  # into the assignment's text box; it may be HTML
    comments: str


def read_receipt(text: str) -> Receipt | None:
    if not (head := _RECEIPT.match(text)):
        return None
    body = text[head.end() :].rpartition("\nFiles:\n")[0]
    typed, found, comments = body.rpartition("\nComments:\n")
    if not found:
        return None
    return Receipt(typed.replace(_NO_TEXT, "").strip(), comments.replace(_NO_COMMENTS, "").strip())
