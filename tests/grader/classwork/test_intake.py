import pytest

from grader.files import limits
from problems.errors import UserError
from tests.grader.classroom import Room, table, workbook, zipped


@pytest.fixture
def room(tmp_path, monkeypatch):
    """An exam with no roster, and a limit of 7 submissions."""
    monkeypatch.setattr(limits, "SUBMISSIONS", 7)
    return Room(tmp_path, 2, versions=True)


@pytest.fixture
def unread(monkeypatch):
    monkeypatch.setattr("grader.classwork.intake.read_answers", lambda *_: pytest.fail("was read"))


def group(name, students, comment="x" * 2_000):
    rows = ([f"{name}{n}", "A", n, comment] for n in range(students))
    return [["student", "version", "1a", "comment"], *rows]


def texts(students):
    return {f"t{n}.txt": f"student: t{n}\nversion: A\n1a: 5\n" for n in range(students)}


FORMS = {
    "tables": lambda n: {"a.csv": group("a", 5), "b.csv": group("b", n)},
    "workbooks": lambda n: {"a.xlsx": workbook(group("a", 5)), "b.xlsx": workbook(group("b", n))},
    "zip": lambda n: {"all.zip": zipped({"a": table(group("a", 5)), "b": table(group("b", n))})},
    "table and texts": lambda n: {"a.csv": group("a", 5), **texts(n)},
}


@pytest.mark.parametrize("form", FORMS)
def test_files_that_reach_the_limit_together_are_graded(room, form):
    assert len(room.grade(FORMS[form](2)).scripts) == 7


@pytest.mark.usefixtures("unread")
@pytest.mark.parametrize("form", FORMS)
def test_files_that_pass_it_together_are_refused_unread_and_the_largest_is_named(room, form):
    with pytest.raises(UserError, match=r"^(all.zip/)?a\b.* 7 submissions in a run"):
        room.grade(FORMS[form](3))


def test_small_files_are_counted_as_they_are_read_and_nothing_is_stored(room):
    with pytest.raises(UserError, match="7 submissions in a run"):
        room.grade({f"{name}.csv": group(name, 4, "") for name in "ab"})
    assert not (room.folder / "instructor/submissions.json").exists()


@pytest.mark.usefixtures("unread")
def test_cells_are_limited_over_all_files(room, monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 27)
    with pytest.raises(UserError, match="27 cells in a run"):
        room.grade(FORMS["tables"](2))


def test_a_file_too_large_by_itself_goes_to_review_and_counts_as_one(room):
    results = room.grade({"a.csv": group("a", 8), "b.csv": group("b", 6)})
    assert len(results.scripts) == 6
    assert "a.csv" in [review.file for review in results.review]


def test_runs_add_up_past_the_limit_of_one(room):
    room.grade({"a.csv": group("a", 7)})
    assert len(room.grade({"b.csv": group("b", 7)}).scripts) == 14
