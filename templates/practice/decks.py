"""The page's own variants. It holds its answers, so it must share none with a graded exam."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

import msgspec

from problems.drawing import fresh_variants
from problems.exam.key import Key
from problems.exam.published import add_published
from problems.exam.settings import Exam, Slot
from problems.runtime.storage import ExamFolder
from problems.sheet import Sheet, Variant

DECK_SIZE = 30
_FEWEST, _MOST_DATA = 4, 1_000_000  # variants, and characters of their data files


@dataclass(frozen=True)
class Deck:
    slot: Slot
    variants: tuple[Variant, ...]  # none, if the exam has used them all


def fingerprint(*values: object) -> str:
    return hashlib.sha256(msgspec.json.encode(values)).hexdigest()[:12]


def own_seed(exam_seed: str) -> str:
    return hashlib.sha256(f"practice\0{exam_seed}".encode()).hexdigest()


def used_numbers(sheets: Iterable[Sheet]) -> dict[str, set[str]]:
    used = defaultdict(set)
    for sheet in sheets:
        for variant in sheet.problems:
            used[variant.problem].add(variant.numbers)
    return used


def publish_decks(key: Key, folder: ExamFolder) -> list[Deck]:
    """The decks of an exam's page. The folder lists their variants, to keep them off new sheets."""
    decks = draw_decks(key.exam, own_seed(key.seed), used_numbers(key.sheets))
    by_source = {deck.slot.source: deck.variants for deck in decks}
    add_published(folder, {slot.name: by_source[slot.source] for slot in key.exam.slots})
    return decks


def draw_decks(exam: Exam, seed: str, avoid: Mapping[str, Iterable[str]]) -> list[Deck]:
    """A deck for each problem, however many times and by whatever names the exam asks it."""
    alike = defaultdict(list)
    for slot in exam.slots:
        alike[slot.source].append(slot)
    decks = []
    for slots in alike.values():
        used = {numbers for slot in slots for numbers in avoid.get(slot.name, ())}
        fresh = fresh_variants(slots[0], seed, credits=exam.credits, style=exam.style, avoid=used)
        decks.append(Deck(slots[0], tuple(_affordable(fresh))))
    return decks


def _affordable(variants: Iterator[Variant]) -> Iterator[Variant]:
    """Fewer where their data files are large, so that the page stays quick to open."""
    size = 0
    for count, variant in enumerate(islice(variants, DECK_SIZE), start=1):
        yield variant
        size += sum(len(file.text) for file in variant.files)
        if size > _MOST_DATA and count >= _FEWEST:
            return
