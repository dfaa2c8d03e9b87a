"""Refusing a formula part whose right answer no student could type."""

from grader.marking.formula_marks import mark_formula
from problems.checking.report import FaultError
from problems.exam.settings import Credits
from problems.file.location import Location
from problems.formula.evaluate import evaluate
from problems.formula.functions import FUNCTIONS
from problems.formula.parse import parse
from problems.formula.text import to_text
from problems.formula.tree import Call, Const, FormulaError, Name, Node, calls, names
from problems.sheet import FormulaPart, Variant, Verdict

# A student writes a sum or a mean term by term, so a key that has one cannot be tried as it is.
_OF_LISTS = {name for name, each in FUNCTIONS.items() if each.on_lists} - {"min", "max"}


def refuse_untypable_keys(variant: Variant, location: Location) -> None:
    """Mark each formula part's own key. `location` is the problem's file."""
    for part in variant.parts:
        if isinstance(part, FormulaPart) and (reason := _why_not_correct(part)):
            message = (
                f"no student could type the answer {part.answer}: {reason.rstrip('.')}. Besides "
                "arithmetic on the symbols, they can type sqrt, abs, exp, log, log10, erf, Phi, "
                "phi, Phi_inv, floor, ceil, round, choose, min, max and a_M. Write it with those, "
                "or ask it as a choice."
            )
            raise FaultError(location.at("parts", part.name, "answer").error(message), variant)


def _why_not_correct(part: FormulaPart) -> str | None:
    key = parse(part.answer)
    if _OF_LISTS & calls(key):
        return None
    try:
        mark = mark_formula(part, to_text(_as_typed(key)), {}, Credits()).mark
    except FormulaError as error:
        return str(error)
    return None if mark.verdict is Verdict.CORRECT else f"typed in, it is marked {mark.verdict}"


def _as_typed(node: Node) -> Node:
    """The formula as a student could give it: constants worked out, and `a(M)` as `a_M`."""
    if not isinstance(node, Call):
        return node
    if not names(node):
        return Const(evaluate(node))
    if node.function == "a" and isinstance(node.args[0], Name):
        return Name(f"a_{node.args[0].name}")
    return Call(node.function, tuple(map(_as_typed, node.args)))
