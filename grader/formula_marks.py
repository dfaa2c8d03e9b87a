"""Marking a formula: is it the key's, or one of the named wrong ones?"""

from grader.equivalence import equivalent
from grader.marks import Mark
from grader.typed import FormulaError, read_formula, show_formula
from problems.exam import Credits
from problems.formula.parse import parse
from problems.formula.tree import Call, Name, Node, substitute, walk
from problems.sheet import FormulaPart, Verdict, WrongFormula


def mark_formula(part: FormulaPart, typed: str, credits: Credits) -> Mark:
    key = parse(part.answer)
    readings = _readings(part, key, typed)

    def mark(tree: Node, verdict: Verdict, named: WrongFormula | None = None) -> Mark:
        return Mark(
            label=part.label,
            typed=typed,
            verdict=verdict,
            points=credits.of(verdict) * part.points,
            read_as=show_formula(tree),
            mistake=named.mistake if named else None,
            feedback=named.feedback if named else "",
        )

    for tree in readings:
        if equivalent(tree, key, part.symbols):
            return mark(tree, Verdict.CORRECT)
    for tree in readings:
        for named in part.mistakes:
            if equivalent(tree, parse(named.formula), part.symbols):
                return mark(tree, Verdict.MISTAKE, named)
    return mark(readings[0], Verdict.WRONG)


def _readings(part: FormulaPart, key: Node, typed: str) -> list[Node]:
    """The last member of each reading whose chain holds together."""
    names = [symbol.name for symbol in part.symbols]
    shorthand = {name: tree for name, tree in _subscripted(key).items() if name not in names}
    readings = []
    for chain in read_formula(typed, (*names, *shorthand)):
        *working, last = (substitute(tree, shorthand) for tree in chain)
        if all(equivalent(tree, last, part.symbols) for tree in working):
            readings.append(last)
    if not readings:
        raise FormulaError("its steps are not equal to each other")
    return readings


def _subscripted(key: Node) -> dict[str, Node]:
    """What an author writes as a(M), a student writes as a_M."""
    return {
        f"a_{node.args[0].name}": node
        for node in walk(key)
        if isinstance(node, Call) and node.function == "a" and isinstance(node.args[0], Name)
    }
