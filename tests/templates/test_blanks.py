import re
import zipfile
from itertools import pairwise

import pytest

from grader.answers import read_answers
from grader.files.tables import read_tables
from problems.catalogue import NAMES
from problems.sheet import Student
from riskdrill.grading import grade
from templates import blanks
from tests.grader.classroom import ANN, FULL, LABELS, Room, scores, workbook
from tests.support import contents, job, make_exam


def write(room):
    blanks.write(job(room.folder, room.key))
    return room.folder / "instructor"


def cells(path):
    return [list(row.cells) for row in read_tables(path.read_bytes())[0].rows]


def test_the_tables_have_a_row_for_each_student_and_the_workbook_is_text(tmp_path):
    folder = write(room := Room(tmp_path, [ANN, Student("=1+1")]))
    expected = [
        ["student", "name", "sheet", *LABELS],
        ["00251", "Ann Marie Lee", room.sheets["00251"].code, *[""] * FULL],
        ["=1+1", "", room.sheets["=1+1"].code, *[""] * FULL],
    ]
    assert cells(folder / "answers.csv") == cells(folder / "answers.xlsx") == expected
    assert "\n'=1+1," in (folder / "answers.csv").read_text()
    with zipfile.ZipFile(folder / "answers.xlsx") as book:
        sheet, styles = (book.read(f"xl/{p}.xml").decode() for p in ("worksheets/sheet1", "styles"))
    style = int(re.search(r'<col min="3" max="10" [^>]*style="(\d+)"', sheet)[1])
    assert re.findall(r'<xf numFmtId="(\d+)"', styles.partition("<cellXfs")[2])[style] == "49"  # @
    assert "<f>" not in sheet


def test_untouched_blanks_are_missing_and_never_beat_real_work(room):
    write(room)
    room.grade({"a.csv": room.rows("00251")})
    results = grade(room.folder, [room.folder])
    assert (scores(results), len(results.missing), results.review) == ({"00251": FULL}, 2, ())


def test_a_blank_that_is_filled_in_is_graded_and_never_written_again(room):
    write(room)
    path = room.folder / "students" / "00252.txt"
    answers = iter(room.answers("00252"))
    text = re.sub(r"(?m)^\d[a-z]: $", lambda m: m[0] + next(answers), path.read_text("utf-8"))
    path.write_text(text, "utf-8")
    write(room)
    assert scores(grade(room.folder, [path.parent])) == {"00252": FULL}


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_the_class_table_reads_back_once_filled_in(room, suffix):
    heading, *rows = cells(write(room) / f"answers.{suffix}")
    filled = [heading, *([*row[:3], *room.answers(row[0])] for row in rows)]
    results = room.grade({f"a.{suffix}": workbook(filled) if suffix == "xlsx" else filled})
    assert (scores(results), results.review) == (dict.fromkeys(room.sheets, FULL), ())


def test_a_name_that_is_also_the_id_is_printed_once(tmp_path):
    folder = write(Room(tmp_path, [Student("Ann Lee", "Ann Lee")]))
    for path in (folder / "answers.csv", folder.parent / "students/Ann_Lee.txt"):
        assert path.read_text("utf-8").count("Ann Lee") == 1


def test_newcomers_get_rows_in_a_second_table_once_the_first_is_in_use(tmp_path):
    room = Room(tmp_path, [ANN])
    folder = write(room)
    typed = room.put("exam/instructor/answers.csv", "student;1a\n251;5,5\n").read_bytes()
    write(Room(tmp_path, [ANN, Student("new")]))
    assert (folder / "answers.csv").read_bytes() == typed
    assert [row[0] for row in cells(folder / "answers-2.csv")] == ["student", "new"]
    assert [row[0] for row in cells(folder / "answers.xlsx")] == ["student", "00251", "new"]


def test_lettered_versions_ask_who_and_which(tmp_path):
    folder = write(Room(tmp_path, 2, versions=True))
    assert cells(folder / "answers.csv") == [["student", "version", *LABELS]]
    assert "\nstudent: \n" in (folder.parent / "students" / "B.txt").read_text("utf-8")


def test_the_same_key_gives_the_same_bytes(tmp_path):
    one, other = (contents(write(Room(tmp_path / name)).parent) for name in "ab")
    assert one == other


def test_an_answer_typed_after_any_instruction_is_remarked_on(tmp_path):
    key = make_exam(tmp_path, 1, NAMES)
    blanks.write(job(tmp_path, key))
    lines = (tmp_path / "students" / "s001.txt").read_text("utf-8").splitlines()
    instructions = {above for above, line in pairwise(lines) if re.fullmatch(r"\d+[a-z]: ", line)}
    assert any("formula" in each for each in instructions)
    for line in instructions:
        assert not read_answers("a.txt", f"{line}\n1a: 1".encode())[1]
        assert read_answers("a.txt", f"{line} 5\n1a: 1".encode())[1], line
