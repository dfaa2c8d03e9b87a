"""The ways that text can show a name: `<< m >>`, `<< m | working >>`, `<< m | steps >>`."""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import assert_never

from problems.draft import Draft
from problems.file.definitions import Definitions
from problems.file.draw_space import SEED
from problems.file.typography import shown, to_places
from problems.formula.evaluate import evaluate, to_float
from problems.formula.latex import symbol, to_latex
from problems.formula.print_template import PrintTemplate, with_branches_taken
from problems.formula.rounding import MAX_PLACES, is_exact_to, plain
from problems.formula.term_by_term import DOTS, term_by_term
from problems.formula.tree import Call, Const, Name, Node, Value, names
from problems.runtime.time_limit import check_time
from problems.sheet import Choice, ChoicePart, FormulaPart, NumberPart, RubricPart, TextPart

Filter = Callable[[Draft], str]
FORMULA_FILTERS = ("formula", "working", "steps", "equals", "tabled")
PART_FILTERS = ("formula", "reasons")
LABEL = "label"  # of a part of any kind
_SUMMARIES = frozenset({"mean", "median", "sd", "var", "cov", "cor", "quantile", "IQR"})
_WORKING_PLACES = 4  # decimal places in working
_MAX_EXACT_LENGTH = 9  # characters of an exact value that is worth showing
_BARE_BRACKET = re.compile(r"(?<!\\left)(\()|(?<!\\right)\)")


class ValueFilters:
    """Makes the function that shows one name through one filter."""

    def __init__(self, definitions: Definitions, symbols: Mapping[str, str]) -> None:
        self._definitions, self._symbols = definitions, symbols

    def latex(self, tree: Node) -> str:
        return to_latex(tree, lambda name: self._symbols.get(name) or symbol(name))

    def of(self, name: str, how: str) -> Filter:
        """`how` is one of the filters above, or "text" for the bare name."""
        if how == LABEL:
            return lambda draft: f"**({draft.parts[name].letter})**"
        if name not in self._definitions.known:
            return lambda draft: self._other_part(draft, name, how)
        match how:
            case "text":
                return lambda draft: _text(draft, name)
            case "equals":
                formula = self._definitions.formulas.get(name)
                return partial(_equals, name=name, inputs=names(formula.tree) if formula else ())
            case "tabled":
                return lambda draft: _text(draft, name, by_tables=True)
            case "steps":
                return self._steps(name)
        tree = self._definitions.formulas[name].tree
        if how == "formula":
            general = PrintTemplate[Draft](tree, self.latex, lambda _: None)
            return lambda draft: general.fill(draft.values, draft)
        return partial(_working, PrintTemplate(tree, to_latex, _value_gap), tree)

    def _steps(self, name: str) -> Filter:
        formula, working, equals = (self.of(name, how) for how in ("formula", "working", "equals"))

        def steps(draft: Draft) -> str:
            distinct = dict.fromkeys([formula(draft), working(draft)])
            if len(distinct) > 1:
                distinct.pop(_with_spare_digits(draft, name), None)
            return f"{' = '.join(distinct)} {equals(draft)}"

        return steps

    def _other_part(self, draft: Draft, name: str, how: str) -> str:
        part = draft.parts[name]
        match part:
            case NumberPart():
                return _text(draft, name)
            case ChoicePart() if how == "reasons":
                return "\n".join(map(_reason, part.choices))
            case ChoicePart():
                return "; ".join(choice.text for choice in part.choices if choice.right)
            case FormulaPart():
                return part.shown.strip("$")
            case TextPart():
                return part.shown
            case RubricPart():
                return part.answer
            case _:
                assert_never(part)


def _working(usual: PrintTemplate[Draft], tree: Node, draft: Draft) -> str:
    """The formula with its values written in."""
    values, template = draft.values, usual
    taken = with_branches_taken(tree, values)
    if any(isinstance(values[name], tuple) for name in names(taken)):
        if SEED in values.drawn and isinstance(taken, Call):
            taken = Call(taken.function, tuple(_summarised(arg, draft) for arg in taken.args))
        template = PrintTemplate(term_by_term(taken, values), to_latex, _value_gap)
    return _with_tall_brackets(template.fill(values, draft))


def _summarised(node: Node, draft: Draft) -> Node:
    """The tree with each summary of data, such as `sd(xs)`, replaced by its value."""
    if not isinstance(node, Call):
        return node
    if node.function in _SUMMARIES:
        return Const(_in_working(evaluate(node, draft.values), draft))
    return Call(node.function, tuple(_summarised(arg, draft) for arg in node.args))


def _value_gap(node: Node) -> Filter | None:
    match node:
        case Name(name):
            return (lambda _: r"\cdots") if node == DOTS else partial(_with_spare_digits, name=name)
        case Call("index" | "len"):
            return lambda draft: shown(_in_working(evaluate(node, draft.values), draft))
    return None


def _with_tall_brackets(working: str) -> str:
    """A value such as 4/9 will be set as a LaTeX fraction, so the brackets must grow with it."""
    if "/" not in working:
        return working
    return _BARE_BRACKET.sub(lambda found: r"\left(" if found[1] else r"\right)", working)


def _reason(choice: Choice) -> str:
    stop = "" if choice.text.endswith((".", "?", "!")) else "."
    verdict = f"**({choice.letter}) {'Right' if choice.right else 'Wrong'}:**"
    return f"- {verdict} *{choice.text}*{stop} {choice.feedback}"


def _text(draft: Draft, name: str, *, by_tables: bool = False) -> str:
    """A part's answer to the places asked for, and any other value as it is."""
    return _formatted(
        (draft.by_tables if by_tables else draft.values)[name], draft.places.get(name)
    )


def _with_spare_digits(draft: Draft, name: str) -> str:
    """A value with spare digits, so that the working that shows it gives the printed result."""
    check_time()
    value, places = _in_working(draft.values[name], draft), draft.places.get(name)
    return (
        shown(value)
        if places is None or _is_short(value)
        else _formatted(value, max(places, _WORKING_PLACES))
    )


def _in_working(value: Value, draft: Draft) -> Value:
    """Working on data is in decimals: 45.2619, and not 1901/42."""
    endless = isinstance(value, Fraction) and not is_exact_to(value, MAX_PLACES)
    return to_float(value) if endless and SEED in draft.values.drawn else value


def _is_short(value: Value) -> bool:
    return isinstance(value, (int, Fraction)) and len(plain(value)) <= _MAX_EXACT_LENGTH


def _formatted(value: Value, places: int | None) -> str:
    if places is None or isinstance(value, (str, tuple)):
        return shown(value)
    return shown(value) if is_exact_to(value, places) else to_places(value, places)


def _equals(draft: Draft, name: str, inputs: Iterable[str]) -> str:
    r"""`= 18.5`, `\approx 94.358`, or `= \frac{19}{27} \approx 0.7037`."""
    value, places = _in_working(draft.values[name], draft), draft.places.get(name)
    text = _formatted(value, places)
    if isinstance(value, float):
        exact = is_exact_to(value, _WORKING_PLACES if places is None else places)
        return f"= {text}" if exact else rf"\approx {text}"
    if type(value) is not Fraction or places is None or is_exact_to(value, places):
        return f"= {text}"
    # Working that shows an earlier part rounded does not equal the exact fraction.
    worked = [value, *(draft.values[each] for each in inputs if each in draft.places)]
    return (
        rf"= {shown(value)} \approx {text}" if all(map(_is_short, worked)) else rf"\approx {text}"
    )
