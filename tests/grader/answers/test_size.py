import csv
import io

import pytest

from grader.answers import read_answers, size
from grader.files import limits
from grader.files.limits import TooLarge
from grader.files.tables import read_tables
from tests.grader.classroom import DATA, workbook

MOST = 70  # more than the rows that are looked at to tell a table's form


@pytest.fixture(autouse=True)
def low_limit(monkeypatch):
    monkeypatch.setattr(limits, "SUBMISSIONS", MOST)


def wide(count):
    students = ([f"s{n}", "1.5", "2"] for n in range(count))
    return [["Week 3"], [], ["student", "1a", "1b"], *students]


def long(count):
    answers = (["", f"s{n}", part, "1.5"] for n in range(count) for part in ("1a", "1b"))
    return [["note", "student", "part", "answer"], *answers]


def merged(count):
    """A student is named once, so the other row starts with an empty cell."""
    pairs = ([[f"s{n}", "1a", f"{n}.5"], ["", "1b", f"{n}.25"]] for n in range(count))
    return [["student", "part", "answer"], *(row for pair in pairs for row in pair)]


def attempts(count):
    return [["student", "part", "answer"], *(["s1", "1a", f"{n}"] for n in range(count))]


def responses(count):
    rows = ([f"s{n}@example.org", "Variant F7MJ7M-1\n\ntext", "part 1: 5"] for n in range(count))
    return [["Email address", "Question 1", "Response 1"], *rows]


def as_csv(rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue().encode()


@pytest.mark.parametrize("save", [as_csv, workbook])
@pytest.mark.parametrize("form", [wide, long, merged, attempts, responses])
def test_a_table_is_read_at_the_limit_and_refused_unread_past_it(form, save):
    submissions, _ = read_answers("class", save(form(MOST)))
    assert len(submissions) == MOST
    with pytest.raises(TooLarge, match=f"{MOST} submissions"):
        read_tables(save(form(MOST + 1)), size.Tally())


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_a_glance_at_a_workbook_finds_the_rows_that_reading_it_does(suffix):
    seen = []
    content = (DATA / "libreoffice" / f"cells.{suffix}").read_bytes()
    table, *_ = read_tables(content, lambda filled, rows: seen.append((filled, next(rows, []))))
    filled, first = seen[0]
    assert filled == len(table.rows)
    assert [*filter(None, first)] == [*filter(None, table.rows[0].cells)]


def test_files_pasted_together_are_read_at_the_limit_and_refused_unread_past_it():
    one = "Sheet code: F7MJ7M\nNote: none\nNote: none\n1a: 5\n"
    assert len(read_answers("all.txt", (one * MOST).encode())[0]) == MOST
    with pytest.raises(TooLarge, match=f"{MOST} submissions"):
        size.check_lines(one * (MOST + 1))


def test_worksheets_share_the_limit():
    with pytest.raises(TooLarge, match=f"{MOST} submissions"):
        read_tables(workbook(wide(MOST - 9), wide(10)), size.Tally())


@pytest.mark.parametrize("rows", [wide(1)[2:] * (MOST - 1), wide(1) + merged(MOST - 1)])
def test_rows_of_later_headings_and_tables_are_not_taken_for_students(rows):
    assert len(read_answers("class.csv", as_csv(rows))[0]) in (MOST - 1, MOST)


def test_rows_that_hold_only_empty_text_are_not_taken_for_students():
    empty = [[lambda _book, sheet, y, x: sheet.write_string(y, x, ""), " "]] * MOST
    assert len(read_answers("class.xlsx", workbook(wide(30) + empty))[0]) == 30


def test_a_page_of_too_many_tags_is_refused():
    with pytest.raises(TooLarge, match="2,000,000 HTML tags"):
        read_answers("page.html", f"<div>{'<b>' * 2_000_000}".encode())
