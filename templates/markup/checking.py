"""Finding what some format could not show, while the author is still there to mend it."""

from templates.markup.html import MATHML2
from templates.markup.plain import PLAIN
from templates.markup.typst import TYPST


def check_markup(text: str) -> set[str]:
    """The names of the figures that the text shows. Raises the UserError that an export would."""
    names: set[str] = set()

    def note(name: str, _alt: str) -> str:
        names.add(name)
        return ""

    for writer in (MATHML2, PLAIN, TYPST):
        writer.block(text, note)
    return names
