"""Making paper formats, and reading their text back as a student would see it."""

import re
import unicodedata
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

from lxml import etree, html
from markdown_it import MarkdownIt
from pypdf import PdfReader

from templates.formats import writer
from tests.support import job, require

FORMATS = ["pdf", "html", "md", "docx", "tex"]
AWKWARD = str(Path(__file__).parent / "data" / "awkward.md")
WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def write(form, folder, key, *, out=None, workers=1, keep=False, **layout):
    if form == "docx":
        require(find_spec("pypandoc"), "needs the docx extra")
    return writer(form)(replace(job(folder, key, **layout), out=out, workers=workers, keep=keep))


def pages(path):
    return [plain(page.extract_text()) for page in PdfReader(path).pages]


def word_part(path, name="word/document.xml"):
    with ZipFile(path) as archive:
        return etree.fromstring(archive.read(name))


def text_of(path):
    if path.suffix == ".pdf":
        return " ".join(pages(path))
    if path.suffix == ".docx":
        return plain(" ".join("".join(p.itertext()) for p in word_part(path).iter(f"{WORD}p")))
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".tex":
        return plain(source.partition(r"\begin{document}")[2].replace(r"\ensuremath{-}", "-"))
    page = MarkdownIt().enable("table").render(source) if path.suffix == ".md" else source
    return plain(" ".join(html.document_fromstring(page).body.itertext()))


def plain(text):
    spaced = re.sub(r"\s+", " ", unicodedata.normalize("NFKC", text))
    return spaced.replace("−", "-").replace("’", "'")
