"""Marking a formula: is it the key's, or one of the named wrong ones?"""

from grader.equivalence import equivalent, has_value
from grader.marks import Mark
from grader.typed import FormulaError, read_formula, show_formula
from problems.exam import Credits
from problems.formula.parse import parse
from problems.formula.tree import Call, Name, Node, substitute, walk
from problems.sheet import FormulaPart, Verdict, WrongFormula


def mark_formula(part: FormulaPart, typed: str, credits: Credits) -> Mark:
    chains = _chains(part, typed)
    tree, verdict, named = _best(part, [chain[-1] for chain in chains])
    # In `σ/√π = σ` one side is right, and nobody can say which was meant.
    steps = (chain[:-1] for chain in chains if chain[-1] == tree)
    if not any(all(equivalent(step, tree, part.symbols) for step in each) for each in steps):
        raise FormulaError("its steps are not equal to each other")
    return Mark(
        label=part.label,
        typed=typed,
        verdict=verdict,
        points=credits.of(verdict) * part.points,
        read_as=show_formula(tree),
        mistake=named.mistake if named else None,
        feedback=named.feedback if named else "",
    )


def _best(part: FormulaPart, trees: list[Node]) -> tuple[Node, Verdict, WrongFormula | None]:
    for tree in trees:
        if equivalent(tree, parse(part.answer), part.symbols):
            return tree, Verdict.CORRECT, None
    for tree in trees:
        for named in part.mistakes:
            if equivalent(tree, parse(named.formula), part.symbols):
                return tree, Verdict.MISTAKE, named
    if not has_value(trees[0], part.symbols):
        raise FormulaError("it has no value, whatever the symbols are")
    return trees[0], Verdict.WRONG, None


def _chains(part: FormulaPart, typed: str) -> list[list[Node]]:
    names = [symbol.name for symbol in part.symbols]
    shorthand = {name: tree for name, tree in _subscripted(part).items() if name not in names}
    chains = read_formula(typed, (*names, *shorthand))
    return [[substitute(tree, shorthand) for tree in chain] for chain in chains]


def _subscripted(part: FormulaPart) -> dict[str, Node]:
    """What an author writes as a(M), a student writes as a_M."""
    return {
        f"a_{node.args[0].name}": node
        for node in walk(parse(part.answer))
        if isinstance(node, Call) and node.function == "a" and isinstance(node.args[0], Name)
    }
