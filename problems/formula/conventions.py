"""Formulas rewritten for the conventions on which textbooks and software differ."""

from problems.formula.critical_values import F_ROWS, T_ROWS
from problems.formula.functions import FUNCTIONS
from problems.formula.parse import parse
from problems.formula.tree import Call, Const, Node, substitute

QUANTILES = frozenset({"quantile", "IQR"})
# Besides R's 7, which spreadsheets and NumPy share. For quartiles, Tukey's hinges and the medians
# of the two halves each equal type 2, 6 or 7, depending on whether the count is odd.
_OTHER_TYPES = (1, 2, 5, 6, 8, 9)
_DF_AND_ROWS = {"qt": (1, T_ROWS), "qf": (2, F_ROWS)}  # which argument picks a table's row
_NEXT_ROW = parse("min(where(rows, rows >= df))")
BETWEEN_ROWS = frozenset(_DF_AND_ROWS)


def by_other_quantile_types(tree: Node) -> list[Node]:
    """The formula under each convention, where it has a quantile with no stated `type`."""

    def typed(node: Node, type_: int) -> Node:
        if not isinstance(node, Call):
            return node
        args = tuple(typed(arg, type_) for arg in node.args)
        if node.function in QUANTILES and len(args) < (function := FUNCTIONS[node.function]).most:
            skipped = function.defaults[len(args) - function.least : -1]
            args += (*map(Const, skipped), Const(type_))
        return Call(node.function, args)

    return [other for type_ in _OTHER_TYPES if (other := typed(tree, type_)) != tree]


def by_next_row(node: Node) -> Node:
    """The formula with degrees of freedom raised to the next row of their printed table."""
    if not isinstance(node, Call):
        return node
    args = [*map(by_next_row, node.args)]
    if node.function in _DF_AND_ROWS:
        index, rows = _DF_AND_ROWS[node.function]
        args[index] = substitute(_NEXT_ROW, {"rows": Const(rows), "df": args[index]})
    return Call(node.function, tuple(args))
