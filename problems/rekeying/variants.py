"""One printed variant with new answers, ranges, mistakes and solution."""

from collections.abc import Iterator

from msgspec.structs import replace

from problems.draft import Position
from problems.exam.settings import Credits
from problems.file.draw_space import SEED, Row
from problems.problem import Problem
from problems.rekeying.parts import printed_places, rekeyed_part
from problems.rekeying.recovery import UnrecoverableError, recover
from problems.runtime.time_limit import time_limit
from problems.seeded_random import Stream
from problems.sheet import ChoicePart, Figure, Variant
from problems.stored_values import from_stored, to_stored


def rekeyed_variant(
    printed: Variant, stored: Problem, mended: Problem, credits: Credits
) -> tuple[Variant, bool]:
    """The variant with new answers, and whether the mended file words its question otherwise."""
    _refuse_other_parts(printed, mended)
    row, uncertain = _values(printed, stored, mended)
    places = {
        part.name: count for part in printed.parts if (count := printed_places(part)) is not None
    }
    position = Position(printed.slot, printed.number, None, credits, printed=True, places=places)
    with time_limit(mended.location, mended.seconds):
        values = mended.scope(_without_redefined(row, mended))
        draft = mended.draft(values, Stream("rekey"), position)
        for rule, part in zip(mended.rules, printed.parts, strict=True):
            draft.parts[rule.name] = rekeyed_part(part, rule, draft)
        variant = mended.finish(draft)
        asked = [variant.stem, *(rule.ask.fill(draft) for rule in mended.rules)]
    _refuse_unseen_values(printed, variant, mended)
    # Every drawn value is kept, since a later rekey may need one that this file does not.
    variant = replace(variant, drawn=None if uncertain else to_stored(row))
    printed_texts = [printed.stem, *(part.ask for part in printed.parts)]
    return _as_printed(printed, variant), asked != printed_texts


def _as_printed(printed: Variant, variant: Variant) -> Variant:
    """The rekeyed variant, with everything that the student saw put back."""
    figures = {each.name: each for each in (*variant.figures, *_question_figures(printed))}
    return replace(
        variant,
        problem=printed.problem,
        title=printed.title,
        stem=printed.stem,
        tables=printed.tables,
        figures=tuple(figures.values()),
        given=printed.given,
        files=printed.files,
    )


def _refuse_other_parts(printed: Variant, mended: Problem) -> None:
    before, after = [part.name for part in printed.parts], [rule.name for rule in mended.rules]
    if before != after:
        raise mended.location.at("parts").error(
            f"the sheets have the parts {', '.join(before)}, but this file has "
            f"{', '.join(after)}. Keep the printed parts, with their names and in their order. "
            "To count one for nobody, use the decision `drop`."
        )


def _values(printed: Variant, stored: Problem, mended: Problem) -> tuple[Row, set[str]]:
    """The variant's drawn values, and the names whose values a version 1 key leaves open."""
    if printed.drawn is not None:
        row, uncertain = from_stored(printed.drawn), set[str]()
    else:
        row, uncertain = recover(stored, printed)
    wanted = {name: "draw" for name in mended.space.names if name != SEED}
    for name, table in (wanted | dict.fromkeys(mended.definitions.samples, "sample")).items():
        if name not in row:
            raise mended.location.at(table, name).error(
                f"the sheets never had a value for '{name}'. Use only what was drawn for them: "
                f"{', '.join(each for each in row if each != SEED) or 'nothing'}."
            )
    if needed := uncertain & mended.in_answers:
        raise UnrecoverableError(f"the sheet does not show which '{min(needed)}' was drawn")
    return row, uncertain


def _without_redefined(row: Row, mended: Problem) -> Row:
    """The drawn values, less the names that the mended file defines by a formula."""
    redefined = mended.definitions.formulas.keys() - set(mended.definitions.samples)
    return {name: value for name, value in row.items() if name not in redefined}


def _refuse_unseen_values(printed: Variant, variant: Variant, mended: Problem) -> None:
    seen = {f"{value:.9g}" for value in printed.given}
    unseen = [text for value in variant.given if (text := f"{value:.9g}") not in seen]
    unseen += [f"the data in {file.name}" for file in variant.files if file not in printed.files]
    if unseen:
        raise mended.location.error(
            f"the question now shows {unseen[0]}, which the sheets never had. Keep the question "
            "as it was printed, and mend the answers to fit it."
        )


def _question_figures(variant: Variant) -> Iterator[Figure]:
    texts = [variant.stem, *(part.ask for part in variant.parts)]
    texts += [
        c.text for part in variant.parts if isinstance(part, ChoicePart) for c in part.choices
    ]
    return (each for each in variant.figures if any(f"(figure:{each.name})" in t for t in texts))
