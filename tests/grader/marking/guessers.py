"""Ways to pick one of five numbers without doing the work. Each gives the choices that it likes."""

from fractions import Fraction
from math import isclose


def centres(variant):
    risks = [float(Fraction(risk)) for risk in (variant.model or {}).get("risks", [])]
    return [0, 0.5, *risks]


def by_rank(rank):
    return lambda values, variant: values[rank : rank + 1] if rank >= 0 else values[rank:][:1]


def roundness(value):
    return -len(f"{value:.10f}".rstrip("0").partition(".")[2])


def by_roundness(pick):
    def guess(values, variant):
        best = pick(map(roundness, values))
        return [value for value in values if roundness(value) == best]

    return guess


def has_twin(value, values, variant):
    others = [other for other in values if other != value]
    return any(isclose(value + x, 2 * c, abs_tol=1.1e-4) for x in others for c in centres(variant))


def twins(values, variant):
    return [value for value in values if has_twin(value, values, variant)]


def singles(values, variant):
    return [value for value in values if not has_twin(value, values, variant)]


def plausible(part, variant):
    """The choices on the key's side of 0, of one half for a probability, and of the best risk."""
    (key,) = [choice.value for choice in part.choices if choice.right]
    values, borders = [choice.value for choice in part.choices], [0]
    if all(0 <= value <= 1 for value in values) and "p_selected" in (part.quantity or ""):
        borders.append(0.5)
    if part.quantity in ("expected_min", "expected_selected_risk"):
        borders.append(min(centres(variant)[2:]))
    return [v for v in values if all((v - b) * (key - b) > 0 or key == b for b in borders)]


GUESSERS = {
    **{f"rank {rank}": by_rank(rank) for rank in (0, 1, 2, -2, -1)},
    "roundest": by_roundness(max),
    "least round": by_roundness(min),
    "twin": twins,
    "no twin": singles,
}


def expected_share(variants, guess, *, knows_the_side):
    """The mean credit over the five-choice parts. With no favourite, any choice will do."""
    shares = []
    for variant in variants:
        for part in variant.parts:
            values = [choice.value for choice in getattr(part, "choices", ())]
            if len(values) != 5 or None in values:
                continue
            among = plausible(part, variant) if knows_the_side else values
            # Twins are seen among all the choices, and rank and roundness among those left.
            liked = guess(values if guess in (twins, singles) else among, variant)
            liked = [value for value in liked if value in among] or among
            (key,) = [choice.value for choice in part.choices if choice.right]
            shares.append((key in liked) / len(liked))
    return sum(shares) / len(shares)
