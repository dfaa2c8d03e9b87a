"""R's `pnorm`, `qnorm` and `dnorm`, rewritten in Φ and φ so that the printed tables serve them."""

from problems.formula.functions import Function
from problems.formula.tree import Call, Const, Node

_ZERO, _ONE = Const(0), Const(1)
_DEFAULTS = (0, 1, 1)  # of mean, sd and lower.tail
NORMAL = {
    name: Function(float, 1, len(parameters), parameters=parameters, defaults=defaults)
    for name, parameters, defaults in (
        ("pnorm", ("q", "mean", "sd", "lower.tail"), _DEFAULTS),
        ("qnorm", ("p", "mean", "sd", "lower.tail"), _DEFAULTS),
        ("dnorm", ("x", "mean", "sd"), _DEFAULTS[:2]),
    )
}


def normal_call(name: str, args: tuple[Node, ...]) -> Node:
    x, mean, sd, lower_tail = args + tuple(map(Const, _DEFAULTS[len(args) - 1 :]))
    if name == "qnorm":
        z = _in_tail(Call("Phi_inv", (x,)), lower_tail)
        scaled = z if sd == _ONE else Call("*", (sd, z))
        return scaled if mean == _ZERO else Call("+", (mean, scaled))
    z = _over(x if mean == _ZERO else Call("-", (x, mean)), sd)
    if name == "dnorm":
        return _over(Call("phi", (z,)), sd)
    return Call("Phi", (_in_tail(z, lower_tail),))


def _over(top: Node, bottom: Node) -> Node:
    return top if bottom == _ONE else Call("/", (top, bottom))


def _in_tail(z: Node, lower_tail: Node) -> Node:
    mirrored = Call("neg", (z,))
    if isinstance(lower_tail, Const):
        return z if lower_tail.value else mirrored
    return Call("if", (lower_tail, z, mirrored))
