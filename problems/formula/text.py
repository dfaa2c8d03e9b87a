"""Printing a formula's tree as text, in the syntax that authors write and `parse` reads."""

from fractions import Fraction

from problems.formula.functions import FUNCTIONS
from problems.formula.tree import Call, Const, Name, Node, Value

IF, OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, POWER, ATOM = range(10)
BINDING = {
    "if": IF,
    "or": OR,
    "and": AND,
    "not": NOT,
    "neg": SIGN,
    "^": POWER,
    **dict.fromkeys(("<", "<=", ">", ">=", "==", "!="), COMPARISON),
    **dict.fromkeys("+-", SUM),
    **dict.fromkeys("*/", PRODUCT),
}


def to_text(node: Node) -> str:
    if isinstance(node, Const):
        return literal(node.value)
    if isinstance(node, Name):
        return node.name
    function, args = node.function, node.args
    level = binding(node)
    match function:
        case "pi" | "e":
            return "pi" if function == "pi" else "exp(1)"
        case "neg":
            return "-" + _within(args[0], POWER)
        case "not":
            return "not " + _within(args[0], NOT)
        case "if":
            test, yes, no = (_within(arg, OR) for arg in args)
            return f"{yes} if {test} else {no}"
        case "index":
            return f"{_within(args[0], ATOM)}[{to_text(args[1])}]"
        case "list":
            return f"[{', '.join(map(to_text, args))}]"
    if level == ATOM:
        return f"{function}({', '.join(name + to_text(arg) for name, arg in arguments(node))})"
    left = _within(args[0], level + (level in (POWER, COMPARISON)))
    right = _within(args[1], ATOM if binding(args[1]) == SIGN else level + 1)
    return f"{left}{function}{right}" if level >= PRODUCT else f"{left} {function} {right}"


def arguments(call: Call) -> list[tuple[str, Node]]:
    """Each argument, after its `name=` if R needs one, and after nothing otherwise."""
    function = FUNCTIONS.get(call.function)
    if not function or not function.last_by_name or len(call.args) < function.most:
        return [("", arg) for arg in call.args]
    return [*(("", arg) for arg in call.args[:-1]), (f"{function.parameters[-1]}=", call.args[-1])]


def literal(value: Value) -> str:
    if type(value) is int or type(value) is Fraction:
        return str(value)
    if isinstance(value, tuple):
        return f"[{', '.join(map(literal, value))}]"
    return repr(int(value) if isinstance(value, bool) else value)


def operand(value: Value) -> str:
    """A value as text that is safe beside any operator."""
    text = literal(value)
    return f"({text})" if text[0] == "-" or (text[0].isdigit() and "/" in text) else text


def binding(node: Node) -> int:
    """The precedence of a tree's outermost operator."""
    match node:
        case Call(function=function):
            return BINDING.get(function, ATOM)
        case Const(value=Fraction() as value) if value.denominator > 1:
            return PRODUCT
        case Const(value=int(value) | float(value) | (Fraction() as value)) if value < 0:
            return SIGN
    return ATOM


def _within(node: Node, level: int) -> str:
    return to_text(node) if binding(node) >= level else f"({to_text(node)})"
