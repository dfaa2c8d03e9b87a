"""Marking a choice, given by its letter, its text or its value."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from grader.marking.follow_through import Carried, Earlier, following_choices
from grader.marking.marks import Mark, Marked, followed, rests_on
from grader.typed import FormulaError, read_number
from grader.typed.characters import plain
from grader.typed.words import GREEK
from problems.exam.settings import Credits
from problems.formula.rounding import MAX_PLACES
from problems.sheet import Choice, ChoicePart, Verdict

MAX_LENGTH = 5000  # an LMS gives the whole text of every ticked choice

_LEAD = re.compile(
    r"^(?:(?:the|my) )?(?:answers?|ans|options?|choices?)\b(?: is| are)?[:=. ]*|^=", re.IGNORECASE
)
_BETWEEN_LETTERS = re.compile(r"\band\b|[\s,;&+/.()\[\]'\"*、]", re.IGNORECASE)
_LETTER_AND_TEXT = re.compile(r"\(?([A-Za-z]) *(?:[).:=]|- |(?=\()| (?=[-\d]))(.+)")
_LISTED = re.compile(r"\(?[A-Z][).:] ")
# Words after a letter that take it back, or go on to another letter.
_RETRACTION = re.compile(
    r"^(?i:or|and|no|not|but)\b|^(?i:(?:is )?(?:false|wrong|incorrect)|is not|isn't)\b"
    r"|\b(?:or|and|not) \(?[A-J]\b|\b[A-J]\W*$|(?: \(?[A-J]\)|[,;.] [A-J][.:]) "
)
_SPELLED = str.maketrans(
    {letter: name for name, letter in GREEK.items()}
    | {"π": "pi", "Φ": "Phi", "φ": "phi", "√": "sqrt", "≥": "ge"}
)


def mark_following_choice(
    part: ChoicePart, typed: str, earlier: Earlier, credits: Credits
) -> Marked:
    """The mark by the key, or by the student's own earlier answers if that is better."""
    mark, basis = mark_choice(part, typed, credits), None
    picked = next((choice for choice in part.choices if choice.letter == mark.read_as), None)
    if mark.verdict is not Verdict.CORRECT:
        as_keyed, following = mark, replace(credits, correct=credits.follow_through)
        for truths, its_basis in following_choices(part, earlier):
            pairs = zip(part.choices, truths, strict=True)
            choices = tuple(replace(choice, right=truth) for choice, truth in pairs)
            own = mark_choice(replace(part, choices=choices), typed, following)
            if own.verdict is Verdict.CORRECT and own.points >= mark.points:
                mark, basis = followed(as_keyed, own.points), its_basis
            elif own.verdict is Verdict.PARTIAL and own.points > mark.points:
                mark, basis = replace(as_keyed, verdict=own.verdict, points=own.points), its_basis
    return Marked(mark, chosen_value(picked, rests_on(mark, basis)) if picked else None, basis)


def chosen_value(choice: Choice, far_off: frozenset[str]) -> Carried | None:
    """What later parts work from, where the choice is a number."""
    if choice.value is None:
        return None
    right = choice.right
    return Carried((choice.value,), MAX_PLACES, right=right, from_key=right, far_off=far_off)


def mark_choice(part: ChoicePart, typed: str, credits: Credits) -> Mark:
    chosen = _read(part, typed)
    if len(chosen) > 1 and not part.several:
        raise FormulaError("it gives more than one choice, and one is needed")
    wrong = [choice for choice in chosen if not choice.right]
    mistake = next((choice.mistake for choice in wrong if choice.mistake), None)
    share = round(sum(map(part.weight, chosen)), 9) if part.several else float(not wrong)
    if len(chosen) == len(part.choices) and wrong:
        mistake, wrong = None, []  # ticking everything shows no belief in any of it
    if share >= 1:
        verdict, credit = Verdict.CORRECT, credits.correct
    elif share > 0:
        verdict, credit = Verdict.PARTIAL, share * credits.correct
    else:
        verdict = Verdict.MISTAKE if mistake else Verdict.WRONG
        credit = credits.of(verdict)
    told = chosen if verdict is Verdict.CORRECT else wrong
    return Mark(
        label=part.label,
        typed=typed,
        verdict=verdict,
        points=credit * part.points,
        value=chosen[0].value if len(chosen) == 1 else None,
        read_as=", ".join(choice.letter for choice in chosen),
        mistake=mistake,
        feedback=" ".join(dict.fromkeys(choice.feedback for choice in told if choice.feedback)),
    )


