"""Validating the options of `riskdrill solve`, and reading them into a model."""

from collections import defaultdict
from decimal import Decimal
from fractions import Fraction
from math import lcm

from problems.errors import UserError, suggestion
from problems.sheet import SolveOptions
from problems.solver.model import Discrete, Model, Normal

OPTIONS = ("risks", "count", "sd", "rho", "errors", "probs", "ties")
MAX_COUNT = 10**9
MAX_LISTED = 1000
MAX_SCORES = 20_000  # listed candidates × discrete errors
MAX_ERRORS = 200
MAX_DENOMINATOR = 10**18  # common to the probabilities
MAX_LENGTH = 60  # characters in a number
MAX_EXPONENT = 50


def read_model(options: SolveOptions) -> Model:
    _check_combination(options)
    risks, copies = _numbers(options, "risks"), _count(options)
    if "count" in options and len(risks) > 1:
        raise UserError(f"count repeats a single risk, but risks has {len(risks)}: drop one.")
    ties = options.get("ties", "split")
    if ties not in ("split", "first"):
        raise UserError(f"ties must be 'split' or 'first', not '{_short(ties)}'.")
    if "errors" in options:
        return Model(risks, _discrete(options, len(risks)), copies, ties == "split")
    noise = _normal(options, len(risks) * copies)
    if len(noise.sds) > 1:
        risks, copies = risks * copies, 1
    else:
        noise = Normal(noise.sds * len(risks), noise.rho)
    return Model(risks, noise, copies, ties == "split")


def _check_combination(options: SolveOptions) -> None:
    for name in options:
        if name not in OPTIONS:
            raise UserError(f"there is no option '{_short(name)}'. {suggestion(name, OPTIONS)}")
    if "risks" not in options:
        raise UserError("risks is missing: give each candidate's true risk, such as 20,22.")
    if ("sd" in options) == ("errors" in options):
        raise UserError("give exactly one of sd (normal errors) and errors (discrete errors).")
    if "rho" in options and "errors" in options:
        raise UserError("rho goes with sd: discrete errors are independent.")
    if "probs" in options and "sd" in options:
        raise UserError("probs goes with errors: normal errors need only sd.")


def _count(options: SolveOptions) -> int:
    count = _single(options, "count", default=1)
    if count.denominator != 1 or not 1 <= count <= MAX_COUNT:
        raise UserError(f"count must be a whole number from 1 to {MAX_COUNT:,}.")
    return int(count)


def _normal(options: SolveOptions, count: int) -> Normal:
    sds, rho = _numbers(options, "sd"), _single(options, "rho", default=0)
    if len(sds) not in (1, count):
        raise UserError(
            f"sd has {len(sds)} values for {count:,} candidate(s): the lengths differ. "
            "Give one spread for all, or one for each."
        )
    if min(sds) < 0:
        raise UserError(f"sd cannot be negative, but it holds {_shown(min(sds))}.")
    if abs(rho) > 1:
        raise UserError(f"rho is a correlation, from -1 to 1, not {_shown(rho)}.")
    if count > 2 and rho < 0:
        raise UserError("rho must be from 0 to 1 for more than two candidates.")
    if count > 2 and rho and len(set(sds)) > 1:
        raise UserError("rho needs equal spreads for more than two candidates: give one sd.")
    return Normal(sds, rho)


def _discrete(options: SolveOptions, listed: int) -> Discrete:
    errors = _numbers(options, "errors", MAX_ERRORS)
    if listed * len(errors) > MAX_SCORES:
        raise UserError(
            f"{listed:,} risks × {len(errors)} errors is above the limit of {MAX_SCORES:,} scores."
        )
    chances: defaultdict[Fraction, Fraction] = defaultdict(Fraction)
    for error, prob in zip(errors, _probs(options, len(errors)), strict=True):
        chances[error] += prob
    if mean := sum(error * prob for error, prob in chances.items()):
        raise UserError(
            f"errors must have mean zero, so that each score is unbiased, but their mean is "
            f"{_shown(mean)}. Change errors or probs."
        )
    possible = tuple(sorted(error for error, prob in chances.items() if prob))
    return Discrete(possible, tuple(chances[error] for error in possible))


def _probs(options: SolveOptions, count: int) -> tuple[Fraction, ...]:
    if "probs" not in options:
        return (Fraction(1, count),) * count
    probs = _numbers(options, "probs", MAX_ERRORS)
    if len(probs) != count:
        raise UserError(
            f"probs has {len(probs)} value(s) and errors has {count}: the lengths differ. "
            "Give one probability for each error."
        )
    if min(probs) < 0:
        raise UserError(f"probs cannot be negative, but it holds {_shown(min(probs))}.")
    if sum(probs) != 1:
        raise UserError(
            f"probs must sum to 1, but these probabilities sum to {_shown(sum(probs))}. "
            "Fractions such as 1/3 are exact."
        )
    if lcm(*(prob.denominator for prob in probs)) > MAX_DENOMINATOR:
        raise UserError("probs must have a common denominator of at most 10^18: round them.")
    return probs


def _single(options: SolveOptions, name: str, default: int) -> Fraction:
    return _number(name, str(options[name])) if name in options else Fraction(default)


def _numbers(options: SolveOptions, name: str, most: int = MAX_LISTED) -> tuple[Fraction, ...]:
    given = options[name]
    texts = given if isinstance(given, list) else str(given).split(",")
    if not 1 <= len(texts) <= most:
        raise UserError(f"{name} must list from 1 to {most:,} numbers, not {len(texts):,}.")
    return tuple(_number(name, str(text)) for text in texts)


def _number(name: str, text: str) -> Fraction:
    if len(text) > MAX_LENGTH:
        raise UserError(f"{name}: '{_short(text)}' is longer than {MAX_LENGTH} characters.")
    top, slash, bottom = text.replace("−", "-").partition("/")
    try:
        # Decimal holds 1e999999 cheaply, where Fraction would write out its million digits.
        sides = Decimal(top), Decimal(bottom if slash else 1)
        if all(abs(side.adjusted()) <= MAX_EXPONENT for side in sides):
            return Fraction(sides[0]) / Fraction(sides[1])
    except (ArithmeticError, ValueError):
        raise UserError(
            f"{name}: '{text}' is not a finite number. Write one like 12, -0.5 or 1/3, "
            "with commas only between numbers."
        ) from None
    raise UserError(
        f"{name}: '{text}' is out of range. The limit on a number's size is from "
        f"1e-{MAX_EXPONENT} to 1e{MAX_EXPONENT}."
    )


def _short(given: object) -> str:
    text = str(given)
    return text if len(text) <= 20 else f"{text[:20]}…"


def _shown(number: Fraction | int) -> str:
    return f"{float(number):.16g}"
