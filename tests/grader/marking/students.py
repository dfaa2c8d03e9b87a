"""Simulated students, who work a problem's own formulas in their own ways."""

from fractions import Fraction
from functools import cache

from grader.marking.variant_marks import mark_script
from problems.catalogue import DEFAULT, slot_for
from problems.draft import Position
from problems.drawing import VariantDrawer
from problems.exam.settings import Credits
from problems.formula.evaluate import evaluate
from problems.formula.functions import FUNCTIONS
from problems.formula.tree import Call, Const, FormulaError, Name
from problems.parts.number import NumberRule
from problems.problem import load
from problems.seeded_random import Stream
from problems.sheet import NumberPart
from problems.stored_values import from_stored

CARRIED = {"pi", "sqrt", "log", "log10", "exp"}


def figures(count):
    return lambda value, part: float(f"{value:.{count}g}")


def to_the_places_asked(value, part):
    return round(value, part.places) if part.places and value > 0.1 else value


def typed(value, part):
    return f"{float(value):.{part.places}f}"


def work(variant, *, tables=False, carry=None, own=None):
    """The text for each label, from a student who carries each answer as written to the next part.

    `carry` rounds each constant, root and logarithm. `own` replaces some parts' answers, by name.
    A part that cannot be worked is left out.
    """
    problem = load(slot_for(variant.problem))
    drawn, formulas = from_stored(variant.drawn), problem.definitions.formulas
    rules = {rule.name: rule for rule in problem.rules}
    exact, written, texts = problem.scope(drawn), {}, {}
    shown = problem.shown

    def value(node, part, last=False):
        match node:
            case Const(constant):
                return constant
            case Name(name) if name in drawn or name in written:
                return (drawn | written)[name]
            case Name(name) if name in shown:
                return exact[name]
            case Name(name):
                return value(formulas[name].tree, part, last)
            case Call("if", (test, yes, no)) if not isinstance(value(test, part), tuple):
                return value(yes if value(test, part) else no, part, last)
        counted = node.function in ("floor", "ceil")
        step = Call(node.function, tuple(Const(value(arg, part, counted)) for arg in node.args))
        read = tables and variant.tables and FUNCTIONS[node.function].from_table
        result = evaluate(step, tables=bool(read))
        rounds = carry and not last and node.function in CARRIED and isinstance(result, float)
        return carry(result, part) if rounds else result

    for part in variant.parts:
        if not isinstance(rules[part.name], NumberRule):
            texts[part.label] = part.answer
            continue
        try:
            found = (own or {}).get(part.name)
            found = value(formulas[part.name].tree, part, True) if found is None else found
        except FormulaError:
            continue
        texts[part.label] = typed(found, part)
        written[part.name] = Fraction(texts[part.label])
    return texts


def numbers(variant):
    return [part for part in variant.parts if isinstance(part, NumberPart)]


def invent(variant, optimism=1.1, chances=(0.51, 0.3, 0.19)):
    """Invents each answer that rests on no other, and combines them with the question's numbers."""
    chances, own = iter(chances), {}
    problem = load(slot_for(variant.problem))
    parts = problem.definitions.parts
    for part in numbers(variant):
        if not parts.isdisjoint(problem.definitions.reach(Name(part.name)) - {part.name}):
            continue
        if part.probability:
            own[part.name] = next(chances, 0.1)
        elif part.quantity == "expected_min":
            own[part.name] = min(map(Fraction, variant.model["risks"])) - Fraction(str(optimism))
        else:
            own[part.name] = optimism
    texts = work(variant, own=own)
    return {part.label: texts.get(part.label, "") for part in numbers(variant)}


@cache
def default_exams(count=60, style="number", seed="1"):
    columns = []
    for number, name in enumerate(DEFAULT, 1):
        drawer, position = VariantDrawer(load(slot_for(name))), Position(number=number, style=style)
        columns.append([drawer.draw(Stream(seed, name, str(n)), position) for n in range(count)])
    return list(zip(*columns, strict=True))


def share(sheet, texts):
    earned = sum(mark.points for mark in mark_script(sheet, texts, Credits()))
    return earned / sum(variant.points for variant in sheet)


def whole(sheet, student):
    return {label: text for variant in sheet for label, text in student(variant).items()}
