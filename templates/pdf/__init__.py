"""Worksheets and solutions as tagged PDF, typeset by Typst."""

from problems.sheet import Figure
from templates.environment import render
from templates.job import Job, Written
from templates.markup.figures import svg
from templates.markup.typst import TYPST, string
from templates.paper.document import Document, Made
from templates.paper.driver import Format, write_paper
from templates.paper.view import View
from templates.pdf.typesetter import Typesetter, forget


def write(job: Job) -> Written:
    return write_paper(job, Format("pdf", _make, batch=16, typeset=_typeset, copier=True))


def _make(document: Document) -> Made:
    typesetter = Typesetter(document.overrides)
    view = View(document, TYPST, _figure, lambda name, _content: name, typesetter.printable)
    source = render(f"pdf/{document.kind}.typ", document.overrides, **view.values())
    return Made(source, notes=typesetter.notes())


def _typeset(document: Document, source: Made) -> Made:
    assert isinstance(source.content, str)
    typesetter = Typesetter(document.overrides)
    pdf = typesetter.pdf(source.content, document.layout, document.path)
    if len(document.sheets) > 1:
        forget()
    return Made(pdf, notes=source.notes | typesetter.notes())


def _figure(figure: Figure, alt: str) -> str:
    return f"#plot({string(svg(figure))}, {string(alt)}, read: {str(figure.grid).lower()})"
