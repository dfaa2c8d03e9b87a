"""Seeded answers of every sort, for holding the page's marker to the grader."""

from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from problems.formula.evaluate import evaluate
from problems.formula.parse import parse
from problems.formula.tree import FormulaError
from problems.sheet import NumberPart

_NUMERALS = ("0", "1", "2", "3", "4", "10", "48", "100", "0.5", ".25", "1,5", "94,358", "2e-2", "½")
_SIGNS = ("+", "-", "*", "/", "/", "^", "", "", " ", " - ", "×", "·", " x ", "**", "−")
_FUNCTIONS = ("sqrt", "√", "ln", "log", "LOG", "log10", "exp", "Phi", "φ", "pnorm", "qnorm", "abs")
_STRAY = (*"()[]%=≈.,;^-/ eEx'²⁻１\u00a0\u200b", "pi", " or ", "PHI", "log2", " units", "1", "000")


def expression(random, depth=3):
    """Text that is usually mathematics, and often ambiguous."""
    if depth == 0 or random.random() < 0.2:
        return random.choice((*_NUMERALS, "pi", "π", "e", "1/2", "(2/3)", "3 1/4"))
    left, right = expression(random, depth - 1), expression(random, depth - 1)
    function = random.choice(_FUNCTIONS)
    shapes = (
        *[f"{left}{random.choice(_SIGNS)}{right}"] * 5,
        *(f"({left})", f"[{left}]", f"{function}({left})", f"{function}({left})"),
        *(f"{function} {left}", f"-{left}", f"{left}%", f"{left}²"),
    )
    return random.choice(shapes)


def smudged(random, text):
    at = random.randrange(len(text) + 1)
    return text[:at] + random.choice(("", *_STRAY)) + text[at + random.randrange(2) :]


def notation(random, value):
    """An exact decimal, in one of the ways that the page must read."""
    text, ratio = f"{value:f}", Fraction(value)
    forms = (
        *(text, text, text.replace(".", ","), text.replace("-", "−"), f" = {text} "),
        *(f"{ratio.numerator}/{ratio.denominator}", f"{value.scaleb(2):f}%", f"{value:e}"),
        *(f"{value + 7:f} - 2*3.5", f"({text})*sqrt(4)/2", f"{value.scaleb(3):f}×10^-3"),
    )
    return random.choice(forms)


def answers(random, parts):
    """A text for each part, and whether it is in a notation that the page must read."""
    earlier = {}
    for part in parts:
        if random.random() < 0.1:
            yield "", True
        elif not isinstance(part, NumberPart):
            letters = [choice.letter for choice in part.choices]
            count = random.randint(1, len(letters)) if part.several else 1
            yield "".join(sorted(random.sample(letters, count))), True
        elif random.random() < 0.1:
            yield smudged(random, notation(random, _value(random, part, earlier))), False
        else:
            value = _value(random, part, earlier)
            earlier[part.name] = Fraction(value)
            yield notation(random, value), True


def _value(random, part, earlier):
    unit = Decimal(1).scaleb(-part.places)
    if part.follow and random.random() < 0.6:
        with suppress(FormulaError):
            route = parse(random.choice(part.follow))
            result = evaluate(route, earlier, tables=random.random() < 0.3)
            return round(Decimal(float(result)), part.places) + unit * random.randint(-2, 2)
    if random.random() < 0.2:
        return round(Decimal(part.answer * random.uniform(0.7, 1.3)), part.places)
    band = random.choice((part.accept, *part.table))
    nudge = random.choice((0, 0, 1, -1, Decimal("1e-17"), Decimal("-1e-17")))
    return random.choice((band.low, band.high)) + unit * nudge
