"""Running Typst, with the fonts that the text needs.

Under PDF/UA a glyph that no font has is an error and not a box, which is how fonts are tried here.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from msgspec.structs import asdict
from typst import Compiler, Fonts, TypstError

from problems.errors import UserError
from templates.environment import render
from templates.markup.typst import string
from templates.paper.document import Document
from templates.paper.writing_systems import noto_family

_HERE = Path(__file__).parent
# Typst also carries a typewriter face. Its Arabic is no way to print a name, hence `fallback`.
_TRIAL = """#set document(title: "Trial")
#set text(font: ("Libertinus Serif", "New Computer Modern Math"), fallback: {})
#{}"""
_CACHED_DOCUMENTS = 10  # Typst keeps what it worked out for so many documents


@dataclass(frozen=True)
class Typesetter:
    """Prepares a document's Typst sources, and notes the characters that no font has."""

    overrides: Path
    missing: set[str] = field(default_factory=set)  # characters that no font has

    def printable(self, text: str) -> bool:
        if _has_any_font(text):
            return True
        self.missing.update([char for char in text if not _has_any_font(char)] or text[0])
        return False

    def project(self, source: str, document: Document) -> "Project":
        """The files that Typst needs. A character that no font has is spelt as its code point."""
        layout = document.layout
        foreign = [char for char in set(source) if not _has_font(char, system=False)]
        for char in foreign:
            if not self.printable(char):
                source = source.replace(char, f" U+{ord(char):04X} ")
        # Typst reuses a layout only for content from the same place in the source. Inside `eval`
        # everything has the same place, so the text that sheets share is set once: twice as fast.
        files = {
            "main.typ": render("pdf/main.typ", source=string(source), document=document),
            "codes.json": "[]",
            "layout.json": json.dumps(asdict(layout)),
        }
        # The instructor's templates may name any installed font, and read their own folder.
        # Our own style is left on disk, where Typst parses it only once.
        if has_overrides := (self.overrides / "pdf").is_dir():
            files["style.typ"] = render("pdf/style.typ", self.overrides, layout=layout)
            files["scanning.typ"] = render("pdf/scanning.typ")
        root = self.overrides if has_overrides else _HERE
        return Project(files, root, bool(foreign) or has_overrides, document.path)

    def notes(self) -> frozenset[str]:
        return frozenset(
            f"Some text needs the font {noto_family(char)}: install it, and run `riskdrill export` "
            "with `--to pdf`. For now the ID stands for a name, and a code (U+…) for other text."
            for char in self.missing
        )


@dataclass(frozen=True)
class Project:
    """The Typst sources of one PDF."""

    files: dict[str, str]
    root: Path
    system_fonts: bool
    target: Path

    def evaluate(self, expression: str) -> str:
        """A Typst expression's value as JSON, once the pages are laid out."""
        # A compiler that has compiled no longer evaluates files in memory, hence a new one.
        compiler = Compiler(_sources(self.files), self.root, _fonts(self.system_fonts))
        try:
            return compiler.eval(expression)
        except RuntimeError:
            self.pdf()  # it fails too, and with Typst's message and hints
            raise

    def pdf(self, codes: Sequence[str | None] = ()) -> bytes:
        """The PDF, with the SVG picture in `codes` laid over each page."""
        files = self.files | {"codes.json": json.dumps(codes)}
        with self._reporting():
            return _compile(files, self.system_fonts, self.root)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except TypstError as error:
            has_overrides = self.root != _HERE
            where = (
                f"the templates in {self.root / 'pdf'}" if has_overrides else "the problems' text"
            )
            why = "; ".join([error.message, *error.hints])
            raise UserError(
                f"{self.target}: could not be typeset ({why}). Check {where}."
            ) from error


def clear_typst_cache() -> None:
    """Empty Typst's cache, which for a file of many sheets is hundreds of megabytes."""
    for _ in range(_CACHED_DOCUMENTS + 1):
        _compiles("", system=False)


def _has_any_font(text: str) -> bool:
    return _has_font(text, system=False) or _has_font(text, system=True)


@lru_cache(maxsize=8192)
def _has_font(text: str, system: bool) -> bool:
    return text.isascii() or _compiles(text, system)


def _compiles(text: str, system: bool) -> bool:
    try:
        _compile({"main.typ": _TRIAL.format(str(system).lower(), string(text))}, system, _HERE)
    except TypstError:
        return False
    return True


def _compile(files: dict[str, str], system: bool, root: Path) -> bytes:
    pdf = _compiler(system).compile(_sources(files), root=root, pdf_standards="ua-1")
    assert isinstance(pdf, bytes)
    return pdf


def _sources(files: dict[str, str]) -> Any:  # the stub omits a dict
    return {name: text.encode() for name, text in files.items()}


@cache
def _compiler(system: bool) -> Compiler:
    return Compiler(font_paths=_fonts(system))


@cache
def _fonts(system: bool) -> Fonts:
    """Typst's own fonts, and if asked the system's, which take several sheets' time to find."""
    return Fonts(include_system_fonts=system)
