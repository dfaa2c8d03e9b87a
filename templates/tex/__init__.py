"""Worksheets and solutions as LaTeX, for pdflatex, lualatex or xelatex."""

from problems.sheet import Figure
from templates.environment import render
from templates.job import Job, Written
from templates.markup.figures import png
from templates.markup.latex import LATEX
from templates.paper.document import Document, Rendered
from templates.paper.driver import Format, write_paper
from templates.paper.pictures import Attachments
from templates.paper.view import View
from templates.tex.characters import fonts_needed, portable


def write(job: Job) -> Written:
    return write_paper(job, Format("tex", _make, batch=32))


def _make(document: Document) -> Rendered:
    attached = Attachments(document)

    def show(figure: Figure, _alt: str) -> str:
        return rf"\plot{{{attached.add('figure.png', png(figure))}}}"

    values = View(document, LATEX, show, attached.add).values()
    source = render(f"tex/{document.kind}.tex", document.overrides, **values)
    notes = frozenset(
        f"Some text needs the font {font}: install it, and compile with lualatex or xelatex. "
        "Otherwise the ID stands for a name, and a code (U+…) for other text."
        for font in fonts_needed(source)
    )
    return Rendered(portable(source), attached.files, notes)
