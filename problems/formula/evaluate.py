"""Evaluating a tree, exactly or as a student with printed tables would."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import islice
from operator import itemgetter
from typing import Any

from problems.formula.arithmetic import MAX_BITS, bits, size_limited
from problems.formula.functions import FUNCTIONS, broadcast
from problems.formula.tree import Call, Const, FormulaError, Name, Node, Number, Value, walk
from problems.runtime.time_limit import check_time

Values = Mapping[str, Value]
Compiled = Callable[[Values], Value]
STREAM = "#stream"  # the name of the random stream among the values
_Step = Callable[[Values], Any]
_NOT_NUMBERS = frozenset({tuple, str})
_SIMPLE_TYPES, _WHOLE = frozenset({int, float, bool}), frozenset({int})
_ORDINARY = 1e100  # a result below it needs no further check
_KEPT_EXACT = MAX_BITS // 4
_SMALL_TREE = 12  # nodes, which are too few to take long or to make a huge number


def compile_formula(node: Node, *, tables: bool = False) -> Compiled:
    """A function of the names' values. It returns a finite value or raises `FormulaError`."""
    step, does_work = _plain_step(node, tables), isinstance(node, Call)

    def run(values: Values) -> Value:
        if does_work:
            check_time()
        try:
            value = step(values)
            ordinary = type(value) in _SIMPLE_TYPES and -_ORDINARY < value < _ORDINARY
            return value if ordinary else _bounded(value)
        except ZeroDivisionError:
            raise FormulaError("division by zero") from None
        except OverflowError:
            raise FormulaError("a number is too large") from None
        except ValueError:
            raise FormulaError("a function is used where it has no value") from None
        except (TypeError, AttributeError):
            raise FormulaError("text or a list stands where a number is needed") from None
        except KeyError as error:
            raise FormulaError(f"{error} has no value") from None

    return run


def evaluate(node: Node, values: Values | None = None, *, tables: bool = False) -> Value:
    return compile_formula(node, tables=tables)(values or {})


def number(value: Value) -> Number:
    if isinstance(value, (str, tuple)):
        raise FormulaError(
            f"the result is {'text' if isinstance(value, str) else 'a list'}, not a number"
        )
    return value


def to_float(value: Value) -> float:
    """A number as a float. For a Fraction this is quicker than `float`."""
    if type(value) is float:
        return value
    if type(value) is int:
        return float(value)
    top, bottom = (value if type(value) is Fraction else number(value)).as_integer_ratio()
    return top / bottom


def value_at(run: Compiled, point: Values) -> float | None:
    """The formula's value as a float, or None where it has none or it is not a number."""
    try:
        return to_float(run(point))
    except FormulaError:
        return None


def _bounded(value: Value) -> Value:
    """Refuse what has overflowed, and stop exact numbers from growing without end."""
    if type(value) is Fraction or type(value) is int:
        return value if bits(value) <= _KEPT_EXACT else float(value)
    if isinstance(value, tuple):
        items: Any = value
        if {*map(type, items)} == _WHOLE and max(map(abs, items)) < _ORDINARY:
            return value
        return tuple(map(_bounded, value))
    if isinstance(value, float) and not math.isfinite(value):
        raise OverflowError
    return value


def _step(node: Node, tables: bool) -> _Step:
    """A compiled subtree. A large one also checks the time limit and the size of its result."""
    step = _plain_step(node, tables)
    if next(islice(walk(node), _SMALL_TREE, None), None) is None:
        return step

    def checked(values: Values) -> Any:
        value = step(values)
        check_time()
        return value if _is_text(value) else broadcast(size_limited, (value,))

    return checked


def _plain_step(node: Node, tables: bool) -> _Step:
    """A compiled subtree, with no check of its own result."""
    if isinstance(node, Const):
        constant = node.value
        return lambda _: constant
    if isinstance(node, Name):
        return itemgetter(node.name)
    function = FUNCTIONS[node.function]
    compute = (tables and function.from_table) or function.compute
    args = [_step(arg, tables) for arg in node.args]
    if not args:
        return _step(Const(compute()), tables)
    if function.random:
        args.insert(0, itemgetter(STREAM))
    if node.function == "if":
        return _branch(compute, *args)
    if function.on_lists and len(args) == 1:
        only = args[0]
        return lambda values: compute(only(values))
    if function.on_lists:
        return lambda values: compute(*[arg(values) for arg in args])
    if len(args) == 2:
        return _binary(compute, node.function, *args)
    if len(args) == 1:
        return _unary(compute, args[0])
    return lambda values: broadcast(compute, [arg(values) for arg in args])


def _unary(compute: Callable[..., Any], arg: _Step) -> _Step:
    def run(values: Values) -> Any:
        a = arg(values)
        return tuple(map(compute, a)) if type(a) is tuple else compute(a)

    return run


def _binary(compute: Callable[..., Any], name: str, left: _Step, right: _Step) -> _Step:
    takes_text = name in ("==", "!=")

    def run(values: Values) -> Any:
        a, b = left(values), right(values)
        if type(a) not in _NOT_NUMBERS and type(b) not in _NOT_NUMBERS:
            return compute(a, b)
        # Python would repeat text a billion times for `word * 10^9`.
        if not takes_text and (_is_text(a) or _is_text(b)):
            raise TypeError
        return broadcast(compute, (a, b))

    return run


def _is_text(value: Value) -> bool:
    return str in map(type, value) if isinstance(value, tuple) else isinstance(value, str)


def _branch(compute: Callable[..., Any], test: _Step, yes: _Step, no: _Step) -> _Step:
    def run(values: Values) -> Any:
        outcome = test(values)
        if type(outcome) is tuple:
            return broadcast(compute, (outcome, yes(values), no(values)))
        return yes(values) if outcome else no(values)

    return run
