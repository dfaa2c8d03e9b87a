"""Worksheets and solutions for Word. Pandoc makes them from Markdown, with native equations."""

import os
import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from problems.errors import UserError
from problems.sheet import Figure
from templates.archive import write_zip
from templates.docx.writer import WORD
from templates.environment import render
from templates.job import Job, Written
from templates.markup.figures import png
from templates.paper.document import Document, Rendered
from templates.paper.driver import Format, write_paper
from templates.paper.pictures import embedded
from templates.paper.view import View

_DIALECT = (
    "commonmark+attributes+bracketed_spans+fenced_divs+pipe_tables+raw_attribute"
    "+tex_math_dollars-raw_html"
)
_FILTER = Path(__file__).with_name("widths.lua")
_OPTIONS = (f"--from={_DIALECT}", "--to=docx", "--output=-", f"--lua-filter={_FILTER}")
# Pandoc takes the styles, the page and the footer from a "reference" document, made of these.
_REFERENCE = {
    "word/document.xml": "docx/page.xml",
    "word/styles.xml": "docx/styles.xml",
    "word/footer1.xml": "docx/footer.xml",
    "word/_rels/document.xml.rels": "docx/relationships.xml",
}
_EPOCH = {"SOURCE_DATE_EPOCH": "315532800"}  # 1980, in place of the clock; no zip date is earlier


def write(job: Job) -> Written:
    return write_paper(job, Format("docx", partial(_make, _pandoc()), batch=2))


def _pandoc() -> str:
    try:
        from pypandoc import get_pandoc_path

        return str(get_pandoc_path())
    except (ImportError, OSError) as error:
        raise UserError(
            "The format docx needs Pandoc. Install it with `pip install pypandoc-binary`. If you "
            'used uv or pipx, install riskdrill again as ".[docx]", with --force.'
        ) from error


def _make(pandoc: str, document: Document) -> Rendered:
    values = View(document, WORD, _figure, embedded, wide_digits=True).values()

    def fill(name: str) -> str:
        return render(name, document.overrides, **values)

    line_length = 42 if document.layout.large_print else 70  # in characters, for widths.lua
    with TemporaryDirectory() as scratch:
        reference = Path(scratch, "reference.docx")
        write_zip(reference, [(part, fill(name)) for part, name in _REFERENCE.items()])
        done = subprocess.run(
            [pandoc, *_OPTIONS, f"--columns={line_length}", "--reference-doc", reference],
            input=fill(f"docx/{document.kind}.md").encode(),
            capture_output=True,
            env=os.environ | _EPOCH,
        )
    complaint = done.stderr.decode(errors="replace").strip()
    if done.returncode:
        raise UserError(f"{document.path}: Pandoc could not make this file. {complaint}")
    notes = [f"{document.path}: {complaint.splitlines()[0]}"] if complaint else []
    return Rendered(done.stdout, notes=frozenset(notes))


def _figure(figure: Figure, alt: str) -> str:
    image = WORD.image(embedded("figure.png", png(figure)), alt)
    return f'\n\n::: {{custom-style="Figure"}}\n{image}{{width=110mm}}\n:::\n\n'
