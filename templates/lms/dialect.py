"""The HTML that one system takes. The macros of question.html write a question in it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from markupsafe import Markup

from problems.formula.tables import printed_table
from problems.sheet import Figure, NumberPart, TableName, Variant
from templates import wording
from templates.environment import render
from templates.lms.figures import shown_in
from templates.lms.pools import Asked
from templates.markup.figures import WIDTH
from templates.markup.html import Html

# A printed table: behind a heading that opens it, always open, or folded in half the characters.
TableForm = Literal["folded", "bare", "typewritten"]


@dataclass(frozen=True)
class Dialect:
    html: Html
    address: Callable[[Figure], str]  # an image's `src`
    table_form: TableForm
    warning: str = ""  # what this system does with anything but a decimal number

    points = staticmethod(wording.points)

    def text(self, plain: str) -> Markup:
        return Markup(self.html.text(plain))

    def inline(self, text: str, variant: Variant) -> Markup:
        if shown_in(variant, text):
            return self.block(text, variant)
        return Markup(self.html.inline(text))

    def block(self, text: str, variant: Variant) -> Markup:
        def image(name: str, alt: str) -> str:
            src = next(self.address(each) for each in variant.figures if each.name == name)
            return render("lms/figure.html", src=src, alt=alt, width=WIDTH).strip()

        return Markup(self.html.block(text, image))

    def ask(self, part: Asked, variant: Variant) -> Markup:
        """The question and the form of its answer, as one paragraph where the question is one."""
        gap = "\n\n" if "\n" in part.ask else " "
        return self.block(f"{part.ask}{gap}{wording.instruction(part)}", variant)

    def answer(self, part: Asked, variant: Variant) -> Markup:
        """With no letters, which an LMS may shuffle or replace with its own."""
        if isinstance(part, NumberPart):
            return Markup(wording.shown_answer(part))
        right = (choice.text for choice in part.choices if choice.right)
        return Markup("; ").join(self.inline(text, variant) for text in right)

    def table(self, name: TableName) -> Markup:
        return _table(name, self.html, self.table_form)


@cache
def _table(name: TableName, html: Html, form: TableForm) -> Markup:
    return Markup(render("lms/table.html", table=printed_table(name), html=html, form=form))
