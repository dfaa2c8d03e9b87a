"""The marking table as someone marking by hand reads it. Every text is Markdown."""

from collections.abc import Iterator

from problems.exam import Credits
from problems.sheet import Band, ChoicePart, NumberPart, Part, Sheet, Verdict
from templates import wording
from templates.paper.shown import Row


def rules(credits: Credits) -> str:
    return (
        f"An accepted answer earns {credits.correct:.0%} of its points, an imprecise one "
        f"{credits.imprecise:.0%}, and a listed mistake {credits.mistake:.0%}. An answer that is "
        f"right given the student's own earlier answer earns {credits.follow_through:.0%}."
    )


def rows(sheet: Sheet) -> Iterator[Row]:
    yield "Part", "Points", "Answer", "Accept", "Imprecise", "Mistakes"
    for part in sheet.parts():
        bands = part.table if isinstance(part, NumberPart) else ()
        yield (
            part.label,
            wording.short(part.points),
            f"**{part.answer if isinstance(part, ChoicePart) else wording.shown_answer(part)}**",
            wording.accepted(part) if isinstance(part, NumberPart) else "",
            ", ".join(_rounding(band) for band in bands if band.verdict is Verdict.IMPRECISE),
            "; ".join(
                f"{written}\N{NO-BREAK SPACE}({wording.mistake_title(name).lower()})"
                for written, name in _mistakes(part)
            ),
        )


def _mistakes(part: Part) -> list[tuple[str, str]]:
    if isinstance(part, NumberPart):
        return [
            (wording.shown_number(band.value, part), band.mistake)
            for band in part.table
            if band.mistake and band.value is not None
        ]
    return [
        (each.letter if isinstance(part, ChoicePart) else each.text, each.mistake)
        for each in part.choices
        if each.mistake
    ]


def _rounding(band: Band) -> str:
    return f"{band.low.normalize():f}".replace("-", "−")
