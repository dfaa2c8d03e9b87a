"""Finding the rare draw on which a formula has no value.

A division, a root or an index usually rests on far fewer draws than the whole problem does, so each
is tried alone on all of those. A failure counts only if a real variant then fails too, since
`require` or `when` may guard it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from problems.checking.trial_draws import attempt, corners, without_repeats
from problems.errors import UserError
from problems.file.draw_space import MAX_VALUES, SEED, DrawSpace, Row
from problems.formula.evaluate import compile_formula
from problems.formula.tree import Call, Const, FormulaError, Node, names
from problems.problem import Problem
from problems.runtime.time_limit import OutOfTimeError, time_limit
from problems.seeded_random import Stream

_SAMPLE = 50_000  # of a space too large to list; it misses 1 in 10,000 less than 1% of the time
_DATA_SETS = 300  # for a formula that rests on a [sample], which is far slower to draw
_SECONDS = 30  # for a whole problem, which only very long lists use up
_COMPLETIONS = 1000  # tries at the rest of a failing draw, to get it past `require`
_MAX_PASSES = 100  # valid variants from failing draws, after which the step counts as guarded
_PARTIAL = frozenset(
    {"^", "sqrt", "exp", "log", "log10", "asin", "choose", "Phi_inv", "a", "index"}
    | {"pt", "qt", "pchisq", "qchisq", "pf", "qf", "dbinom", "pbinom"}
)


def find_rare_failures(problem: Problem, stream: Stream) -> tuple[int, bool]:
    """Raises what a rare variant would. Returns the draws tried, and whether time sufficed."""
    swept, finished = 0, False
    failing: defaultdict[Node, list[Row]] = defaultdict(list)
    with suppress(OutOfTimeError), time_limit(problem.location, _SECONDS):
        for space, steps in _by_space(problem):
            tests = [(step, compile_formula(step)) for step in steps]
            for row in _rows(space, stream):
                values = problem.scope(row)
                for step, test in tests:
                    try:
                        test(values)
                    except OutOfTimeError:
                        raise
                    except (FormulaError, UserError):
                        failing[step].append(row)
                swept += 1
        finished = True
    for rows in failing.values():
        _confirm(problem, stream.shuffled(rows), stream)
    return swept, finished


def _rows(space: DrawSpace, stream: Stream) -> Iterable[Row]:
    if space.seeded:
        return (space.draw(stream) for _ in range(_DATA_SETS))
    if space.size <= MAX_VALUES:
        return space
    count = max(_SAMPLE, *map(len, space.axes))
    return chain(corners(space), islice(without_repeats(space, stream), count))


def _confirm(problem: Problem, rows: list[Row], stream: Stream) -> None:
    tries = rows * max(1, _COMPLETIONS // len(rows))
    scopes = (problem.scope(problem.space.draw(stream) | row) for row in tries)
    for values in islice((each for each in scopes if not problem.unmet(each)), _MAX_PASSES):
        attempt(problem, values, stream)


def _by_space(problem: Problem) -> list[tuple[DrawSpace, list[Node]]]:
    """The steps that can fail, grouped by the draws that they depend on, smallest space first."""
    definitions = problem.definitions
    grouped: defaultdict[frozenset[str], list[Node]] = defaultdict(list)
    trees = (formula.tree for formula in definitions.everything)
    for step in dict.fromkeys(chain.from_iterable(map(_fallible_steps, trees))):
        if names(step) <= definitions.known:  # not a figure's x, or a formula part's symbol
            space = problem.space.only(definitions.reach(step))
            drawn = [SEED, *problem.space.names] if definitions.is_sampled(step) else space.names
            grouped[frozenset(drawn)].append(step)
    spaces = [(problem.space.only(drawn), steps) for drawn, steps in grouped.items()]
    return sorted(spaces, key=lambda pair: pair[0].size)


def _fallible_steps(node: Node) -> Iterator[Node]:
    """For each step of a formula that can fail, the smallest formula that fails when it does."""
    match node:
        case Call("if", (test, yes, no)):
            yield from _fallible_steps(test)
            yield from (Call("if", (test, step, Const(0))) for step in _fallible_steps(yes))
            yield from (Call("if", (test, Const(0), step)) for step in _fallible_steps(no))
        case Call("^", (base, Const(int(power)))) if power >= 0:
            yield from _fallible_steps(base)
        case Call("index", (items, Const())):  # `sampling.py` already tries every length
            yield from _fallible_steps(items)
        case Call(function, args):
            for arg in args:
                yield from _fallible_steps(arg)
            if function == "/":
                yield Call("/", (Const(1.0), args[1]))
            elif function == "where":  # it may keep nothing, which has no least and no mean
                yield Call("/", (Const(1.0), Call("sum", (args[1],))))
            elif function in _PARTIAL:
                yield node
