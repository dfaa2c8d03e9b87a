"""Worksheets and solutions as web pages that need no other file. A worksheet can be answered."""

from problems.sheet import Figure
from templates.html.answer_page import answer_page
from templates.job import Job, Written
from templates.markup.figures import svg
from templates.markup.html import MATHML
from templates.markup.page import render_page
from templates.paper.document import Document, Rendered
from templates.paper.driver import Format, write_paper
from templates.paper.pictures import embedded
from templates.paper.view import View


def write(job: Job) -> Written:
    return write_paper(job, Format("html", _make, batch=100))


def _make(document: Document) -> Rendered:
    values = View(document, MATHML, _figure, embedded, wide_digits=True).values()
    if document.kind == "worksheet":
        values["answer_page"] = answer_page(document.exam, document.sheets[0])
    return Rendered(render_page(f"html/{document.kind}.html", document.overrides, **values))


def _figure(figure: Figure, alt: str) -> str:
    return f"<figure>{svg(figure, alt)}</figure>"
