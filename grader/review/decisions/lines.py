"""Parsing and writing the lines that state decisions.

A line from the marking screen starts with a stamp, `[2026-03-02 19:04:11 @3f9a2c1b]`: its time, and
a fingerprint of the work that it was written for. It applies to no other work, in any copy of the
exam's folder.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from grader.answers.submission import quoted
from grader.ledger.entries import Binding
from grader.review.decisions.records import (
    ATTEMPT_RULES,
    FINGERPRINT_DIGITS,
    IN_EXAM,
    NO_ITEMS,
    Decision,
)
from grader.students.headings import LABEL, label_of
from problems.errors import UserError, suggestion

# Each verb's words. A word's name, in lower case, is its field of `Decision`.
_FORMS = {
    "mark": "STUDENT PART POINTS [NOTE]",
    "read": "STUDENT PART ANSWER",
    "tick": "STUDENT PART ITEMS",
    "comment": "STUDENT PART NOTE",
    "worth": "PART ITEMS POINTS",
    "accept": "STUDENT PART ANSWER",
    "drop": "PART",
    "place": "FILE STUDENT [SHEET]",
    "name": "STUDENT OWNER",
    "use": "FILE [STUDENT]",
    "withdraw": "FILE [STUDENT]",
    "noted": "FILE",
    "release": "STUDENT",
    "left": "STUDENT",
    "sat": "STUDENT SHEET",
    "attempts": "RULE",
    "overrule": "LINE",
}
# A comment starts at a word's #. In a note, `#3`, `# 3` and `#tag` are text.
_QUOTED = r'(?:"(?P<straight>(?:[^"]|"")*)"|["“](?P<curly>(?:[^"”]|"")*)["”])(?!\S)'
_WORD = re.compile(rf"{_QUOTED}|(?P<comment>#.*)|(?P<bare>\S+)")
_WORD_OF_A_NOTE = re.compile(rf"{_QUOTED}|(?P<comment>#(?:\s+[^\d\s].*|\s*$))|(?P<bare>\S+)")
_WORDS_BEFORE_A_NOTE = {"mark": 4, "comment": 3}
_WITH_SPACES = ("ANSWER", "NOTE", "ITEMS", "POINTS", "OWNER")
_STAMP = re.compile(rf"\s*\[(?P<time>[\d :-]+?)(?: @(?P<work>[0-9a-f]{{{FINGERPRINT_DIGITS}}}))?\]")
_OVERRULE = re.compile(r"\s*overrule\b", re.IGNORECASE)
_ITEMS = re.compile(r"[1-9](?:[ ,]+[1-9])*")
_REST_OF_POINTS = re.compile(r"\d+/\d+|[¼-¾⅐-⅞]|%")  # as in `1 1/2` and `50 %`


def parse_decision(line: str, source: str, number: int) -> Decision | None:
    """The decision on that line of the file named `source`, or None for a comment."""
    return _parsed(line, source, f"{source}, line {number}")


def _parsed(line: str, source: str, where: str) -> Decision | None:
    stamp = _STAMP.match(line)
    line = line[stamp.end() if stamp else 0 :]
    if overruling := _OVERRULE.match(line):
        if not (other := _parsed(line[overruling.end() :], source, where)):
            raise UserError(f"{where}: write it as `overrule` and the whole of another line.")
        decision = Decision(where, f"overrule {other.text}", "overrule", overruled=other.text)
    elif words := list(words_of(line)):
        decision = _decision(where, words)
    else:
        return None
    if not stamp:
        return decision
    fingerprint = stamp["work"] or ""
    is_bound = fingerprint and decision.is_about_an_answer
    return replace(
        decision,
        where=f"{source}, line dated {stamp['time']}",  # its number changes as others are removed
        text=stamped(decision.text, stamp["time"], fingerprint),
        time=stamp["time"],
        fingerprint=fingerprint,
        binding=Binding(0, (fingerprint,)) if is_bound else None,
    )


def stamped(line: str, time: str, fingerprint: str = "") -> str:
    """A line as the marking screen writes it."""
    return f"[{time} @{fingerprint}] {line}" if fingerprint else f"[{time}] {line}"


def words_of(line: str) -> Iterator[str]:
    """A line's words, without their quotation marks and without its comment."""
    words_before_note, count, start = _WORDS_BEFORE_A_NOTE.get(_first_word(line)), 0, 0
    while True:
        in_note = words_before_note is not None and count >= words_before_note
        found = (_WORD_OF_A_NOTE if in_note else _WORD).search(line, start)
        if not found or found["comment"]:
            return
        yield found["bare"] or (found["straight"] or found["curly"] or "").replace('""', '"')
        count, start = count + 1, found.end()


def _first_word(line: str) -> str:
    return "".join(line.split(maxsplit=1)[:1]).lower()


def _decision(where: str, words: list[str]) -> Decision:
    verb, values = words[0].lower(), words[1:]
    if verb not in _FORMS:
        raise UserError(f"{where}: {quoted(words[0])} is no decision. {suggestion(verb, _FORMS)}")
    text, form = line_of(verb, *values), _FORMS[verb].split()
    if verb == "mark" and _REST_OF_POINTS.fullmatch("".join(values[3:4])):
        values[2:4] = [" ".join(values[2:4])]
    if form[-1].strip("[]") in _WITH_SPACES and len(values) > len(form):
        values[len(form) - 1 :] = [" ".join(values[len(form) - 1 :])]
    if not sum(not name.startswith("[") for name in form) <= len(values) <= len(form):
        raise UserError(f"{where}: write it as `{verb} {_FORMS[verb]}`.")
    fields = {name.strip("[]").lower(): value for name, value in zip(form, values, strict=False)}
    in_exam = fields.get("part", "").startswith(IN_EXAM)
    if "part" in fields:
        if not (label := LABEL.fullmatch(fields["part"].removeprefix(IN_EXAM))):
            raise UserError(
                f"{where}: {quoted(fields['part'])} is not a part's label, such as 1a. "
                f"Write it as `{verb} {_FORMS[verb]}`."
            )
        fields["part"] = label_of(label)
    if fields.get("rule", "best") not in ATTEMPT_RULES:
        raise UserError(f"{where}: write `attempts` and one of: {', '.join(ATTEMPT_RULES)}.")
    items = _items(where, verb, fields.pop("items")) if "items" in fields else ()
    return Decision(where, text, verb, in_exam=in_exam, items=items, binding=None, **fields)


def _items(where: str, verb: str, typed: str) -> tuple[int, ...]:
    """The rubric items that a `tick` or a `worth` names."""
    if verb == "tick" and typed.lower() in (NO_ITEMS, "-"):
        return ()
    if not _ITEMS.fullmatch(typed) or (verb == "worth" and len(typed) > 1):
        wanted = f"such as `1 3`, or `{NO_ITEMS}`" if verb == "tick" else "such as 2"
        raise UserError(f"{where}: {quoted(typed)} is not a rubric item's number, {wanted}.")
    return tuple(sorted({int(digit) for digit in typed if digit.isdigit()}))


def line_of(*words: str) -> str:
    """The line with these words, each in quotation marks where it needs them."""
    safe = ('"' + w.replace('"', '""') + '"' if re.search(r'^[#“]|[\s"]', w) else w for w in words)
    return " ".join(filter(None, safe))
