"""What the page unpacks when it is opened: a problem's variants, or a lesson."""

import gzip
from base64 import b64encode
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from problems.lesson import Lesson
from problems.sheet import RubricPart, Variant
from templates import wording
from templates.data_files import csv_uri
from templates.markup.lessons import checked_text
from templates.markup.page import render_page
from templates.practice import data
from templates.practice.simulation import Json, score_scale, simulation


def problem_cards(variants: Sequence[Variant], overrides: Path | None) -> str:
    scale = score_scale(variants)
    cards = [
        {
            "html": _html(variant, overrides),
            "simulation": variant.model and simulation(variant.model, scale),
            **data.marking(variant),
        }
        for variant in variants
    ]
    return msgspec.json.encode(cards).decode()


def _html(variant: Variant, overrides: Path | None) -> str:
    written = [part for part in variant.parts if isinstance(part, RubricPart)]
    parts = sorted([*variant.asked, *written], key=lambda part: part.letter)
    values = {"variant": variant, "parts": parts, "wording": wording, "csv_uri": csv_uri}
    return render_page("practice/variant.html", overrides, **values)


def lesson_card(
    lesson: Lesson, step: Mapping[str, object], problems: Sequence[Json], overrides: Path | None
) -> str:
    text, header = checked_text(lesson), lesson.header
    values = {"step": step, "header": header, "text": text.variant, "problems": problems}
    card = {
        "html": render_page("practice/lesson.html", overrides, **values),
        "simulations": [*map(simulation, text.models)],
        "values": header.slider.values if header.slider else [],
    }
    return msgspec.json.encode(card).decode()


def packed(text: str) -> str:
    """Gzip in Base64. Variants of a problem differ in little but digits, and shrink twentyfold."""
    zipped = bytearray(gzip.compress(text.encode(), mtime=0))
    zipped[9] = 255  # the operating system, which some Python versions record
    return b64encode(zipped).decode()
