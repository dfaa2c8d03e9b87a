"""Simulated students: what they answer, and how they write it on their worksheets."""

from fractions import Fraction

from problems.formula.evaluate import compile_formula
from problems.formula.parse import parse
from problems.formula.tree import FormulaError, names
from problems.sheet import ChoicePart, NumberPart
from tests.grader.scans.writing import blank_pages, scribble_working, tick, write

ANSWERS = {"right": 0.62, "mistake": 0.14, "slip": 0.08, "wild": 0.11, "blank": 0.05}
MANNERS = {
    "neat": 0.91,
    "on-the-line": 0.04,
    "overflowing": 0.015,
    "crossed-out": 0.015,
    "faint": 0.01,
    "beside": 0.01,
}


def pick(rng, shares):
    return str(rng.choice(list(shares), p=list(shares.values())))


def answers(sheet, rng):
    """By label. Half of the right work carries the student's own earlier answers forward."""
    texts = {}
    for variant in sheet.problems:
        earlier = {}
        for part in variant.parts:
            kind = pick(rng, ANSWERS)
            if kind == "blank":
                texts[part.label] = ""
            elif isinstance(part, NumberPart):
                texts[part.label] = _number(part, kind, earlier, rng)
                earlier[part.name] = Fraction(texts[part.label])
            elif isinstance(part, ChoicePart):
                other = part.choices[rng.integers(len(part.choices))].letter
                texts[part.label] = part.answer if kind == "right" else other
    return texts


def _number(part, kind, earlier, rng):
    value = part.answer
    if kind == "mistake" and part.mistakes:
        value = part.mistakes[rng.integers(len(part.mistakes))].value
    elif kind == "wild":
        value = (value or 1) * rng.uniform(0.1, 3)
    elif kind == "right" and rng.random() < 0.5:
        value = _followed(part, earlier)
    text = f"{value:.{part.places}f}"
    if kind == "slip":
        at = rng.choice([index for index, char in enumerate(text) if char.isdigit()])
        return f"{text[:at]}{(int(text[at]) + rng.integers(1, 10)) % 10}{text[at + 1 :]}"
    fraction = part.exact and "/" in part.exact and part.exact.replace("/", "").isdigit()
    return part.exact if fraction and value == part.answer and rng.random() < 0.15 else text


def _followed(part, earlier):
    for tree in map(parse, part.follow):
        if set(names(tree)) <= earlier.keys():
            try:
                return max(-1e5, min(1e5, float(compile_formula(tree)(earlier))))
            except FormulaError:
                break
    return part.answer


def filled_pages(folder, sheet, texts, hand, rng, manners=MANNERS):
    """Each page's paper, and how each answer on it was written.

    A crossed-out answer counts for nothing, so it is emptied in `texts`.
    """
    style = str(rng.choice(["tick", "cross", "ring", "fill"]))
    for paper, boxes in blank_pages(folder, f"{sheet.file}.pdf"):
        written = {}
        for label, (box, *others) in boxes.items():
            if not (text := texts.get(label)):
                continue
            manner = written[label] = pick(rng, manners)
            if box.letter:
                written[label] = "neat"
                for bubble in (box, *others):
                    if bubble.letter in text:
                        tick(paper, bubble, hand, rng, style)
                    elif manner == "crossed-out" and rng.random() < 0.5:
                        tick(paper, bubble, hand, rng, "cancelled")
                        written[label] = manner
                continue
            if "/" in text and manner == "neat" and len(manners) > 1 and rng.random() < 0.4:
                manner = written[label] = "stacked"
            write(paper, box, text, hand, rng, manner)
            if manner == "crossed-out":
                texts[label] = ""
            if box.at[0] > 130 and len(boxes) < 12 and rng.random() < 0.5:
                scribble_working(paper, box, hand, rng)
        yield paper, written
