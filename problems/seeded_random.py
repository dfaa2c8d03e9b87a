"""Seeded randomness that no release of Python or NumPy can change."""

import hashlib
from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Stream:
    """Built on `Random.random` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, *names: str) -> None:
        digest = hashlib.sha256("\0".join(names).encode()).digest()
        self.random = Random(int.from_bytes(digest)).random

    def below(self, count: int) -> int:
        return int(self.random() * count)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.random()

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())
