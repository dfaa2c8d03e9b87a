"""What each operator and function computes. Rational arguments give exact results where one exists.

Scalar functions apply to lists element by element, as in R.
"""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import repeat
from typing import Any

from problems.formula import (
    critical_values,
    distributions,
    normal,
    random_values,
    sequences,
    summaries,
    tables,
)
from problems.formula.arithmetic import divide, folded, items, power, simplest, sqrt, total, whole
from problems.formula.rounding import MAX_PLACES, rounded
from problems.formula.tree import FormulaError, Node, Number, Value, calls

MAX_LIST = 1000


@dataclass(frozen=True)
class Function:
    compute: Callable[..., Any]
    least: int  # arguments
    most: int
    on_lists: bool = False  # takes lists whole rather than element by element
    from_table: Callable[..., Any] | None = None  # the same, read from a printed table
    # The arguments that may be given by name, as R spells them, and the last ones' defaults.
    parameters: tuple[str, ...] = ()
    defaults: tuple[Value, ...] = ()
    last_by_name: bool = False  # R has another parameter in the last one's position
    random: bool = False  # `compute` takes a stream first


def _as_in_r(compute: Callable[..., Any], **options: Any) -> Function:
    """A function whose Python parameters, with . for _, are also its parameters in a formula."""
    code, defaults = compute.__code__, compute.__defaults__ or ()
    names = code.co_varnames[options.get("random", 0) : code.co_argcount]
    spelt = tuple(name.rstrip("_").replace("_", ".") for name in names)
    least = len(names) - len(defaults)
    return Function(compute, least, len(names), parameters=spelt, defaults=defaults, **options)


def _distribution(compute: Callable[..., Any], read: Callable[..., Any] | None = None) -> Function:
    return _as_in_r(compute, last_by_name=True, from_table=read)


def _of_lists(compute: Callable[..., Any], last_by_name: bool = False) -> Function:
    return _as_in_r(compute, on_lists=True, last_by_name=last_by_name)


def _random(compute: Callable[..., Any]) -> Function:
    return _as_in_r(compute, on_lists=True, random=True)


def _arithmetic(compute: Callable[[Number, Number], Number]) -> Function:
    def simplified(a: Number, b: Number) -> Number:
        result = compute(a, b)
        return simplest(result) if type(result) is Fraction else result

    return Function(simplified, 2, 2)


def _round(x: Number, digits: Value = 0) -> Number:
    return simplest(rounded(x, whole(digits, MAX_PLACES, "places")))


def _choose(n: Value, k: Value) -> int:
    return math.comb(whole(n, MAX_LIST, "n"), whole(k, MAX_LIST, "k"))


