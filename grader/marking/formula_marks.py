"""Marking a formula: is it the key's, or one of the named wrong ones?"""

from collections.abc import Iterator

from grader.marking.equivalence import equivalent, has_value
from grader.marking.follow_through import Carried, Earlier, following_formulas
from grader.marking.marks import Mark, Marked, followed, rests_on
from grader.marking.rounded_formulas import precise_decimals, rounds_to
from grader.typed import Chain, FormulaError, read_formula, show_formula
from problems.exam.settings import Credits
from problems.formula.parse import parse
from problems.formula.tree import Call, Name, Node, names, substitute, walk
from problems.sheet import FormulaPart, Symbol, Verdict, WrongFormula

_TOO_COARSE = "The right formula, but rounded too far: give a constant three significant digits."


def mark_formula(part: FormulaPart, typed: str, earlier: Earlier, credits: Credits) -> Marked:
    chains = _chains(part, typed)
    chain, verdict, named = next(_matches(part, chains), (chains[0], Verdict.WRONG, None))
    if verdict is Verdict.WRONG and not has_value(chain.members[-1], part.symbols):
        raise FormulaError("it has no value, whatever the symbols are")
    feedback = _TOO_COARSE if verdict is Verdict.IMPRECISE else ""
    credit = named.credit if named and named.credit is not None else credits.of(verdict)
    mark = Mark(
        label=part.label,
        typed=typed,
        verdict=verdict,
        points=credit * part.points,
        read_as=show_formula(chain.members[-1]),
        mistake=named.mistake if named else None,
        feedback=named.feedback if named else feedback,
    )
    meant = chains if verdict is Verdict.WRONG else [chain]
    return _with_follow_through(part, mark, meant, earlier, credits)


def mark_chosen_formula(
    part: FormulaPart, mark: Mark, earlier: Earlier, credits: Credits
) -> Marked:
    """Follow-through for a formula that was picked from its choices."""
    formula = next(choice.formula for choice in part.choices if choice.letter == mark.read_as)
    if formula is None:  # a version 1 key has only its LaTeX
        return Marked(mark)
    return _with_follow_through(part, mark, [Chain((parse(formula),), ())], earlier, credits)


def _with_follow_through(
    part: FormulaPart, mark: Mark, chains: list[Chain], earlier: Earlier, credits: Credits
) -> Marked:
    right, points = mark.verdict is Verdict.CORRECT, credits.follow_through * part.points
    targets = () if right or mark.points > points else following_formulas(part, earlier)
    following = (
        (chain, basis)
        for target, basis in sorted(targets, key=lambda each: len(each[1].far_off))
        if names(target) and has_value(target, part.symbols)
        for chain in chains
        for tree in chain.members
        if _equals(target, tree, chain, part.symbols)
        or _equals_if_finely_rounded(target, tree, chain, part.symbols)
    )
    chain, basis = next(following, (chains[0], None))
    mark = followed(mark, points) if basis else mark
    symbols = tuple(symbol.name for symbol in part.symbols)
    far_off = rests_on(mark, basis)
    carried = Carried(formula=chain.members[-1], symbols=symbols, right=right, far_off=far_off)
    return Marked(mark, carried, basis)


def _matches(
    part: FormulaPart, chains: list[Chain]
) -> Iterator[tuple[Chain, Verdict, WrongFormula | None]]:
    """The key or mistakes that the readings equal: exact matches first, then rounded ones."""
    for equals, if_right in (
        (_equals, Verdict.CORRECT),
        (_equals_if_finely_rounded, Verdict.CORRECT),
        (_equals_if_rounded, Verdict.IMPRECISE),
    ):
        for named in (None, *part.mistakes):
            target = parse(named.formula if named else part.answer)
            for chain in chains:
                if any(equals(target, tree, chain, part.symbols) for tree in chain.members):
                    yield chain, Verdict.MISTAKE if named else if_right, named


def _equals(target: Node, tree: Node, _: Chain, symbols: tuple[Symbol, ...]) -> bool:
    return equivalent(tree, target, symbols)


def _equals_if_finely_rounded(
    target: Node, tree: Node, chain: Chain, symbols: tuple[Symbol, ...]
) -> bool:
    return rounds_to(target, tree, precise_decimals(chain.decimals), symbols)


def _equals_if_rounded(target: Node, tree: Node, chain: Chain, symbols: tuple[Symbol, ...]) -> bool:
    return rounds_to(target, tree, chain.decimals, symbols)


def _chains(part: FormulaPart, typed: str) -> list[Chain]:
    """The readings of the text whose steps are equal to each other."""
    known = [symbol.name for symbol in part.symbols]
    shorthand = {name: tree for name, tree in _subscripted(part).items() if name not in known}
    chains = [
        Chain(tuple(substitute(tree, shorthand) for tree in chain.members), chain.decimals)
        for chain in read_formula(typed, (*known, *shorthand))
    ]
    # In `σ/√π = σ` one side is right, and nobody can say which was meant.
    if not (sound := [chain for chain in chains if _steps_are_equal(chain, part.symbols)]):
        raise FormulaError("its steps are not equal to each other")
    return sound


def _steps_are_equal(chain: Chain, symbols: tuple[Symbol, ...]) -> bool:
    *steps, last = chain.members
    return all(
        equivalent(step, last, symbols)
        or _equals_if_rounded(step, last, chain, symbols)
        or _equals_if_rounded(last, step, chain, symbols)
        for step in steps
    )


def _subscripted(part: FormulaPart) -> dict[str, Node]:
    """The names such as `a_M` that a student writes for the key's `a(M)`."""
    return {
        f"a_{node.args[0].name}": node
        for node in walk(parse(part.answer))
        if isinstance(node, Call) and node.function == "a" and isinstance(node.args[0], Name)
    }
