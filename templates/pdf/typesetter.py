"""Running Typst, with the fonts that the text needs.

Under PDF/UA a glyph that no font has is an error and not a box, which is how fonts are tried here.
"""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from typst import Compiler, Fonts, TypstError

from problems.errors import UserError
from templates.markup.typst import string
from templates.paper.scripts import noto_family

_HERE = Path(__file__).parent
# Typst also carries a typewriter face. Its Arabic is no way to print a name, hence no fallback.
_TRIAL = """#set document(title: "Trial")
#set text(font: ("Libertinus Serif", "New Computer Modern Math"), fallback: {})
#{}"""


@dataclass(frozen=True)
class Typesetter:
    overrides: Path
    missing: set[str] = field(default_factory=set)

    def printable(self, text: str) -> bool:
        if _prints(text, system=False) or _prints(text, system=True):
            return True
        self.missing.update(_lacking(text) or text)
        return False

    def pdf(self, source: str, style: str, target: Path) -> bytes:
        """A character that no font has is spelt as its code point."""
        foreign = {char for char in set(source) if not _prints(char, system=False)}
        for char in _lacking("".join(foreign)):
            self.missing.add(char)
            source = source.replace(char, f" U+{ord(char):04X} ")
        # A template of the instructor's may name any installed font, and read the folder it is in.
        overridden = self.overrides.is_dir()
        try:
            return _compile(
                {"main.typ": source.encode(), "style.typ": style.encode()},
                system=bool(foreign) or overridden,
                root=self.overrides if overridden else _HERE,
            )
        except TypstError as error:
            where = f"the templates in {self.overrides}" if overridden else "the problems' text"
            detail = error.diagnostic.strip() if overridden else error.message
            raise UserError(f"{target}: could not be typeset. Check {where}.\n{detail}") from error

    def notes(self) -> frozenset[str]:
        return frozenset(
            f"Install the font {noto_family(char)} and run this again: no font here has some of the "
            "characters. Until then the ID stands for a name, and a code (U+…) for any other text."
            for char in self.missing
        )


def _lacking(text: str) -> list[str]:
    return [char for char in text if not _prints(char, False) and not _prints(char, True)]


@lru_cache(maxsize=8192)
def _prints(text: str, system: bool) -> bool:
    if text.isascii():
        return True
    trial = _TRIAL.format(str(system).lower(), string(text))
    try:
        _compile({"main.typ": trial.encode()}, system=system, root=_HERE)
    except TypstError:
        return False
    return True


def _compile(files: dict[str, bytes], *, system: bool, root: Path) -> bytes:
    pdf = _compiler(system).compile(files, root=root, pdf_standards="ua-1")  # type: ignore[type-var]
    assert isinstance(pdf, bytes)
    return pdf


@cache
def _compiler(system: bool) -> Compiler:
    """Kept for its caches. Finding the system's fonts takes longer than several sheets."""
    return Compiler(font_paths=Fonts(include_system_fonts=system))