def _copies(values: Value, times: Value) -> int:
    return whole(times, MAX_LIST // max(len(items(values)), 1), "the number of copies")


def _each(values: tuple[Value, ...], times: Value) -> tuple[Value, ...]:
    copies = range(_copies(values, times))
    return tuple([item for item in values for _ in copies])


def _where(values: Value, keep: Value) -> tuple[Value, ...]:
    return tuple([item for item, kept in zip(items(values), items(keep), strict=True) if kept])


def _index(values: Value, index: Value) -> Any:
    if isinstance(index, tuple) and all(isinstance(each, bool) for each in index):
        return _where(values, index)
    return items(values)[whole(index, len(items(values)) - 1, "the index")]


def _extreme(pick: Callable[..., Any]) -> Callable[..., Any]:
    """Of one list, its least or greatest element; of several arguments, element by element."""
    return lambda *args: pick(items(args[0])) if len(args) == 1 else broadcast(pick, args)


def broadcast(compute: Callable[..., Any], args: tuple[Any, ...] | list[Any]) -> Any:
    """`compute` element by element, with each number repeated to the length of the lists."""
    lengths, columns = set(), []
    for arg in args:
        if type(arg) is tuple:
            lengths.add(len(arg))
        columns.append(arg if type(arg) is tuple else repeat(arg))
    if len(lengths) > 1:
        raise FormulaError(f"lists of different lengths meet: {min(lengths)} and {max(lengths)}")
    return tuple(map(compute, *columns)) if lengths else compute(*args)


def _list(*values: Value) -> tuple[Value, ...]:
    if any(isinstance(item, tuple) for item in values):
        raise FormulaError("a list cannot hold lists")
    return values


FUNCTIONS: dict[str, Function] = {
    "+": _arithmetic(operator.add),
    "-": _arithmetic(operator.sub),
    "*": _arithmetic(operator.mul),
    "/": Function(divide, 2, 2),
    "^": Function(power, 2, 2),
    "neg": Function(operator.neg, 1, 1),
    "<": Function(operator.lt, 2, 2),
    "<=": Function(operator.le, 2, 2),
    ">": Function(operator.gt, 2, 2),
    ">=": Function(operator.ge, 2, 2),
    "==": Function(operator.eq, 2, 2),
    "!=": Function(operator.ne, 2, 2),
    "and": Function(lambda a, b: bool(a and b), 2, 2),
    "or": Function(lambda a, b: bool(a or b), 2, 2),
    "not": Function(operator.not_, 1, 1),
    "if": Function(lambda test, yes, no: yes if test else no, 3, 3),
    "pi": Function(lambda: math.pi, 0, 0),
    "e": Function(lambda: math.e, 0, 0),
    "sqrt": Function(sqrt, 1, 1),
    "abs": Function(abs, 1, 1),
    "exp": Function(math.exp, 1, 1),
    "log": Function(math.log, 1, 1),
    "log10": Function(math.log10, 1, 1),
    "erf": Function(math.erf, 1, 1),
    "asin": Function(math.asin, 1, 1),
    "floor": Function(math.floor, 1, 1),
    "ceil": Function(math.ceil, 1, 1),
    "round": _as_in_r(_round),
    "choose": Function(_choose, 2, 2),
    "Phi": Function(normal.cdf, 1, 1, from_table=tables.read_cdf),
    "phi": Function(normal.density, 1, 1, from_table=tables.read_density),
    "Phi_inv": Function(normal.quantile, 1, 1, from_table=tables.read_quantile),
    "a": Function(normal.expected_max, 1, 1, from_table=tables.read_expected_max),
    "min": Function(_extreme(min), 1, MAX_LIST, on_lists=True),
    "max": Function(_extreme(max), 1, MAX_LIST, on_lists=True),
    "list": Function(_list, 0, MAX_LIST, on_lists=True),
    "index": Function(_index, 2, 2, on_lists=True),
    "len": Function(lambda xs: len(items(xs)), 1, 1, on_lists=True),
    "sum": Function(total, 1, 1, on_lists=True),
    "prod": Function(lambda xs: folded(operator.mul, xs, 1), 1, 1, on_lists=True),
    "mean": _of_lists(summaries.mean),
    "sort": Function(lambda xs: tuple(sorted(items(xs))), 1, 1, on_lists=True),
    "each": Function(_each, 2, 2, on_lists=True),
    "cycle": Function(lambda xs, n: xs * _copies(xs, n), 2, 2, on_lists=True),
    "where": Function(_where, 2, 2, on_lists=True),
    "c": Function(sequences.concatenate, 0, MAX_LIST, on_lists=True),
    "seq": _of_lists(sequences.seq),
    "rep": _of_lists(sequences.rep, last_by_name=True),
    "sd": _of_lists(summaries.sd),
    "var": _of_lists(summaries.var),
    "cov": _of_lists(summaries.cov),
    "cor": _of_lists(summaries.cor, last_by_name=True),
    "median": _of_lists(summaries.median),
    "quantile": _of_lists(summaries.quantile, last_by_name=True),
    "IQR": _of_lists(summaries.interquartile_range, last_by_name=True),
    "rank": _of_lists(summaries.rank),
    "cumsum": _of_lists(summaries.cumsum),
    "rowsum": _of_lists(summaries.rowsum),
    "which.min": _of_lists(summaries.which_min),
    "which.max": _of_lists(summaries.which_max),
    "pt": _distribution(distributions.pt),
    "qt": _distribution(distributions.qt, critical_values.read_t),
    "pchisq": _distribution(distributions.pchisq),
    "qchisq": _distribution(distributions.qchisq, critical_values.read_chisq),
    "pf": _distribution(distributions.pf),
    "qf": _distribution(distributions.qf, critical_values.read_f),
    "dbinom": _as_in_r(distributions.dbinom),
    "pbinom": _as_in_r(distributions.pbinom),
    "rnorm": _random(random_values.rnorm),
    "runif": _random(random_values.runif),
    "rexp": _random(random_values.rexp),
    "rbinom": _random(random_values.rbinom),
    "rpois": _random(random_values.rpois),
    "sample": _random(random_values.sample),
}
RANDOM_FUNCTIONS = frozenset(name for name, each in FUNCTIONS.items() if each.random)
TABLE_FUNCTIONS = frozenset(name for name, each in FUNCTIONS.items() if each.from_table)


def reads_tables(node: Node) -> bool:
    return not TABLE_FUNCTIONS.isdisjoint(calls(node))
