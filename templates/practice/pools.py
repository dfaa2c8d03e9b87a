"""The page's own variants. The page holds their answers, so none may be on a graded exam."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from problems.drawing import fresh_variants
from problems.exam.key import Key
from problems.exam.published import add_published
from problems.exam.settings import Exam, Slot
from problems.runtime.storage import ExamFolder
from problems.sheet import Variant

POOL_SIZE = 30  # at most 31: the page keeps one bit of an integer for each variant
_MAX_DATA = 1_000_000  # characters in a pool's data files, past which it stops growing
_MIN_POOL_SIZE = 4  # however large its data files are


@dataclass(frozen=True)
class Pool:
    """The variants of one problem that the page can ask."""

    slot: Slot
    variants: tuple[Variant, ...]  # none, if the exam has used them all


def page_seed(exam_seed: str) -> str:
    """The seed of an exam's practice page, from which the exam's own cannot be found."""
    return hashlib.sha256(f"practice\0{exam_seed}".encode()).hexdigest()


def distinct_problems(slots: Iterable[Slot]) -> list[Slot]:
    """The first slot of each problem, however many times and by whatever names it is asked."""
    first: dict[str, Slot] = {}
    for slot in slots:
        first.setdefault(slot.source, slot)
    return list(first.values())


def exam_pools(key: Key) -> list[Pool]:
    """A pool for each of an exam's problems, without the variants that are on its sheets."""
    used = defaultdict(set)
    for sheet in key.sheets:
        for variant in sheet.problems:
            used[variant.problem].add(variant.numbers)
    pools = []
    for slot in distinct_problems(key.exam.slots):
        names = {each.name for each in key.exam.slots if each.source == slot.source}
        avoid = {numbers for name in names for numbers in used[name]}
        pools.append(draw_pool(key.exam, slot, page_seed(key.seed), avoid))
    return pools


def publish_pools(key: Key, folder: ExamFolder) -> list[Pool]:
    """An exam's pools, which are also listed in its folder to keep them off new sheets."""
    pools = exam_pools(key)
    by_source = {pool.slot.source: pool.variants for pool in pools}
    add_published(folder, {slot.name: by_source[slot.source] for slot in key.exam.slots})
    return pools


def draw_pool(exam: Exam, slot: Slot, seed: str, avoid: Iterable[str] = ()) -> Pool:
    fresh = fresh_variants(slot, seed, credits=exam.credits, style=exam.style, avoid=avoid)
    return Pool(slot, tuple(_within_data_limit(islice(fresh, POOL_SIZE))))


def _within_data_limit(variants: Iterator[Variant]) -> Iterator[Variant]:
    """Stop early where data files are large, so that the page stays quick to open."""
    size = 0
    for count, variant in enumerate(variants, start=1):
        yield variant
        size += sum(len(file.text) for file in variant.files)
        if size > _MAX_DATA and count >= _MIN_POOL_SIZE:
            return
