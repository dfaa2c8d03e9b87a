"""Worksheets and solutions as tagged PDF, typeset by Typst."""

import msgspec

from problems.exam.printed import write_printed
from problems.sheet import Figure
from templates.environment import render
from templates.job import Job, Written
from templates.markup.figures import svg
from templates.markup.typst import TYPST, string
from templates.paper.document import Document, Rendered
from templates.paper.driver import Format, write_paper
from templates.paper.view import View
from templates.pdf.page_codes import NO_CODES, POSITIONS, Positions, code_pages
from templates.pdf.typesetter import Project, Typesetter, clear_typst_cache


def write(job: Job) -> Written:
    return write_paper(job, Format("pdf", _make, batch=16, typeset=_typeset, copier=True))


def _make(document: Document) -> Rendered:
    typesetter = Typesetter(document.overrides)
    view = View(document, TYPST, _figure, lambda name, _content: name, typesetter.printable)
    source = render(f"pdf/{document.kind}.typ", document.overrides, **view.values())
    return Rendered(source, notes=typesetter.notes())


def _typeset(document: Document, source: Rendered) -> Rendered:
    assert isinstance(source.content, str)
    typesetter = Typesetter(document.overrides)
    project = typesetter.project(source.content, document)
    rendered = (
        _with_codes(project, document) if document.kind == "worksheet" else Rendered(project.pdf())
    )
    if len(document.sheets) > 1:
        clear_typst_cache()
    return Rendered(rendered.content, notes=source.notes | rendered.notes | typesetter.notes())


def _with_codes(project: Project, document: Document) -> Rendered:
    """A worksheet with QR codes. They depend on the box positions, so it is laid out twice."""
    positions = msgspec.json.decode(project.evaluate(POSITIONS), type=Positions)
    coded = code_pages(document, positions)
    pdf = project.pdf(coded.pictures)
    write_printed(document.printed, coded.records, pdf)
    notes = [] if len(coded.records) == len(document.sheets) else [NO_CODES]
    return Rendered(pdf, notes=frozenset(notes))


def _figure(figure: Figure, alt: str) -> str:
    return f"#plot({string(svg(figure))}, {string(alt)}, read: {str(figure.grid).lower()})"
