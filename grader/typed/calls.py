"""Functions by the names and arguments that they have on paper, in R and in spreadsheets."""

from collections.abc import Callable
from inspect import signature

from problems.formula.tree import Call, Const, FormulaError, Node

ZERO, ONE, TWO = Const(0), Const(1), Const(2)


def over(top: Node, bottom: Node) -> Node:
    return top if bottom == ONE else Call("/", (top, bottom))


def root(x: Node, index: Node) -> Node:
    return Call("^", (x, over(ONE, index)))


def _log(x: Node, base: Node | None = None) -> Node:
    if base == Const(10):
        return Call("log10", (x,))
    return over(Call("log", (x,)), Call("log", (base,)) if base else ONE)


def _is_on(flag: Node) -> bool:
    if flag not in (ZERO, ONE):
        raise FormulaError("TRUE or FALSE is needed as the function's last argument")
    return flag == ONE


def _z(x: Node, mean: Node, sd: Node) -> Node:
    return over(x if mean == ZERO else Call("-", (x, mean)), sd)


def _tail(p: Node, lower: Node) -> Node:
    return p if _is_on(lower) else Call("-", (ONE, p))


def _pnorm(q: Node, mean: Node = ZERO, sd: Node = ONE, lower_tail: Node = ONE) -> Node:
    return _tail(Call("Phi", (_z(q, mean, sd),)), lower_tail)


def _dnorm(x: Node, mean: Node = ZERO, sd: Node = ONE) -> Node:
    return over(Call("phi", (_z(x, mean, sd),)), sd)


def _qnorm(p: Node, mean: Node = ZERO, sd: Node = ONE, lower_tail: Node = ONE) -> Node:
    z: Node = Call("Phi_inv", (_tail(p, lower_tail),))
    scaled = z if sd == ONE else Call("*", (sd, z))
    return scaled if mean == ZERO else Call("+", (mean, scaled))


def _norm_dist(x: Node, mean: Node, sd: Node, cumulative: Node) -> Node:
    return _pnorm(x, mean, sd) if _is_on(cumulative) else _dnorm(x, mean, sd)


def _unary(function: str) -> Callable[[Node], Node]:
    return lambda x: Call(function, (x,))


def _binary(function: str) -> Callable[[Node, Node], Node]:
    return lambda x, y: Call(function, (x, y))


def _extreme(function: str) -> Callable[..., Node]:
    return lambda x, y, *rest: Call(function, (x, y, *rest))


_BUILDERS: dict[str, Callable[..., Node]] = {
    **{name: _unary(name) for name in ("sqrt", "abs", "exp", "erf", "log10", "Phi", "phi")},
    **{name: _unary(name) for name in ("floor", "ceil", "Phi_inv")},
    **{name: _extreme(name) for name in ("min", "max")},
    "cbrt": lambda x: root(x, Const(3)),
    "ln": _unary("log"),
    "log": _log,
    "log2": lambda x: _log(x, TWO),
    "power": _binary("^"),
    "choose": _binary("choose"),
    "round": lambda x, digits: Call("round", (x, digits)),
    "pnorm": _pnorm,
    "dnorm": _dnorm,
    "qnorm": _qnorm,
    "norm.dist": _norm_dist,
    "norm.s.dist": lambda z, cumulative=ONE: _norm_dist(z, ZERO, ONE, cumulative),
    "norm.inv": lambda p, mean, sd: _qnorm(p, mean, sd),
}
_OTHER_SPELLINGS = {
    "sqrt": ("√", "root", "wurzel", "racine"),
    "cbrt": ("∛",),
    "ln": ("loge",),
    "power": ("pow",),
    "ceil": ("ceiling",),
    "choose": ("combin", "comb", "ncr"),
    "Phi_inv": ("phi_inv", "normsinv", "norm.s.inv", "invnorm", "norm.ppf"),
    "pnorm": ("norm.cdf",),
    "dnorm": ("norm.pdf",),
    "Phi": ("normsdist", "normcdf", "standnormvert"),
    "phi": ("normpdf",),
    "norm.dist": ("normdist", "norm.vert"),
    "norm.s.dist": ("norm.s.vert",),
    "norm.inv": ("norminv",),
}
# In any letter case. Only its case tells Φ's own name from φ's.
SPELLINGS = {name: name for name in _BUILDERS if name != "Phi"} | {
    spelling: name for name, spellings in _OTHER_SPELLINGS.items() for spelling in spellings
}


def call(function: str, args: list[Node], keywords: dict[str, Node]) -> Node:
    build = _BUILDERS[function]
    named = {name.replace(".", "_"): node for name, node in keywords.items()}
    # R would take pnorm(0,71) for a mean of 71, but a mean comes with its sd: this is 0.71.
    lone_mean = function.endswith("norm") and len(args) == 2 and "sd" not in named
    try:
        if not lone_mean:
            return build(*args, **named)
    except TypeError:
        pass
    takes = ", ".join(signature(build).parameters).replace("_", ".")
    raise FormulaError(f"the arguments do not fit {function}({takes})")
