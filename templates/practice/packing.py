"""A problem's variants or a lesson as gzipped JSON, which the page unpacks when it needs them."""

import gzip
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from problems.exam.settings import Slot
from problems.lesson import Lesson
from problems.sheet import RubricPart, TableName, Variant
from templates import wording
from templates.data_files import csv_uri
from templates.markup.lessons import checked_text
from templates.markup.page import render_page
from templates.practice import marking_data
from templates.practice.fingerprint import fingerprint
from templates.practice.marking_data import Json
from templates.practice.pools import Pool
from templates.practice.simulation import score_scale, simulation

_GZIP_SYSTEM_BYTE = 9  # some Python versions record the operating system there


@dataclass(frozen=True)
class Packed:
    base64: str
    symbols: str  # the characters beyond ASCII, which decide the page's maths font


@dataclass(frozen=True)
class PackedProblem:
    """A pool as the page holds it, with what the rest of the page needs to know of it."""

    slot: Slot
    title: str
    topic: str
    points: float
    numbers: tuple[str, ...]  # of each variant
    edition: str  # changes with the numbers or the parts, when saved answers no longer apply
    tables: frozenset[TableName]
    variants: Packed


def pack_problem(pool: Pool, overrides: Path | None = None) -> PackedProblem:
    variants, scale = pool.variants, score_scale(pool.variants)
    contents = [
        {
            "html": _variant_html(variant, overrides),
            "simulation": variant.model and simulation(variant.model, scale),
            **marking_data.marking(variant),
        }
        for variant in variants
    ]
    asked = [(each.numbers, [part.name for part in each.asked]) for each in variants]
    return PackedProblem(
        slot=pool.slot,
        title=variants[0].title,
        topic=variants[0].topic,
        points=marked_points(variants[0]),
        numbers=tuple(each.numbers for each in variants),
        edition=fingerprint(asked)[:4],
        tables=frozenset(name for each in variants for name in each.tables),
        variants=_packed(contents),
    )


def pack_lesson(
    lesson: Lesson, step: Mapping[str, object], problems: Sequence[Json], overrides: Path | None
) -> Packed:
    text, header = checked_text(lesson), lesson.header
    values = {"step": step, "header": header, "text": text.variant, "problems": problems}
    contents = {
        "html": render_page("practice/lesson.html", overrides, **values),
        "simulations": [*map(simulation, text.models)],
        "values": header.slider.values if header.slider else [],
    }
    return _packed(contents)


def marked_points(variant: Variant) -> float:
    """A variant's points without its written parts, which students mark for themselves."""
    return sum(part.points for part in variant.asked)


def _variant_html(variant: Variant, overrides: Path | None) -> str:
    written = [part for part in variant.parts if isinstance(part, RubricPart)]
    parts = sorted([*variant.asked, *written], key=lambda part: part.letter)
    values = {"variant": variant, "parts": parts, "wording": wording, "csv_uri": csv_uri}
    return render_page("practice/variant.html", overrides, **values)


def _packed(contents: object) -> Packed:
    """Variants of a problem differ in little but their digits, so they shrink twentyfold."""
    encoded = msgspec.json.encode(contents)
    zipped = bytearray(gzip.compress(encoded, mtime=0))
    zipped[_GZIP_SYSTEM_BYTE] = 255  # unknown
    return Packed(b64encode(zipped).decode(), encoded.translate(None, bytes(range(128))).decode())