def _read(part: ChoicePart, typed: str) -> list[Choice]:
    text = plain(typed, MAX_LENGTH)
    ways = (_by_letters, _by_text, _by_letter_and_text, _by_value)
    for way in ways:
        if chosen := way(part.choices, text) or way(part.choices, _LEAD.sub("", text)):
            return [choice for choice in part.choices if choice in chosen]
    first, last = part.choices[0].letter, part.choices[-1].letter
    raise FormulaError(f"it is none of the choices: give a letter from {first} to {last}")


def _by_letters(choices: Sequence[Choice], text: str) -> list[Choice]:
    letters = _BETWEEN_LETTERS.sub("", text).upper()
    chosen = [choice for choice in choices if choice.letter in letters]
    spells_a_choice = len(letters) > 1 and _by_text(choices, text)
    return chosen if len(chosen) == len(letters) and not spells_a_choice else []


def _by_text(choices: Sequence[Choice], text: str) -> list[Choice]:
    """The choices whose texts, in any order, make up the whole of this one."""
    folds: tuple[Callable[[str], str], ...] = (str, str.lower)  # case alone tells Φ from φ
    for fold in folds:
        by_text = {
            fold(_without_markup(plain(choice.text, MAX_LENGTH))): choice for choice in choices
        }
        if len(by_text) < len(choices) or "" in by_text:
            continue
        known = "|".join(map(re.escape, sorted(by_text, key=len, reverse=True)))
        pieces = re.split(f"(?<![^;])({known})(?![^;])", fold(_without_markup(text)))
        if not "".join(pieces[::2]).strip(";"):
            return [by_text[piece] for piece in pieces[1::2]]
    return []


def _without_markup(text: str) -> str:
    """The text without what Markdown, LaTeX and an LMS add or take away."""
    text = re.sub(r"\\(?:var)?|[\s*_{}'\"]|\.(?!\d)|,(?!\d)", "", text.translate(_SPELLED))
    return text.strip(";")


def _by_letter_and_text(choices: Sequence[Choice], text: str) -> list[Choice]:
    """The choices in `C) 5.642`, or in `(A) One text; (C) Another`, as an LMS gives them."""
    chosen = []
    for piece in re.split(r"[,;] *(?=\(?[A-Z][).:] )", text):
        if not (match := _LETTER_AND_TEXT.fullmatch(piece)):
            return []
        lettered, rest = _by_letters(choices, match[1]), match[2].strip()
        bare = rest.removeprefix("(").removesuffix(")")
        named = _by_text(choices, rest) or _by_text(choices, bare) or _by_value(choices, bare)
        if named and named != lettered:
            raise FormulaError("its letter and its text name different choices")
        # Words may be shortened or rewritten, but a number that fits no choice is a doubt.
        wordy = lettered and lettered[0].value is None and not _RETRACTION.search(rest)
        if not (named or (wordy and _LISTED.match(piece))):
            return []
        chosen += lettered
    return chosen


def _by_value(choices: Sequence[Choice], text: str) -> list[Choice]:
    """The choice within 2% of the value, if every other is at least ten times as far from it."""
    values = [(choice.value, choice) for choice in choices if choice.value is not None]
    found = set()
    with suppress(FormulaError):
        for reading in read_number(text) if len(values) > 1 else ():
            typed = float(reading.value)
            (best, choice), (second, _) = sorted(values, key=lambda v: abs(v[0] - typed))[:2]
            if abs(best - typed) <= min(abs(best) / 50, abs(second - typed) / 10):
                found.add(choice)
    return list(found) if len(found) == 1 else []
