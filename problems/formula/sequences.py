"""Building lists, with R's names and arguments. An empty list stands for R's NULL."""

import math
from typing import Any

from problems.formula.arithmetic import divide, require, whole
from problems.formula.tree import Number, Value, as_list

MAX_DATA = 20_000  # values in a sample, or in a list built to go with one


def seq(from_: Any, to: Any = (), by: Any = (), length_out: Any = ()) -> tuple[Number, ...]:
    if to == by == length_out == ():
        from_, to = 1, from_
    if length_out == ():
        require(to != () and by != 0, "seq", "`to`, and a `by` other than 0")
        by = (1 if to >= from_ else -1) if by == () else by
        steps = divide(to - from_, by)
        require(steps >= 0, "seq", "a `by` that leads towards `to`")
        length_out = math.floor(steps + 1e-10) + 1
    else:
        require(() in (to, by), "seq", "only two of to, by and length.out")
        if by == ():
            by = 1 if to == () else divide(to - from_, max(length_out - 1, 1))
    count = whole(length_out, MAX_DATA, "the length of seq()")
    return tuple([divide(from_ + step * by, 1) for step in range(count)])


def rep(x: Value, times: Value = 1, each: Value = 1) -> tuple[Value, ...]:
    """`times` repeats the whole list or, if it is a list, each value by its own count."""
    copies = whole(each, MAX_DATA, "the `each` of rep()")
    counts = [whole(count, MAX_DATA, "the `times` of rep()") for count in as_list(times)]
    one_each = len(counts) != 1
    size = sum(counts) if one_each else len(as_list(x)) * copies * counts[0]
    whole(max(size, len(as_list(x)) * copies), MAX_DATA, "the length of rep()")
    values = [item for item in as_list(x) for _ in range(copies)]
    if not one_each:
        return tuple(values * counts[0])
    require(len(counts) == len(values), "rep", "one count in `times` for each value")
    return tuple([item for item, count in zip(values, counts, strict=True) for _ in range(count)])


def concatenate(*lists: Value) -> tuple[Value, ...]:
    whole(sum(len(as_list(each)) for each in lists), MAX_DATA, "the length of c()")
    return tuple([item for each in lists for item in as_list(each)])
