"""Worksheets and solutions as Markdown, with their figures in files beside them."""

from problems.sheet import Figure
from templates.environment import render
from templates.job import Job, Written
from templates.markup.figures import svg
from templates.md.writer import MARKDOWN
from templates.paper.document import Document, Rendered
from templates.paper.driver import Format, write_paper
from templates.paper.pictures import Attachments
from templates.paper.view import View


def write(job: Job) -> Written:
    return write_paper(job, Format("md", _make, batch=100))


def _make(document: Document) -> Rendered:
    attached = Attachments(document)

    def show(figure: Figure, alt: str) -> str:
        drawn = svg(figure, alt, background="#fff").encode()
        return MARKDOWN.image(attached.add("figure.svg", drawn), alt)

    values = View(document, MARKDOWN, show, attached.add).values()
    return Rendered(render(f"md/{document.kind}.md", document.overrides, **values), attached.files)
