"""Slips in a problem's wording that draw and print without error, but mislead students."""

import pytest

from problems.checking import check
from problems.drawing import fresh_variants
from problems.exam.settings import Slot
from templates.markup.proofreading import proofread
from tests.problems.written import source, variant, variants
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


def choosing(*texts, more=""):
    wrong = "".join(f", {{ text = '{text}'{more} }}" for text in texts[1:])
    choices = f"[{{ text = '{texts[0]}', right = true }}{wrong}]"
    return f'[draw]\nn = "1..12"\n[parts.c]\nask = "<< n >>?"\nchoices = {choices}'


def test_the_same_choice_offered_twice_is_a_fault():
    assert "two choices read the same" in fault(example("same-choice-twice"))


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("4", "**4.0**", True),
        ("0.5", r"$\frac{1}{2}$", True),
        ("−3", "$-3$.", True),
        ("$x + y$", "$x+y$", True),
        ("$X$", "$x$", False),
        ("$2^{12}$", "$2^12$", False),
        ("5%", "5", False),
    ],
)
def test_choices_are_the_same_whatever_their_typesetting(first, second, same):
    assert bool(fault(source(choosing(first, second)))) == same


def test_a_draw_whose_choices_coincide_is_left_out():
    drawn = variants(choosing("<< n >>", "$4$"))
    assert {each.parts[0].ask for each in drawn} == {f"{n}?" for n in range(1, 13) if n != 4}


def test_a_shuffled_none_of_the_above_is_a_fault():
    assert "line 7 (parts.c.choices): 'None of the above'" in fault(example("none-of-the-above"))


@pytest.mark.parametrize(
    ("text", "positional"),
    [
        ("All the above", True),
        ("Neither of the options above", True),
        ("All above 5", False),
        ("Both above the mean", False),
        ("None of these", False),
        ("None of the previous answers", True),
        ("All of the previous models", False),
        ("Both A and B", True),
        ("Neither (a) nor (b) is correct.", True),
        ("A, B and C only", True),
        ("Both A and B have the same risk", False),
        ("Models A and B", False),
    ],
)
def test_only_a_choice_about_the_earlier_ones_needs_its_place(text, positional):
    assert bool(fault(source(choosing("Yes", text)))) == positional


@pytest.mark.parametrize(
    ("choice_keys", "part_keys", "letters_vary"),
    [
        ("", "shuffle = false", False),
        (", last = true", "", True),
        ("", "shuffle = false\nshow = 2", True),
        (", when = 'n > 3'", "shuffle = false", True),
    ],
)
def test_a_choice_may_name_letters_only_if_they_are_fixed(choice_keys, part_keys, letters_vary):
    header = choosing("Up", "Down", "Both A and B", more=choice_keys)
    assert ("by their letters" in (fault(source(f"{header}\n{part_keys}")) or "")) == letters_vary


def test_a_last_choice_stays_last_while_the_others_move():
    text = example("none-of-the-above").replace("right=true", "right=true,last=true")
    assert fault(text) is None
    parts = [each.parts[0] for each in fresh_variants(Slot("my", text), "1")]
    assert {part.answer for part in parts} == {"D"}
    assert len({part.choices[0].text for part in parts}) > 1
