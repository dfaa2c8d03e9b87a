"""Which labels are written parts: all that reading an answer file needs of the key."""

from collections.abc import Iterable

from problems.exam.key import Key
from problems.sheet import Record, RubricPart, Sheet


class Labels(Record, frozen=True):
    """The labels of one sheet's parts."""

    every: frozenset[str] = frozenset()  # with `2` for a problem whose only part is 2a
    written: frozenset[str] = frozenset()


class WrittenParts:
    """Looks up a sheet's labels. It is false for an exam with no written part."""

    def __init__(self, key: Key | None = None) -> None:
        self._sheets = key.sheets if key else ()
        self._of_any_sheet = _labels(self._sheets[0]) if self._sheets else Labels()
        self._index: dict[str, int] = {}
        if key and key.exam.shuffle and self._of_any_sheet.written:
            self._of_any_sheet = _in_any_order(self._sheets[0])
            for index, entry in enumerate(key.entries):
                for name in (entry.student.id, entry.code):
                    self._index[name.casefold()] = index

    def __bool__(self) -> bool:
        return bool(self._of_any_sheet.written)

    def labels(self, names: Iterable[str]) -> Labels:
        """The labels of the first sheet that these codes or IDs name, or else of any sheet."""
        found = (self._index.get(name.casefold()) for name in names)
        index = next((each for each in found if each is not None), None)
        return self._of_any_sheet if index is None else _labels(self._sheets[index])


def _labels(sheet: Sheet) -> Labels:
    names = [(part.label, part) for part in sheet.parts()]
    names += [(str(each.number), each.parts[0]) for each in sheet.problems if len(each.parts) == 1]
    written = (name for name, part in names if isinstance(part, RubricPart))
    return Labels(frozenset(name for name, _ in names), frozenset(written))


def _in_any_order(sheet: Sheet) -> Labels:
    """Every label that the sheet's parts could have once its problems are shuffled."""

    def renumbered(labels: frozenset[str]) -> frozenset[str]:
        letters = {label.lstrip("0123456789") for label in labels}
        return frozenset(f"{each.number}{letter}" for each in sheet.problems for letter in letters)

    own = _labels(sheet)
    return Labels(renumbered(own.every), renumbered(own.written))


NO_WRITTEN_PARTS = WrittenParts()
