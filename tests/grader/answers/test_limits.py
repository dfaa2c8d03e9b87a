import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.answers import read_answers
from grader.files import limits
from grader.files.limits import TooLarge
from tests.grader.classroom import table, workbook

MOST = 70


@pytest.fixture(autouse=True, scope="module")
def low_limit():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "SUBMISSIONS", MOST)
        yield


def wide(count):
    students = ([f"s{n}", "1.5", "2"] for n in range(count))
    return [["student", "1a", "1b"], *students]


def titled(count):
    return [["Week 3"], [], *wide(count), *[["", " ", ""]] * MOST]


def long(count):
    answers = (["", f"s{n}", part, "1.5"] for n in range(count) for part in ("1a", "1b"))
    return [["note", "student", "part", "answer"], *answers, *[["", "", " ", ""]] * MOST]


def merged(count):
    """A student is named once, so the other row starts with an empty cell."""
    pairs = ([[f"s{n}", "1a", f"{n}.5"], ["", "1b", f"{n}.25"]] for n in range(count))
    return [["student", "part", "answer"], *(row for pair in pairs for row in pair)]


def attempts(count):
    return [["student", "part", "answer"], *(["s1", "1a", f"{n}"] for n in range(count))]


def by_version(count):
    """Students skip parts, the first clue is shared, and the last is left off."""
    answers = (["A", f"s{n}", f"{1 + n % 3}{part}", "", "5"] for n in range(count) for part in "ab")
    return [["version", "student", "problem", "part", "answer", "name"], *answers]


def many_parts(count):
    answers = ([f"s{n}", f"1{part}", "5"] for n in range(count) for part in "abcdefg")
    return [["student", "part", "answer"], *answers]


def responses(count):
    rows = ([f"s{n}@example.org", "Variant F7MJ7M-1\n\ntext", "part 1: 5"] for n in range(count))
    return [["Email address", "Question 1", "Response 1"], *rows]


def pasted(count):
    return wide(1) * count


def mixed(count):
    return wide(count - 5) + merged(5)


def lines(count):
    return [row for n in range(count) for row in (["student", f"s{n}"], ["1a", "5"])]


def page(rows):
    cells = ("".join(f"<td>\n<p>{cell or '&nbsp;'}</p></td>" for cell in row) for row in rows)
    return "<table>" + "".join(f"<tr>{row}</tr>\n" for row in cells) + "</table>"


TABLES = [titled, long, merged, many_parts, by_version, attempts, responses, pasted, mixed, lines]


@pytest.mark.parametrize("save", [table, workbook])
@pytest.mark.parametrize("form", TABLES)
def test_a_table_is_read_at_the_limit_and_refused_past_it(form, save):
    assert len(read_answers("class", save(form(MOST)))[0]) == MOST
    with pytest.raises(TooLarge, match=f"{MOST} submissions"):
        read_answers("class", save(form(MOST + 1)))


@pytest.mark.parametrize("form", TABLES)
def test_a_page_is_read_at_the_limit_and_refused_past_it(form):
    assert len(read_answers("class.html", page(form(MOST)).encode())[0]) == MOST
    with pytest.raises(TooLarge, match=f"{MOST} submissions"):
        read_answers("class", page(form(MOST + 1)).encode())


@pytest.mark.parametrize(
    "whose", ["Sheet code: F7MJ7M", "name: Lee, Ann", "sheet F7MJ7M", "f7mj7m"]
)
def test_files_pasted_together_are_read_at_the_limit_and_refused_past_it(whose):
    one = f"{whose}\nNote: none\nNote: none\n1a: 5\n"
    assert len(read_answers("all.txt", (one * MOST).encode())[0]) == MOST
    with pytest.raises(TooLarge, match=f"{MOST} submissions"):
        read_answers("class", (one * (MOST + 1)).encode())
    with pytest.raises(TooLarge, match=f"{MOST} submissions"):
        read_answers("class", ("<p>" + one * (MOST + 1)).replace("\n", "<br>").encode())


@settings(max_examples=30)
@given(
    st.lists(
        st.tuples(st.sampled_from([wide, merged, pasted]), st.integers(1, MOST)),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from([table, workbook]),
)
def test_tables_pasted_together_are_refused_just_when_they_hold_too_many(parts, save):
    rows, count = [], 0
    for form, students in parts:
        rows += [
            [f"{name}-{count}" if name[1:].isdigit() else name, *rest]
            for name, *rest in form(students)
        ]
        count += students
    if count > MOST:
        with pytest.raises(TooLarge, match=f"{MOST} submissions"):
            read_answers("class", save(rows))
    else:
        assert len(read_answers("class", save(rows))[0]) == count


def test_worksheets_share_the_limit():
    assert len(read_answers("class", workbook(*[wide(10)] * 7))[0]) == 70
    with pytest.raises(TooLarge, match=f"{MOST} submissions"):
        read_answers("class", workbook(*[wide(10)] * 7, wide(1)))


def test_commas_in_one_students_answer_are_not_taken_for_columns():
    content = f"sheet: F7MJ7M\n1a: 5\n1b: {'1,' * 3_000}".encode()
    assert read_answers("ann.txt", content)[0][0].answers["1a"] == "5"


def test_rows_that_hold_only_empty_text_are_not_taken_for_students():
    empty = [[lambda _book, sheet, y, x: sheet.write_string(y, x, ""), " "]] * MOST
    assert len(read_answers("class.xlsx", workbook(wide(30) + empty))[0]) == 30


def test_the_lines_around_a_pages_table_count_as_rows(monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 20)
    html = "<p>sheet: F7MJ7M</p><p>1a: 5</p>" + page([["x"]]) + "<br>y" * 21
    with pytest.raises(TooLarge, match="20 rows"):
        read_answers("page.html", html.encode())


def test_a_page_of_too_many_tags_is_refused():
    with pytest.raises(TooLarge, match="2,000,000 HTML tags"):
        read_answers("page.html", f"<div>{'<b>' * 2_000_000}".encode())
