"""What a part gives the page: its label in the solution, its points, and room to work."""

import re
from itertools import islice

import pytest

from problems.errors import UserError
from templates import wording
from tests.problems.written import variant, variants

PARTS = """
[draw]
n = "20..90"
[let]
squares = "(n + [1, 2, 3, 4, 5, 6, 7, 8, 9])^2"
[parts.total]
ask = "Add the squares."
answer = "sum(squares)"
[parts.mean]
ask = "Find their mean."
answer = "sum(squares)/9"
[parts.which]
ask = "Which?"
choices = [{ text = "one", right = true }, { text = "two" }, { text = "three" }]
"""


@pytest.mark.parametrize("style", ["number", "choice"])
def test_a_solution_labels_parts_as_the_sheet_does(style):
    solution = "<< which | label >> << total | label >> << mean | label >>"
    assert variant(PARTS, solution=solution, style=style).solution == "**(c)** **(a)** **(b)**"


def test_only_a_part_has_a_label():
    with pytest.raises(UserError, match="'label' does not apply to 'squares'"):
        variant(PARTS, solution="<< squares | label >>")


def test_reasons_have_the_letters_and_order_of_the_sheet():
    for each in islice(variants(PARTS, solution="<< which | reasons >>"), 8):
        listed = re.findall(r"\*\*\((\w)\) (\w+):\*\* \*(\w+)\*", each.solution)
        assert listed == [
            (choice.letter, "Right" if choice.text == "one" else "Wrong", choice.text)
            for choice in each.parts[2].choices
        ]


@pytest.mark.parametrize("style", ["number", "choice"])
def test_room_holds_a_table_once_and_a_choice_gets_none(style):
    table, division, choice = (part.room for part in variant(PARTS, style=style).parts)
    assert table >= 9
    assert 1 <= division <= 2
    assert choice == 0


def test_an_author_sets_the_room():
    assert variant(PARTS + "room = 7").parts[2].room == 7
    with pytest.raises(UserError, match="room"):
        variant(PARTS + "room = 500")


def test_equal_parts_share_points_equally_and_print_alike():
    drawn = variant(PARTS, points=10)
    assert [wording.points(part.points) for part in drawn.parts] == ["3\xa01/3 points"] * 3
    assert drawn.points == 10


def test_a_list_that_the_question_shows_needs_a_table_only_where_it_is_worked_on():
    header = """
[draw]
n = "20..90"
[let]
xs = "n + [1, 2, 3, 4, 5, 6, 7, 9]"
[parts.m]
ask = "Find their mean."
answer = "mean(xs)"
[parts.ss]
ask = "Add the squared deviations."
answer = "sum((xs - m)^2)"
"""
    mean, squares = (part.room for part in variant(header, stem="<< xs >>").parts)
    assert mean <= 2
    assert squares >= 8
