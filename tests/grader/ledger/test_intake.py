import pytest

from grader.files import limits
from problems.errors import UserError
from tests.grader.classroom import Room, table, workbook, zipped


@pytest.fixture
def room(tmp_path, monkeypatch):
    """An exam with no roster, and a limit of 7 submissions."""
    monkeypatch.setattr(limits, "SUBMISSIONS", 7)
    return Room(tmp_path, 2, versions=True)


def group(name, students, comment="x" * 2_000):
    rows = ([f"{name}{n}", "A", n, comment] for n in range(students))
    return [["student", "version", "1a", "comment"], *rows]


def texts(students, name="t"):
    return {f"{name}{n}.txt": f"student: {name}{n}\nversion: A\n1a: 5\n" for n in range(students)}


def pasted(name, students):
    return "".join(texts(students, name).values()) + "# " + "x" * 2_000


FORMS = {
    "tables": lambda n: {"a.csv": group("a", 5), "b.csv": group("b", n)},
    "workbooks": lambda n: {"a.xlsx": workbook(group("a", 5)), "b.xlsx": workbook(group("b", n))},
    "zip": lambda n: {"all.zip": zipped({"a": table(group("a", 5)), "b": table(group("b", n))})},
    "pasted texts": lambda n: {"a.txt": pasted("a", 5), "b.txt": pasted("b", n)},
    "table and texts": lambda n: {"a.csv": group("a", 5), **texts(n)},
}


@pytest.mark.parametrize("form", FORMS)
def test_files_that_reach_the_limit_together_are_graded(room, form):
    assert len(room.grade(FORMS[form](2)).scripts) == 7


@pytest.mark.parametrize("form", FORMS)
def test_files_that_pass_it_together_are_refused_and_the_largest_is_named(room, form):
    with pytest.raises(UserError, match=r"^(all.zip/)?a\b.* 7 different submissions in a run"):
        room.grade(FORMS[form](3))


def test_small_files_are_counted_as_they_are_read_and_nothing_is_stored(room):
    with pytest.raises(UserError, match="7 different submissions in a run"):
        room.grade({f"{name}.csv": group(name, 4, "") for name in "ab"})
    assert not (room.folder / "instructor/submissions.json").exists()


def test_cells_are_limited_over_all_files(room, monkeypatch):
    monkeypatch.setattr(limits, "RUN_CELLS", 27)
    with pytest.raises(UserError, match="27 cells in a run"):
        room.grade(FORMS["tables"](2))


@pytest.mark.parametrize("comment", ["", "x" * 2_000], ids=["small", "large"])
def test_downloads_of_one_growing_table_count_each_submission_once(room, comment):
    assert len(room.grade({f"{n}.csv": group("a", n, comment) for n in (4, 5, 6)}).scripts) == 6


def test_copies_of_a_table_that_are_each_filled_in_part_fit(room):
    heading, *rows = group("a", 3)
    blanks = [[name, version, "", comment] for name, version, _, comment in rows]
    copies = {f"{n}.csv": [heading, *blanks[:n], rows[n], *blanks[n + 1 :]] for n in range(3)}
    assert len(room.grade(copies).scripts) == 3


def test_copies_of_short_submissions_cannot_fill_memory(room, monkeypatch):
    monkeypatch.setattr(limits, "RUN_CELLS", 200)
    with pytest.raises(UserError, match="200 cells in a run"):
        room.grade({f"{n}.csv": group("a", 4, "") for n in range(3)})


def test_long_answers_count_as_many_cells(room, monkeypatch):
    monkeypatch.setattr(limits, "RUN_CELLS", 100)
    heading, *rows = group("a", 3, "")
    assert len(room.grade({"a.csv": [heading, *rows]}).scripts) == 3
    with pytest.raises(UserError, match="100 cells in a run"):
        room.grade({"a.csv": [heading, *([*row[:2], "1" * 1_600] for row in rows)]})


def test_a_file_too_large_by_itself_goes_to_review_and_uses_up_nothing(room):
    results = room.grade({"a.csv": group("a", 8), "b.csv": group("b", 7)})
    assert len(results.scripts) == 7
    assert "a.csv" in [review.file for review in results.review]


def test_runs_add_up_past_the_limit_of_one(room):
    room.grade({"a.csv": group("a", 7)})
    assert len(room.grade({"b.csv": group("b", 7)}).scripts) == 14
