"""Written parts: in the problem file, in the key, and before a person has marked them."""

import json

import pytest

import riskdrill
from grader.marking.variant_marks import mark_variant
from problems.catalogue import NAMES
from problems.errors import UserError
from problems.exam.settings import Credits
from tests.problems.written import source, variant
from tests.support import run

HEADER = """
[draw]
x = [7]
[parts.twice]
ask = "Double << x >>."
answer = "2*x"
[parts.why]
ask = "Explain why."
answer = "Because two lots of << x >> make << twice >>."
rubric = [
  { points = 1, for = "Names << x >>" },
  { points = 2, for = "Reaches << twice >>" },
]
"""


def test_a_written_part_is_worth_its_items_and_may_show_earlier_answers():
    why = variant(HEADER).parts[1]
    assert (why.points, why.answer) == (3, "Because two lots of 7 make 14.")
    assert [(item.points, item.text) for item in why.rubric] == [(1, "Names 7"), (2, "Reaches 14")]


def test_the_items_scale_with_the_points_that_an_exam_gives():
    why = variant(HEADER, points=8).parts[1]
    assert (why.points, [item.points for item in why.rubric]) == (6, [2, 4])


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("", "blank"),
        (" \n ", "blank"),
        ("-", "blank"),
        ("14", "pending"),
        ("a\nb" * 999, "pending"),
    ],
    ids=range(5),
)
def test_any_written_answer_but_a_blank_is_pending_and_earns_nothing_yet(typed, verdict):
    mark = mark_variant(variant(HEADER), {"1b": typed}, Credits())[1]
    assert (mark.verdict, mark.points, mark.typed) == (verdict, 0, typed)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("points = 2, ", "", "line 14.*missing key: points"),
        ('for = "Reaches', 'text = "Reaches', "unknown key 'text'"),
        ("Explain why.", "Explain << twice >>.", "would show the answer"),
        ('{ points = 1, for = "Names << x >>" }', '"Names it"', "rubric"),
    ],
)
def test_a_slip_in_a_written_part_is_named(old, new, message):
    with pytest.raises(UserError, match=message):
        variant(HEADER.replace(old, new))


def test_the_key_holds_the_rubric_of_an_instructors_own_file(tmp_path):
    (tmp_path / "my.md").write_text(source(HEADER))
    riskdrill.generate(tmp_path / "exam", problems=tmp_path / "my.md", students=1, formats="none")
    (sheet,) = json.loads(run("key", tmp_path / "exam", "--json").stdout)["sheets"]
    why = sheet["problems"][0]["parts"][1]
    assert (why["kind"], why["rubric"][1]) == ("rubric", {"points": 2, "for": "Reaches 14"})


def kinds(made):
    return [[part.kind for part in each.parts] for each in made.key.sheets[0].problems]


def test_built_in_written_parts_are_added_only_on_request_and_change_no_other_part(tmp_path):
    options = {"students": 2, "seed": "1", "formats": "none", "problems": NAMES}
    plain = riskdrill.generate(tmp_path / "a", **options)
    asked = riskdrill.generate(tmp_path / "b", written=True, **options)
    assert not any("rubric" in each for each in kinds(plain))
    assert sum(each[-1] == "rubric" for each in kinds(asked)) >= 8
    for before, after in zip(plain.key.sheets, asked.key.sheets, strict=True):
        assert [*before.parts()] == [part for part in after.parts() if part.kind != "rubric"]


def test_an_exam_file_asks_for_written_parts_for_all_its_problems_or_for_one(tmp_path):
    (tmp_path / "my.md").write_text(source(HEADER))
    (tmp_path / "exam.toml").write_text("""written = true
        problems = [
            "two-equal-normal",
            { name = "many-normal", written = false },
            { file = "my.md", written = false },
        ]""")
    made = riskdrill.generate(tmp_path / "a", exam=tmp_path / "exam.toml", students=1, formats="")
    assert [each[-1] for each in kinds(made)] == ["rubric", "number", "rubric"]
    late = riskdrill.generate(tmp_path / "a", students=2, formats="")
    assert late.key.sheets[1].points == late.key.sheets[0].points
