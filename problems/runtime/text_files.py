"""Reading a user's file, within a limit and in whatever encoding it has."""

import re
from pathlib import Path

from problems.errors import UserError

# A short file fits many old encodings, so only the commonest are considered.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp932", "cp949", "gb18030", "big5hkscs"),
)
_CYRILLIC_WORD = re.compile(rb"[\xc0-\xff]{4}")  # without one, 5×10 would be read as 5Ч10
_DOUBLED_RETURN = re.compile("\r\r(?<!\r\r\r)\r*+\n")  # as Python's csv writes on Windows


def read_limited(path: Path, limit: int) -> bytes:
    """A file's bytes, or a refusal that comes before reading more than `limit` of them."""
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"{path}: could not be read ({error.strerror}).") from error
    if len(content) > limit:
        raise UserError(f"{path}: larger than the limit of {limit // 1000:,} kB.")
    return content


def encoding_of(content: bytes) -> str | None:
    """The likeliest encoding, or None if the bytes are not text."""
    import chardet

    likely = (*_ENCODINGS, "cp1251") if _CYRILLIC_WORD.search(content) else _ENCODINGS
    return chardet.detect(content, max_bytes=len(content) + 1, include_encodings=likely)["encoding"]


def decode_text(content: bytes, encoding: str | None = None) -> str | None:
    """The text, with every line ending in a bare line feed, or None if the bytes are not text."""
    if not (encoding := encoding or encoding_of(content)):
        return None
    text = _DOUBLED_RETURN.sub("\n", content.decode(encoding, errors="replace"))
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\u2028", "\n")


def read_text(path: Path, limit: int) -> str:
    text = decode_text(read_limited(path, limit))
    if text is None:
        raise UserError(f"{path}: not a text file. Save it as plain text.")
    return text
