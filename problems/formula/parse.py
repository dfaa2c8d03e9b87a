"""Reading an author's formula.

The syntax is a small part of Python's, with `^` for powers, so the standard library's parser reads
it with nothing to import or build. Its tree is translated node by node, and never run.
"""

import ast
import re
import warnings
from fractions import Fraction
from functools import lru_cache, reduce

from problems.errors import suggestion
from problems.formula.arithmetic import simplest
from problems.formula.functions import FUNCTIONS, Function
from problems.formula.normal_calls import NORMAL, normal_call
from problems.formula.tree import Call, Const, FormulaError, Name, Node

MAX_LENGTH = 4000
MAX_DEPTH = 60
CONSTANTS = frozenset({"pi"})

_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Pow: "^",
    ast.USub: "neg",
    ast.Not: "not",
    ast.And: "and",
    ast.Or: "or",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}
_SYNTAX_ONLY = {*_OPERATORS.values(), "if", "list", "index", "pi", "e"}
CALLABLE = frozenset({*FUNCTIONS, *NORMAL} - _SYNTAX_ONLY)
_OTHER_NAMES = {"ln": "log", "length": "len", "ceiling": "ceil"}
# TRUE and FALSE are words only in these arguments. Elsewhere they are names like any other.
_FLAGS = frozenset({"lower.tail", "replace"})
_LOGICAL: dict[Node, Node] = {
    Name(word): Const(int(word[0] == "T")) for word in ("TRUE", "T", "FALSE", "F")
}
_R_KEYWORD = re.compile(r"\b(from|lower\.tail|length\.out)(?= *=(?!=))")  # Python can't read them
_SPELLING = str.maketrans(
    {
        "^": "**",
        "−": "-",
        "–": "-",
        "\xa0": " ",
        "×": "*",
        "·": "*",
        "≤": "<=",
        "≥": ">=",
        "\n": " ",
    }
)
_QUOTED = re.compile(r"""("[^"\n]*"|'[^'\n]*')""")
_LAMBDA = "lambda_"  # stands for `lambda`, which is a Python keyword


@lru_cache(maxsize=4096)
def parse(text: str) -> Node:
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"a formula may have at most {MAX_LENGTH:,} characters")
    pieces = _QUOTED.split(text)
    pieces[::2] = map(_as_python, pieces[::2])
    source = "".join(pieces).strip()
    if "#" in "".join(pieces[::2]) or "\\" in source:
        raise FormulaError(
            "a formula is not LaTeX and has no comments: write it like R - s/sqrt(pi)"
        )
    try:
        with warnings.catch_warnings(action="ignore"):  # Python's own, as for `1if x else 2`
            expression = ast.parse(source, mode="eval").body
        return _translate(expression, MAX_DEPTH)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        if ":" in source:
            raise FormulaError("a formula has no colon: write seq(1, n) for R's 1:n") from None
        raise FormulaError(
            "the formula cannot be read: close every bracket, write products with *, "
            "and compare with =="
        ) from None


def _as_python(code: str) -> str:
    """A piece of a formula outside quotes, respelt so that Python's parser can read it."""
    code = re.sub(r"\blambda\b", _LAMBDA, code.translate(_SPELLING))
    return _R_KEYWORD.sub(lambda found: found[0].replace(".", "_") + "_", code)


def _translate(node: ast.expr, depth: int) -> Node:
    if depth == 0:
        raise FormulaError(f"a formula may nest at most {MAX_DEPTH} deep")

    def call(function: str, *args: ast.expr) -> Node:
        return Call(function, tuple(_translate(arg, depth - 1) for arg in args))

    match node:
        case ast.Constant(value=float(value)):
            return Const(simplest(Fraction(repr(value))))
        case ast.Constant(value=int(value) | str(value)):
            return Const(value)
        case ast.Name(id=name):
            return Call(name) if name in CONSTANTS else Name("lambda" if name == _LAMBDA else name)
        case ast.UnaryOp(op=ast.UAdd()):
            return _translate(node.operand, depth - 1)
        case ast.UnaryOp(op=op) if type(op) in _OPERATORS:
            return call(_OPERATORS[type(op)], node.operand)
        case ast.BinOp(op=op) if type(op) in _OPERATORS:
            return call(_OPERATORS[type(op)], node.left, node.right)
        case ast.BoolOp(op=op) if len(node.values) < depth:
            return _joined(_OPERATORS[type(op)], [_translate(v, depth - 1) for v in node.values])
        case ast.Compare(ops=ops) if len(ops) < depth and {*map(type, ops)} <= _OPERATORS.keys():
            sides = [node.left, *node.comparators]
            links = zip(ops, sides, sides[1:], strict=False)
            return _joined("and", [call(_OPERATORS[type(op)], a, b) for op, a, b in links])
        case ast.IfExp():
            return call("if", node.test, node.body, node.orelse)
        case ast.List():
            return call("list", *node.elts)
        case ast.Subscript():
            return call("index", node.value, node.slice)
        case ast.Call(func=ast.Name() | ast.Attribute(value=ast.Name())):
            named = {
                _as_written(each.arg): _translate(each.value, depth - 1) for each in node.keywords
            }
            args = [_translate(arg, depth - 1) for arg in node.args]
            return _function_call(ast.unparse(node.func), args, named)
    raise FormulaError(f"`{ast.unparse(node)[:60]}` is not something a formula can hold")


def _joined(operator: str, nodes: list[Node]) -> Node:
    return reduce(lambda left, right: Call(operator, (left, right)), nodes)


def _as_written(keyword: str | None) -> str:
    return str(keyword).rstrip("_").replace("_", ".")


def _function_call(name: str, args: list[Node], named: dict[str, Node]) -> Node:
    name = _OTHER_NAMES.get(name, name)
    if name not in CALLABLE:
        hint = suggestion(name, CALLABLE)
        raise FormulaError(f"there is no function '{name}', and a product needs *. {hint}")
    if name in NORMAL:
        return normal_call(name, _in_order(name, NORMAL[name], args, named))
    return Call(name, _in_order(name, FUNCTIONS[name], args, named))


def _in_order(
    name: str, function: Function, args: list[Node], named: dict[str, Node]
) -> tuple[Node, ...]:
    """Arguments by position, matched as R does, with defaults for those that are skipped."""
    parameters = function.parameters
    if not parameters:
        if named:
            raise FormulaError(f"{name}() takes its arguments without names")
        if not function.least <= len(args) <= function.most:
            raise FormulaError(f"{name}() takes {function.least} argument(s), not {len(args)}")
        return tuple(args)
    if unknown := sorted(named.keys() - set(parameters)):
        hint = suggestion(unknown[0], parameters)
        raise FormulaError(f"{name}() has no argument '{unknown[0]}'. {hint}")
    positional = parameters[: function.most - function.last_by_name]
    free = [each for each in positional if each not in named]
    if len(args) > len(free):
        by_name = "".join(f", and {each} = … by name" for each in parameters[len(positional) :])
        raise FormulaError(f"{name}() takes only {', '.join(positional)}{by_name}")
    given = named | dict(zip(free, args, strict=False))
    if missing := [each for each in parameters[: function.least] if each not in given]:
        raise FormulaError(f"{name}() needs its argument '{missing[0]}'")
    for flag in given.keys() & _FLAGS:
        given[flag] = _LOGICAL.get(given[flag], given[flag])
    defaults = dict(zip(parameters[function.least :], map(Const, function.defaults), strict=True))
    last = max(map(parameters.index, given))
    return tuple((defaults | given)[each] for each in parameters[: last + 1])
