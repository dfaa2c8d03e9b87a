"""A term's arithmetic and its joining of students, on exams that are given as scores."""

from datetime import datetime
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.term.adding import add_term
from grader.term.records import GradedExam, Sitting, State
from grader.term.settings import read_settings
from problems.errors import UserError
from problems.sheet import Student

ANN, BO = Student("1001", "Ann Lee", "ann@a.edu"), Student("1002", "Bo Wu", "bo@a.edu")


def sitting(student, score, *handed_in):
    """A score out of 20, or a state."""
    if isinstance(score, str):
        return Sitting(student, State(score), *([15, 20] if score == "held" else []))
    return Sitting(student, State.MARKED, score, 20, tuple(str(t) for t in handed_in if t))


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    path = tmp_path_factory.mktemp("term") / "term.toml"

    def add(toml="", *, has_roster=True, unowned=(), **exams):
        path.write_text(toml, "utf-8")
        graded = [
            GradedExam(name, name, tuple(sitting(*row) for row in rows), has_roster, unowned)
            for name, rows in exams.items()
        ]
        return add_term(graded, read_settings(path, [*exams]))

    return add


def of_ann(**scores):
    return {name: [(ANN, score)] for name, score in scores.items()}


def totals(added):
    return [(each.student.id, each.total) for each in added.students]


GROUPS = '[groups.hw]\nexams = ["hw*"]\nweight = 40\n{}\n[exams.final]\nweight = 60\n'


@pytest.mark.parametrize(
    ("toml", "total"),
    [
        ("", (100 + 50 + 0 + 80) / 4),
        ("drop-lowest = 1", 76.67),
        ("drop-lowest = 9", 100),
        ('missing-counts-as = "excused"', 76.67),
        ('missing-counts-as = "excused"\n[exams.hw3]\nmissing = [1001]', (100 + 50 + 0 + 80) / 4),
        ("[exams.final]\nweight = 3", (150 + 240) / 6),
        ("[exams.hw1]\nweight = 0", 43.33),
        (GROUPS.format(""), 0.4 * 50 + 0.6 * 80),
        (GROUPS.format("drop-lowest = 1"), 0.4 * 75 + 0.6 * 80),
        (GROUPS.format("") + "excused = [1001]", 50),
        (GROUPS.format("") + '[exams.hw2]\nexcused = ["Lee, Ann"]', 0.4 * 50 + 0.6 * 80),
    ],
)
def test_a_total_follows_the_weights_the_drops_and_the_excuses(term, toml, total):
    assert totals(term(toml, **of_ann(hw1=20, hw2=10, hw3="missing", final=16))) == [
        ("1001", total)
    ]


@given(
    st.lists(st.tuples(st.integers(0, 20), st.integers(1, 9)), min_size=3, max_size=6),
    st.integers(1, 2),
)
def test_dropping_gives_the_best_total_that_any_choice_would(term, exams, drop):
    weights = "".join(f"[exams.e{n}]\nweight = {weight}\n" for n, (_, weight) in enumerate(exams))
    scores = {f"e{n}": score for n, (score, _) in enumerate(exams)}
    (ann,) = term(f"drop-lowest = {drop}\n{weights}", **of_ann(**scores)).students
    best = max(
        sum(5 * score * weight for score, weight in kept) / sum(weight for _, weight in kept)
        for kept in combinations(exams, len(exams) - drop)
    )
    assert ann.total == pytest.approx(best, abs=0.0051)
    assert sum(score.dropped for score in ann.scores) == drop


def test_missing_excused_held_and_zero_stay_four_things(term):
    exams = of_ann(a="missing", b="missing", c="held", d=0)
    (ann,) = (added := term("[exams.b]\nexcused = [1001]", **exams)).students
    assert [score.state for score in ann.scores] == ["missing", "excused", "held", "marked"]
    assert (ann.state, ann.total, ann.provisional) == ("held", None, 25)
    assert [doubt.kind for doubt in added.doubts] == ["held"]


@pytest.mark.parametrize(
    ("handed_in", "more", "total"),
    [
        (datetime(2027, 3, 12, 23, 59), "", 80),
        (datetime(2027, 3, 13, 0, 1), "", 70),
        (datetime(2027, 3, 14, 0, 1), "", 60),
        (datetime(2027, 4, 14), "", 0),
        (datetime(2027, 3, 14, 0, 1), "days-late = { 1001 = 0 }", 80),
        (datetime(2027, 3, 13, 0, 1), "late-penalty = 25", 55),
        (datetime(2027, 3, 13, 0, 1), "late-penalty = 0", 80),
        (None, 'days-late = { "ann@a.edu" = 3 }', 50),
    ],
)
def test_late_work_loses_a_share_for_each_day_or_part_of_one(term, handed_in, more, total):
    added = term(
        f"late-penalty = 10\n[exams.a]\ndue = 2027-03-12\n{more}", a=[(ANN, 16, handed_in)]
    )
    assert (totals(added), added.notes) == ([("1001", total)], ())


@pytest.mark.parametrize("stamps", [("3/4/2027", "3/7/2027"), ("4/3/2027", "7/3/2027")])
def test_the_due_date_shows_whether_a_timestamp_has_its_day_or_its_month_first(term, stamps):
    rows = [(who, 16, f"{day} 10:00:00") for who, day in zip((ANN, BO), stamps, strict=True)]
    added = term("late-penalty = 10\n[exams.a]\ndue = 2027-03-05", a=rows)
    assert (totals(added), added.notes) == ([("1001", 80), ("1002", 60)], ())


