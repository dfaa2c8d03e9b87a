"""The `model` of a problem file: the options of `riskdrill solve` that describe each variant."""

from problems.file.definitions import Definitions, Scope
from problems.file.header import Keys, Table, Written
from problems.file.location import Location
from problems.formula.rounding import plain
from problems.formula.tree import Value, as_list
from problems.sheet import SolveOptions

Listed = Written | list[Written]
_LISTS = frozenset({"risks", "sd", "errors", "probs"})


class ModelKeys(Keys, frozen=True, kw_only=True):
    risks: Listed
    count: Written | None = None
    sd: Listed | None = None
    rho: Written | None = None
    errors: Listed | None = None
    probs: Listed | None = None
    ties: str | None = None


class ModelRule:
    def __init__(self, data: Table, location: Location, definitions: Definitions) -> None:
        location.read(data, ModelKeys)
        if data.get("ties") in ("split", "first"):
            data = {**data, "ties": repr(data["ties"])}
        self.formulas = {key: definitions.formula(data[key], location.at(key)) for key in data}

    def options(self, values: Scope) -> SolveOptions:
        options: SolveOptions = {}
        for key, formula in self.formulas.items():
            value = formula.value(values)
            if key in _LISTS:
                options[key] = [*map(_text, as_list(value))]
            else:
                options[key] = value if key == "count" and type(value) is int else _text(value)
        return options


def _text(value: Value) -> str:
    return str(value) if isinstance(value, (str, tuple, float)) else plain(value)
