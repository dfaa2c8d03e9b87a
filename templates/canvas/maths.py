"""Maths for Canvas: MathML that its sanitiser keeps, and shorter forms for long feedback."""

import re
from html import escape

from templates.markup.html import Html
from templates.markup.maths.mathml import mathml2
from templates.markup.maths.unicode import unicode

_SPACE = re.compile(r"<mspace\b([^>]*?)\s*/>")
_CELL = ' style="text-align:{};padding:.2em .7em;border:1px solid #aaa"'


def _mathml(tex: str, display: bool) -> str:
    """The sanitiser takes the width from `mspace`, and leaves it on `mpadded`."""
    return _SPACE.sub(r"<mpadded\1><mrow></mrow></mpadded>", mathml2(tex, display))


def _unicode(tex: str, display: bool) -> str:
    text = escape(unicode(tex, display), quote=False).replace("\n", "<br/>")
    return f'<span style="display:block;margin:.5em 2em">{text}</span>' if display else text


MATHML = Html(_mathml, _CELL)
DISPLAYS_ONLY = Html(lambda tex, display: (_mathml if display else _unicode)(tex, display), _CELL)
UNICODE = Html(_unicode)
