"""Slips in a problem's wording that draw and print without error, but mislead students."""

import pytest

from problems.checking import check
from problems.exam.settings import Slot
from templates.markup.proofreading import proofread
from tests.problems.written import source, variant
from tests.support import ROOT

ONE_PART = '[parts.x]\nask = "?"\nanswer = "1"'


def fault(text):
    return check(Slot("my", text), 5, "1", proofread).fault


def example(name):
    return (ROOT / "tests/problems/data" / f"{name}.md").read_text("utf-8")


def test_a_link_to_a_file_that_nobody_gets_is_a_fault():
    assert "line 9: the link to 'data.csv' leads nowhere" in fault(example("dead-link"))


@pytest.mark.parametrize(
    ("address", "dead"),
    [
        ("../week2/notes.pdf", True),
        ("C:/data/x.csv", True),
        ("www.example.org", True),
        ("#table", True),
        ("https://example.org/x2.csv", False),
        ("mailto:a@example.org", False),
    ],
)
def test_only_a_whole_address_makes_a_link(address, dead):
    assert bool(fault(source(ONE_PART, solution=f"- *See [this]({address}).*"))) == dead


@pytest.mark.parametrize(
    ("formula", "working"),
    [
        ("sum((xs - 2)^2)/2", r"\frac{(5 - 2)^{2} + (-1 - 2)^{2}}{2}"),
        ("3*sum(xs*ys)", r"3\,(5 \times 2 + (-1) \times 4)"),
        ("prod(ys + 1)", r"(2 + 1)\,(4 + 1)"),
        ("mean(ys - 1)", r"\operatorname{mean}(2 - 1, 4 - 1)"),
        ("xs[0] + len(ys)", "5 + 2"),
        ("sum(long)", r"1 + 2 + \cdots + 9"),
    ],
)
def test_working_writes_arithmetic_on_lists_term_by_term(formula, working):
    header = f"""[draw]
        xs = [[5, -1]]
        ys = [[2, 4]]
        long = [[1, 2, 3, 4, 5, 6, 7, 8, 9]]
        [parts.x]
        ask = "?"
        answer = "{formula}"
    """
    shown = variant(header, solution="$<< x | working >>$").solution
    assert shown == f"${working}$"
