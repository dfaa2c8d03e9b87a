"""Converting a variant's drawn values to and from a form that JSON holds without loss."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct

# As in problems.formula.tree, which the solver must not import even by way of a sheet.
Value = int | Fraction | float | str | tuple["Value", ...]


class Ratio(Struct, frozen=True, gc=False):
    """An exact fraction, such as "9/2". A bare string would be text, and a float inexact."""

    fraction: str


StoredItem = int | float | str | Ratio
StoredValue = StoredItem | tuple[StoredItem, ...]


def to_stored(values: Mapping[str, Value]) -> dict[str, StoredValue]:
    return {
        name: tuple(map(_stored_item, value)) if isinstance(value, tuple) else _stored_item(value)
        for name, value in values.items()
    }


def from_stored(values: Mapping[str, StoredValue]) -> dict[str, Value]:
    return {
        name: tuple(map(_item, value)) if isinstance(value, tuple) else _item(value)
        for name, value in values.items()
    }


def _stored_item(item: Value) -> StoredItem:
    assert not isinstance(item, tuple), "a drawn list holds no lists"
    return Ratio(str(item)) if isinstance(item, Fraction) else item


def _item(item: StoredItem) -> Value:
    return Fraction(item.fraction) if isinstance(item, Ratio) else item
