"""The gaps of a cloze question, such as {1:NM:=94.3585:0.0015~%0%100:0.001#Feedback}."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import gcd

from problems.sheet import ChoicePart, NumberPart, Variant
from templates.lms.pools import Asked, Question
from templates.lms.scale import Scale, centre_and_margin, digits
from templates.markup.html import MATHJAX
from templates.markup.plain import PLAIN
from templates.moodle.bank import EMBEDDED, choice_html

_LIKE_A_GAP = re.compile(r"\{(?=#|[0-9]*:)")

# An answer's share of the gap's marks, its text and its feedback.
Row = tuple[float, str, str]


def gaps(question: Question, scale: Scale) -> Iterator[tuple[Asked, str]]:
    weights = _weights([part.points for part in question.parts])
    for part, weight in zip(question.parts, weights, strict=True):
        if isinstance(part, NumberPart):
            kind, rows = "NM", _ranges(part, scale)
        else:
            kind, rows = "MR" if part.several else "MCV", _choices(part, question.variant, scale)
        answers = [f"{_credit(share)}{text}{say and '#'}{say}" for share, text, say in rows]
        yield part, f"{{{weight}:{kind}:{'~'.join(answers)}}}"


def outside_gap(html: str) -> str:
    return _LIKE_A_GAP.sub("&#123;", html)


def _weights(points: Sequence[float]) -> list[int]:
    """Moodle takes only whole weights. Where points are not whole, their proportions are kept."""
    thousandths = [round(each * 1000) for each in points]
    unit = gcd(1000, *thousandths)
    return [each // unit for each in thousandths]


def _ranges(part: NumberPart, scale: Scale) -> Iterator[Row]:
    for band in part.table:
        centre, margin = centre_and_margin(band)
        yield scale.share(band.credit), f"{centre:f}:{margin:f}", _pop_up(band.feedback)
    if scale.credits.wrong:
        yield scale.share(scale.credits.wrong), "*", ""


def _choices(part: ChoicePart, variant: Variant, scale: Scale) -> Iterator[Row]:
    """A Responses download gives a choice as its text, so the text starts with its letter."""
    for choice in part.choices:
        text = f"({choice.letter}) {choice_html(choice, variant)}"
        say = str(EMBEDDED.inline(choice.feedback, variant))
        yield scale.of_choice(part, choice), _inside_gap(text), _inside_gap(say)


@lru_cache(maxsize=1024)
def _pop_up(feedback: str) -> str:
    """A number's feedback is a pop-up, where LaTeX would stay raw."""
    return _inside_gap(MATHJAX.text(PLAIN.inline(feedback)))


@lru_cache(maxsize=128)
def _credit(share: float) -> str:
    return "=" if share == 1 else f"%{digits(100 * share, 5)}%"


def _inside_gap(html: str) -> str:
    """Moodle decodes entities once, has no escape for ~, and reads a last \\ as an escape."""
    html = html.replace("~", "&#126;").replace("&", "&amp;").replace("}", r"\}").replace("#", r"\#")
    return f"{html} " if html.endswith("\\") else html
