"""Putting a variant's text through every writer, and tracing a fault back to its line."""

import re
from collections.abc import Iterator, Sequence
from typing import assert_never

from problems.checking.report import FaultError
from problems.errors import UserError
from problems.file.location import Location
from problems.sheet import ChoicePart, FormulaPart, NumberPart, RubricPart, TextPart, Variant
from templates.markup.checking import check_markup
from templates.markup.figures import svg
from templates.markup.parse import extract_values, tree
from templates.markup.typst import TYPST

_MOST_TYPESET = 400  # texts that differ in more than their digits
_CODE = re.compile(r"(`+).*?\1|\]\([^)]*\)", re.DOTALL)
# Text that every format can show, but that is almost surely a mistake.
_LIKELY_TYPOS = {
    r"[\d)] ?[-+−] ?[-−]\d": "has two signs in a row. Show a value whole, as << x >>",
    r"\d\.\d*(?:0{7}[1-9]|9{8})\d*": "is rounding noise. Show it with << x | fixed(4) >>",
    r"\w ?(?:>>|%>)(?!\S)": "ends a tag that was never opened. Write << name >>",
}
_OUTSIDE_MATHS = re.compile(r"(?<!\\)\\(?:[a-zA-Z]{2,}|\(|\[(?=\s|[^]]*[=^]))")
_UNCLOSED = re.compile(r"(?<![\\\w])\$[A-Za-z]\w*(?: \w+)?")
_INTO_MATHS = "is LaTeX outside maths. Put it between $ and $, with no space just inside them"
_DEAD_LINK = (
    "leads nowhere, since students get no such file. Give a whole address, with https://, or put "
    "the data in the problem."
)
_WHOLE_ADDRESS = re.compile(r"https?://[^/]|mailto:.", re.IGNORECASE)
_FORMULA_OR_IMAGE = re.compile(r"\$\$[^$]+\$\$|\$[^$\s][^$]*\$|!\[[^][]*\]\([^()]*\)")


def refuse_unshowable(variant: Variant, location: Location) -> None:
    """Raise what an export of this variant would, but with the line of the problem file."""
    for text in _texts(variant):
        try:
            check_markup(text)
        except UserError as error:
            refused = next(filter(_is_refused, _FORMULA_OR_IMAGE.findall(text)), text)
            raise FaultError(
                _source_line(location, text, refused).error(str(error)), variant
            ) from None
        if stray := _OUTSIDE_MATHS.search(_CODE.sub("", extract_values(text)[0])):
            raise _fault(variant, location, stray, _INTO_MATHS)


def refuse_dead_links(variant: Variant, location: Location) -> None:
    for text in _texts(variant):
        if address := next(_dead_links(text), None):
            reason = f"the link to '{address}' {_DEAD_LINK}"
            raise FaultError(_source_line(location, text, f"]({address}").error(reason), variant)


def refuse_unshowable_instructions(instructions: str, location: Location) -> None:
    try:
        figures = check_markup(instructions)
    except UserError as error:
        raise location.at("instructions").error(str(error)) from None
    if figures:
        raise location.at("instructions").error("only a problem can show a figure. Remove it.")


def proofread_instructions(instructions: str, location: Location) -> None:
    refuse_unshowable_instructions(instructions, location)
    if address := next(_dead_links(instructions), None):
        raise location.at("instructions").error(f"the link to '{address}' {_DEAD_LINK}")


def proofread(variants: Sequence[Variant], location: Location) -> None:
    shapes: dict[str, tuple[str, Variant]] = {}
    for variant in variants:
        refuse_unshowable(variant, location)
        refuse_dead_links(variant, location)
        for text in _texts(variant):
            shapes.setdefault(re.sub(r"\d+", "1", text), (text, variant))
            for pattern, advice in _LIKELY_TYPOS.items():
                if found := re.search(pattern, _CODE.sub("", text)):
                    raise _fault(variant, location, found, advice)
            if found := _UNCLOSED.search(_CODE.sub("", extract_values(text)[0])):
                raise _fault(
                    variant, location, found, r"opens maths that no $ closes. A price is \$"
                )
        for figure in variant.figures:
            svg(figure)
    _typeset(list(shapes.values())[:_MOST_TYPESET], location)


def _dead_links(text: str) -> Iterator[str]:
    """Link addresses that are relative or local, which a student could not follow."""
    nodes = [*tree(extract_values(text)[0])]
    while nodes:
        node = nodes.pop()
        nodes += node.children
        if node.kind == "link" and not _WHOLE_ADDRESS.match(node.detail):
            yield node.detail


def _typeset(texts: list[tuple[str, Variant]], location: Location) -> None:
    """Compile all the texts as one document. If Typst refuses it, bisect to find the text."""
    import typst

    try:
        typst.compile(
            "\n\n".join(TYPST.block(text) for text, _ in texts).encode(), ignore_system_fonts=True
        )
    except typst.TypstError as error:
        if len(texts) > 1:
            _typeset(texts[: len(texts) // 2], location)
            _typeset(texts[len(texts) // 2 :], location)
        text, variant = texts[0]
        reason = f"this text cannot be set as PDF ({error.message}). Simplify its maths."
        raise FaultError(location.resembling(text).error(reason), variant) from None


def _texts(variant: Variant) -> Iterator[str]:
    yield from (variant.stem, variant.solution)
    for part in variant.parts:
        yield from (part.ask, part.hint)
        match part:
            case NumberPart():
                yield from (mistake.feedback for mistake in part.mistakes)
            case ChoicePart():
                yield from (text for each in part.choices for text in (each.text, each.feedback))
            case FormulaPart():
                yield from (mistake.feedback for mistake in part.mistakes)
                yield from (each.text for each in part.choices)
            case TextPart():
                yield from (each.feedback for each in part.wrong)
            case RubricPart():
                yield from (part.answer, *(item.text for item in part.rubric))
            case _:
                assert_never(part)


def _fault(variant: Variant, location: Location, found: re.Match[str], advice: str) -> FaultError:
    return FaultError(
        _source_line(location, found.string, found[0]).error(f"'{found[0]}' {advice}."), variant
    )


def _is_refused(text: str) -> bool:
    try:
        check_markup(text)
    except UserError:
        return True
    return False


def _source_line(location: Location, text: str, piece: str) -> Location:
    """The line of the file that this piece of the text came from."""
    start = piece.partition("\n")[0]
    return location.resembling(
        piece, next((line for line in text.split("\n") if start in line), "")
    )
