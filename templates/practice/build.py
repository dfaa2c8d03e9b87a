"""Putting the page together."""

import gzip
import hashlib
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path

import msgspec

from problems.errors import UserError
from problems.exam.settings import Exam
from problems.formula.tables import printed_table
from problems.sheet import Variant
from templates import wording
from templates.job import Job
from templates.markup.page import render_page
from templates.practice import data
from templates.practice.decks import Deck, own_seed, publish_decks
from templates.practice.script import script


def exam_page(job: Job, *, scorm: bool) -> tuple[str, tuple[str, ...]]:
    """The page for an exam's problems, and a note on each one that had to be left out."""
    exam, seed = job.key.exam, own_seed(job.key.seed)
    decks = publish_decks(job.key, job.folder)
    kept = [deck for deck in decks if deck.variants]
    if not kept:
        raise UserError(
            f"{job.folder.root}: the exam uses every variant of its problems, so a practice page "
            "would give its answers away. Make the page from an exam with fewer students."
        )
    notes = tuple(
        f"'{deck.slot.name}' is left out: the exam uses every variant of it."
        for deck in decks
        if not deck.variants
    )
    return build(exam, kept, owner=seed, scorm=scorm, overrides=job.folder.templates), notes


def build(
    exam: Exam,
    decks: Sequence[Deck],
    *,
    owner: str = "",
    scorm: bool = False,
    overrides: Path | None = None,
) -> str:
    """Pages share a student's progress only if their owner, title and problems are the same."""
    contents = [_contents(deck, overrides) for deck in decks]
    settings = {
        "id": fingerprint(owner, scorm, exam.title, exam.course, [deck.slot for deck in decks]),
        "edition": fingerprint([[each.numbers for each in deck.variants] for deck in decks]),
        "scorm": scorm,
        "points": [deck.variants[0].points for deck in decks],
        "rules": data.rules(exam.credits),
        "verdicts": wording.VERDICTS,
    }
    tables = sorted({name for deck in decks for each in deck.variants for name in each.tables})
    return render_page(
        "practice/page.html",
        overrides,
        exam=exam,
        titles=[deck.variants[0].title for deck in decks],
        tables={name: printed_table(name) for name in tables},
        packed=[b64encode(_zipped(each)).decode() for each in contents],
        packed_maths="".join(contents),
        settings=settings,
        script=script(),
    )


def _contents(deck: Deck, overrides: Path | None) -> str:
    cards = [
        {"html": _html(variant, overrides), **data.marking(variant), **data.simulation(variant)}
        for variant in deck.variants
    ]
    return msgspec.json.encode(cards).decode()


def _html(variant: Variant, overrides: Path | None) -> str:
    return render_page("practice/variant.html", overrides, variant=variant, wording=wording)


def _zipped(text: str) -> bytes:
    """Variants of one problem differ in little but their digits, so they shrink twentyfold."""
    packed = bytearray(gzip.compress(text.encode(), mtime=0))
    packed[9] = 255  # the operating system, which some Python versions record
    return bytes(packed)


def fingerprint(*values: object) -> str:
    return hashlib.sha256(msgspec.json.encode(values)).hexdigest()[:12]