def test_work_with_no_time_is_on_time_and_is_named(term):
    added = term("late-penalty = 10\n[exams.a]\ndue = 2027-03-12T12:00:00+01:00", **of_ann(a=16))
    assert totals(added) == [("1001", 80)]
    assert "1001 has no time" in added.notes[0]


def test_students_are_joined_by_any_shared_identifier_through_any_exam(term):
    by_email, by_id = Student("ANN@a.edu", "Lee, Ann", "ANN@a.edu"), Student("1001")
    added = term(a=[(by_email, 20)], b=[(by_id, 10)], c=[(ANN, 0)])
    assert (totals(added), added.doubts) == ([("ANN@a.edu", 50)], ())
    assert added.students[0].student.details["id number"] == "1001"


@pytest.mark.parametrize("has_roster", [True, False])
@pytest.mark.parametrize(
    "other",
    [Student("alee", "Ann Lee"), Student("01001"), Student("1001", "Mei Chan"), Student("x")],
)
def test_a_student_who_cannot_be_matched_is_held_until_the_settings_say(term, other, has_roster):
    exams = {"a": [(ANN, 20), (BO, 10)], "b": [(other, 10), (BO, 10)], "has_roster": has_roster}
    added = term(**exams)
    assert totals(added) == [("1001", None), ("1002", 50), (other.id, None)]
    assert [doubt.kind for doubt in added.doubts] == ["unmatched"] * 2
    added = term(f'same = [["1001", "{other.id}"]]', **exams)
    assert (totals(added), added.doubts) == ([("1001", 75), ("1002", 50)], ())


def test_a_student_who_sat_a_quiz_under_another_address_gets_no_zero_for_it(term):
    guest = Student("al@home.org", "Ann Lee", "al@home.org")
    exams = {"a": [(ANN, 20)], "b": [(ANN, "missing"), (guest, 10)]}
    assert totals(term(**exams)) == [("1001", None), ("al@home.org", None)]
    assert totals(term('same = [[1001, "al@home.org"]]', **exams)) == [("1001", 75)]
    assert [d.student for d in term("[exams.b]\nexcused = [1001]", **exams).doubts] == [guest.id]


def test_names_alone_join_students_only_when_asked_and_never_namesakes(term):
    first = [(ANN, 20), (BO, 20), (Student("1003", "Bo Wu"), 0)]
    second = [(Student("alee", "Lee, Ann"), 10), (Student("bwu", "Bo Wu"), 10)]
    added = term("match-names = true", a=first, b=second)
    assert [each.student.id for each in added.having("marked")] == ["1001"]


def test_a_student_who_joined_late_is_held_until_excused_or_given_zero(term):
    exams = {"a": [(ANN, 20)], "b": [(ANN, 20), (BO, 10)]}
    assert [(d.kind, d.student) for d in term(**exams).doubts] == [("unlisted", "1002")]
    assert totals(term("[exams.a]\nexcused = [1002]", **exams))[1] == ("1002", 50)
    assert totals(term("[exams.a]\nmissing = [1002]", **exams))[1] == ("1002", 25)
    assert totals(term(has_roster=False, **exams))[1] == ("1002", 25)


def test_a_student_who_has_left_has_no_total_and_no_doubt_unless_they_came_back(term):
    for added in (
        term(**of_ann(a=20, b="left"), c=[]),
        term("left = [1001]", **of_ann(a=20), b=[]),
    ):
        assert (totals(added), added.students[0].state, added.doubts) == (
            [("1001", None)],
            "left",
            (),
        )
    assert totals(term(**of_ann(a="left", b=20))) == [("1001", 50)]


def test_work_with_no_owner_holds_those_who_seem_missing(term):
    added = term(unowned=("answers.txt",), a=[(ANN, 20), (BO, "missing")])
    assert totals(added) == [("1001", 100), ("1002", None)]
    assert "answers.txt" in added.doubts[0].reason


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("\n[exams.hw11]\nweight = 2", "line 2.*'hw11' is not among.*Did you mean 'hw1'"),
        ("[exams.hw1]\nexcused = [1010]", "line 2.*Nobody has the ID '1010'"),
        ("[exams.hw1]\nweight = -1", "line 2"),
        ("[exams.hw1]\nweight = nan", "line 2"),
        ("[exams.hw1]\ndue = 'Friday'", "line 2"),
        ("[exams.hw1]\nsame = []", "belongs at the top"),
        ("drop-lowst = 1", "Did you mean 'drop-lowest'"),
        ("same = [[1001, 1002]]", "each handed in work for hw1"),
        ("[groups.a]\nexams = ['*']\n[groups.b]\nexams = ['hw1']", "also in an earlier group"),
    ],
)
def test_settings_that_cannot_be_used_are_refused_with_their_line(term, toml, message):
    with pytest.raises(UserError, match=f"term.toml, .*{message}"):
        term(toml, hw1=[(ANN, 20), (BO, 10)])


def test_listing_a_held_student_as_missing_does_not_take_their_doubt_off_the_list(term):
    added = term("[exams.a]\nmissing = [1001]", **of_ann(a="held"))
    assert (totals(added), [doubt.kind for doubt in added.doubts]) == ([("1001", None)], ["held"])


def test_work_is_as_late_as_its_latest_answer(term):
    row = (ANN, 16, datetime(2027, 3, 14, 9), datetime(2027, 3, 11, 9))
    assert totals(term("late-penalty = 10\n[exams.a]\ndue = 2027-03-12", a=[row])) == [("1001", 60)]


def test_joining_two_ids_keeps_the_work_though_the_second_is_missing_from_that_exam(term):
    rows = [(Student("alee"), 10), (ANN, "missing")]
    assert totals(term('same = [["alee", 1001]]', a=rows)) == [("alee", 50)]
