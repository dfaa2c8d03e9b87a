"""The gaps of a cloze question, such as {1:NM:=94.3585:0.0015~%0%100:0.001#Feedback}."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import gcd

from problems.sheet import ChoicePart, NumberPart
from templates.lms.dialect import Shown
from templates.lms.pools import Question
from templates.lms.scale import Scale, centre_and_margin, digits
from templates.markup.html import MATHJAX
from templates.markup.plain import PLAIN
from templates.moodle.bank import EMBEDDED, choice_html

_LIKE_A_GAP = re.compile(r"\{(?=#|[0-9]*:)")


def gaps(question: Question, scale: Scale) -> Iterator[str]:
    weights = _weights([part.points for part in question.parts])
    for part, weight in zip(question.parts, weights, strict=True):
        if isinstance(part, NumberPart):
            kind, answers = "NM", _ranges(part, scale)
        else:
            kind, answers = "MR" if part.several else "MCV", _choices(part, question, scale)
        yield f"{{{weight}:{kind}:{'~'.join(answers)}}}"


def outside_gap(html: str) -> str:
    return _LIKE_A_GAP.sub("&#123;", html)


def _weights(points: Sequence[float]) -> list[int]:
    """Moodle takes only whole weights. Where points are not whole, their proportions are kept."""
    thousandths = [round(each * 1000) for each in points]
    unit = gcd(1000, *thousandths)
    return [each // unit for each in thousandths]


def _ranges(part: NumberPart, scale: Scale) -> Iterator[str]:
    for band in part.table:
        centre, margin = centre_and_margin(band)
        span = f"{centre!s}:{margin!s}"
        if "E" in span:  # `str` is four times as quick, but gives a tiny number an exponent
            span = f"{centre:f}:{margin:f}"
        yield f"{_credit(scale.share(band.credit))}{span}{_pop_up(band.feedback)}"
    if scale.credits.wrong:
        yield f"{_credit(scale.share(scale.credits.wrong))}*"


def _choices(part: ChoicePart, question: Question, scale: Scale) -> Iterator[str]:
    """A Responses download gives a choice as its text, so the text starts with its letter."""
    shown = Shown(question, EMBEDDED)
    for choice in part.choices:
        text = _inside_gap(f"({choice.letter}) {choice_html(choice, shown)}")
        yield _credit(scale.of_choice(part, choice)) + text + _say(shown.inline(choice.feedback))


@lru_cache(maxsize=1024)
def _pop_up(feedback: str) -> str:
    """A number's feedback is a pop-up, where LaTeX would stay raw."""
    return _say(MATHJAX.text(PLAIN.inline(feedback)))


def _say(html: str) -> str:
    return html and f"#{_inside_gap(html)}"


@lru_cache(maxsize=128)
def _credit(share: float) -> str:
    return "=" if share == 1 else f"%{digits(100 * share, 5)}%"


def _inside_gap(html: str) -> str:
    """Moodle decodes entities once, has no escape for ~, and reads a last \\ as an escape."""
    html = html.replace("~", "&#126;").replace("&", "&amp;").replace("}", r"\}").replace("#", r"\#")
    return f"{html} " if html.endswith("\\") else html
