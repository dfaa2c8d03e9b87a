"""A location in a user's file, and reading TOML there so that every error names its line."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any, TypeVar

import msgspec

from problems.errors import UserError, suggestion
from problems.file.toml_errors import allowed_words, reworded, toml_fix

T = TypeVar("T")
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*"|'[^'\n]*+')[ \t]*+){30}""")


class LocatedError(UserError):
    """An error at a location in a file."""

    keys: tuple[str, ...] = ()  # the location's TOML keys


@dataclass(frozen=True)
class Location:
    """A place in a file, given by TOML keys or quoted text. Its line is found on demand."""

    file: str
    text: str  # of the whole file
    first_line: int = 1
    keys: tuple[str, ...] = ()
    quote: str = ""  # text found at the location, where keys alone are too coarse

    def at(self, *keys: str) -> "Location":
        return replace(self, keys=self.keys + keys)

    def near(self, quote: object) -> "Location":
        return replace(self, quote=str(quote).strip().partition("\n")[0][:100])

    def resembling(self, *texts: str) -> "Location":
        """The line that holds the first of these filled-in texts, or else is most like them all."""
        matchers = [SequenceMatcher(None, "", _wording(text)[:300], False) for text in texts]

        def likeness(line: str) -> tuple[bool, int]:
            for matcher in matchers:
                matcher.set_seq1(_wording(line))
            return texts[0] in line, sum(matcher.find_longest_match().size for matcher in matchers)

        lines = self.text.split("\n")
        return Location(self.file, self.text, 1 + lines.index(max(lines, key=likeness)))

    def error(self, message: str, *, lines_on: int = 0) -> LocatedError:
        error = LocatedError(f"{self.label(lines_on)}: {message}")
        error.keys = self.keys
        return error

    def label(self, lines_on: int = 0) -> str:
        keys = f" ({'.'.join(self.keys)})" if self.keys else ""
        return f"{self.file}, line {self._line + lines_on}{keys}"

    @cached_property
    def _line(self) -> int:
        """The line number. tomllib keeps no positions, so each key is searched for in turn."""
        offset = sum(len(line) + 1 for line in self.text.split("\n")[: self.first_line - 1])
        patterns = [
            rf"^(?:[^#\n]*?[\[{{,.])??[ \t]*(?P<it>[\"']?{re.escape(key)}[\"']?)[ \t]*[.=\]]"
            for key in self.keys
        ]
        for pattern in [*patterns, f"(?P<it>{re.escape(self.quote)})"]:
            start = self.text.rfind("\n", 0, offset) + 1
            found = re.compile(pattern, re.MULTILINE).finditer(self.text, start)
            offset = next((at for each in found if (at := each.start("it")) >= offset), offset)
        return self.text.count("\n", 0, offset) + 1

    def toml(self, text: str) -> dict[str, Any]:
        """Read TOML whose lines are numbered as the file's are."""
        if deep := _DEEP_KEY.search(text):  # tomllib's memory grows with the square of the depth
            raise self.near(deep[0]).error("this key has too many dots. Shorten it.")
        try:
            return tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error), re.DOTALL)
            lines = text.rstrip().split("\n")
            line = min(int(found[2]), len(lines)) if found else len(lines)
            problem = found[1] if found else str(error)[:80]
            message = f"not valid TOML ({problem}). {toml_fix(lines[line - 1], problem)}"
            raise Location(self.file, self.text, line).error(message) from None

    def read(self, data: object, kind: type[T], sections: Mapping[str, str] | None = None) -> T:
        """The data as a record of this kind, or an error about the key that is at fault.

        `sections` says where keys belong that are easily put here by mistake.
        """
        if isinstance(data, dict) and (known := getattr(kind, "__struct_encode_fields__", None)):
            for key in data:
                if key in known:
                    continue
                if sections and key in sections:
                    raise self.at(key).error(f"'{key}' belongs {sections[key]}. Move it there.")
                raise self.at(key).error(f"unknown key '{key}'. {suggestion(key, known)}")
        try:
            return msgspec.convert(data, kind)
        except msgspec.ValidationError as error:
            problem, _, path = str(error).partition(" - at ")
            keys = re.findall(r"\.([\w-]+)", path)
            if invalid := re.fullmatch(r"Invalid enum value '?(.*?)'?", problem, re.DOTALL):
                hint = suggestion(invalid[1], allowed_words(kind, keys[0]))
                raise self.at(*keys).error(f"it cannot be '{invalid[1]}'. {hint}") from None
            raise self.at(*keys).error(reworded(problem)) from None


def _wording(text: str) -> str:
    """The text without what filling it in changes: tags, numbers, spacing and TOML escapes."""
    return re.sub(r"<[<%][^<>]*>>?|[\d\s{}]|\\(?=\\)", "", text)
