"""What holds in every paper format."""

import re

import pytest
from typst import compile as typeset

from problems.errors import UserError
from problems.sheet import Student
from tests.support import contents, make_exam
from tests.templates.paper.reading import AWKWARD, FORMATS, text_of, write

SEED = "a-very-secret-seed"
HOSTILE = ['#import "x"', "a_b & 100% --", "../x", r"<b>$x$ [a](b) *c* \input{x}"]

every_format = pytest.mark.parametrize("form", FORMATS)


@pytest.fixture(scope="module", params=FORMATS)
def made(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    heading = {"course": "STAT 412", "date": "12 March", "instructions": "No *phones* please."}
    key = make_exam(folder, [Student("s1", "Ada Byron")], seed=SEED, **heading)
    write(request.param, folder, key, marking_key=True)
    names = ("students/s1", "instructor/solutions/s1", "instructor/marking-key-01")
    return key.sheets[0], *(folder / f"{name}.{request.param}" for name in names)


def shown(part):
    """The answer to its places, but for the last digit, which Python may round differently."""
    return f"{part.answer:.{part.places}f}"[:-1]


def test_a_worksheet_says_whose_it_is_and_what_is_asked(made):
    sheet, worksheet, _, _ = made
    text = text_of(worksheet)
    for expected in ("STAT 412", "12 March", "Quiz", "phones", "Ada Byron", "s1", sheet.code):
        assert expected in text
    assert f"{len(list(sheet.parts()))} points" in text
    places = re.findall(r"Give (\d+) decimal place", text)
    assert places == [str(part.places) for part in sheet.parts()]


def test_a_worksheet_has_the_students_numbers(made):
    sheet, worksheet, _, _ = made
    printed = set(re.findall(r"\d+(?:\.\d+)?", text_of(worksheet)))
    for variant in sheet.problems:
        assert set(re.findall(r"\d+(?:\.\d+)?", variant.stem)) <= printed


def test_answers_are_in_the_solutions_and_not_on_the_worksheet(made):
    sheet, worksheet, solutions, _ = made
    questions, worked = text_of(worksheet).partition("Expected maximum")[0], text_of(solutions)
    for part in sheet.parts():
        assert shown(part) in worked
        if all(abs(abs(part.answer) - abs(n)) > 0.1 for v in sheet.problems for n in v.given):
            assert not re.search(rf"(?<![\d.]){re.escape(shown(part))}\d(?!\d|\\|em)", questions)
    assert "Method" in worked
    assert "Method" not in questions


def test_nothing_handed_out_holds_the_seed_or_a_solutions_figure(made):
    _, worksheet, _, _ = made
    assert list(contents(worksheet.parent)) == [worksheet.name]
    assert SEED not in text_of(worksheet)
    assert SEED.encode() not in worksheet.read_bytes()


def test_each_table_is_printed_once_after_the_problems(made):
    sheet, worksheet, _, _ = made
    before, _, after = text_of(worksheet).rpartition(sheet.problems[-1].title)
    for value in ("0.9750", "0.2420", "1.5388"):  # Φ(1.96), φ(1) and a_10
        assert (before.count(value), after.count(value)) == (0, 1)


def test_the_marking_key_has_every_range_and_mistake(made):
    sheet, _, _, marking_key = made
    text = text_of(marking_key)
    for part in sheet.parts():
        assert f"{part.accept.low} to {part.accept.high}" in text
        for band in part.mistakes:
            assert band.mistake.replace("-", " ") in text
    risk = sheet.problems[0].model["risks"][0]
    assert f"{risk}.000 ignored selection" in text


@pytest.mark.parametrize("form", ["pdf", "html", "md", "docx"])
def test_names_titles_and_problems_stay_text(form, tmp_path):
    name = " ".join(HOSTILE)
    key = make_exam(tmp_path, [Student("s1", name)], [AWKWARD], title="<i>A</i> #b $c$ _d_")
    write(form, tmp_path, key)
    text = text_of(tmp_path / f"students/s1.{form}")
    for expected in (*HOSTILE, "<i>A</i> #b $c$ _d_", "Awkward *text* <b> #1", "$5 or $6"):
        assert expected in text
    for expected in ("<script>alert(1)</script> #read(", r"\input{secret}", "{=openxml}", ":::"):
        assert expected in text


@every_format
def test_the_same_key_gives_the_same_bytes_in_any_folder(form, tmp_path):
    for name in ("one", "another"):
        write(form, tmp_path / name, make_exam(tmp_path / name, 1, ["many-normal"]))
    assert contents(tmp_path / "one") == contents(tmp_path / "another")


@every_format
def test_a_lettered_choice_exam_has_a_name_line_and_an_answer_grid(form, tmp_path):
    key = make_exam(tmp_path, 1, ["two-equal-normal"], versions=True, style="choice")
    write(form, tmp_path, key)
    text = text_of(tmp_path / f"students/A.{form}")
    assert re.search("Name.*ID.*Version.*A.*answers in this grid.*1a.*E.*1b.*E", text)
    for choice in key.sheets[0].problems[0].parts[0].choices:
        assert choice.text in text


@pytest.mark.parametrize(
    ("form", "template", "line", "sign"),
    [
        ("pdf", "logo.typ", '#image("logo.png", alt: "Crest")', b"/Subtype/Image"),
        ("html", "logo.html", '<img src="{{ picture("logo.png") }}" alt="">', b"image/png;base64"),
        ("md", "logo.md", '![Crest]({{ picture("logo.png") }})', b"\x89PNG"),
        ("docx", "logo.md", '![Crest]({{ picture("logo.png") }})', b"word/media/"),
        ("tex", "logo.tex", r'\includegraphics{<< picture("logo.png") >>}', b"\x89PNG"),
    ],
)
def test_an_override_shows_a_logo_from_its_folder(form, template, line, sign, tmp_path):
    key = make_exam(tmp_path, 1, ["two-equal-normal"])
    overrides = tmp_path / "instructor/templates"
    (overrides / form).mkdir(parents=True)
    (overrides / form / template).write_text(line)
    (overrides / "logo.png").write_bytes(
        typeset(b"#set page(width: 9pt, height: 9pt)", format="png")
    )
    write(form, tmp_path, key)
    assert any(sign in content for content in contents(tmp_path / "students").values())


@pytest.mark.parametrize(
    ("template", "line", "message"),
    [
        ("pdf/logo.typ", '#read("../key.jsonl")', "could not be typeset.*templates"),
        ("pdf/logo.typ", "#nonsense()", "unknown variable: nonsense"),
        ("md/logo.md", '{{ picture("../key.jsonl") }}', "must be inside this folder"),
        ("md/logo.md", '{{ picture("absent.png") }}', "absent.png: could not be read"),
    ],
)
def test_a_faulty_override_is_named(template, line, message, tmp_path):
    key = make_exam(tmp_path, 1, ["two-equal-normal"])
    path = tmp_path / "instructor/templates" / template
    path.parent.mkdir(parents=True)
    path.write_text(line)
    with pytest.raises(UserError, match=message):
        write(path.parent.name, tmp_path, key)


def test_a_worksheet_template_is_given_no_answer(tmp_path):
    key = make_exam(tmp_path, [Student("s1")], [AWKWARD])
    path = tmp_path / "instructor/templates/md/worksheet.md"
    path.parent.mkdir(parents=True)
    path.write_text("{{ sheets }}")
    write("md", tmp_path, key)
    everything = (tmp_path / "students/s1.md").read_text(encoding="utf-8")
    assert "The score is" in everything
    assert ".3333" not in everything
    assert "hidden method" not in everything


def test_an_export_folder_gets_the_same_layout(tmp_path):
    key = make_exam(tmp_path / "exam", [Student("s1")], ["two-equal-normal"])
    write("html", tmp_path / "exam", key, out=tmp_path / "out")
    assert set(contents(tmp_path / "out")) == {"students/s1.html", "instructor/solutions/s1.html"}
    assert not (tmp_path / "exam/students").exists()


def test_adding_students_leaves_an_edited_sheet_alone(tmp_path):
    key = make_exam(tmp_path, [Student("s1"), Student("s2")], ["two-equal-normal"])
    (tmp_path / "students").mkdir()
    (tmp_path / "students/s1.md").write_text("edited")
    write("md", tmp_path, key, keep=True)
    assert (tmp_path / "students/s1.md").read_text() == "edited"
    assert key.entries[1].code in text_of(tmp_path / "students/s2.md")


def test_a_file_of_many_sheets_holds_at_most_fifty(tmp_path):
    key = make_exam(tmp_path, 51, ["two-equal-normal"])
    write("md", tmp_path, key, marking_key=True)
    texts = [text_of(path) for path in sorted(tmp_path.glob("instructor/marking-key-*"))]
    assert [sum(entry.code in text for entry in key.entries) for text in texts] == [50, 1]


@every_format
def test_a_written_part_is_answered_outside_the_grid_and_its_rubric_stays_private(form, tmp_path):
    key = make_exam(tmp_path, [Student("s1")], [AWKWARD.replace("awkward.md", "every-kind.md")])
    write(form, tmp_path, key, answer_grid=True, compact=True)
    worksheet = text_of(tmp_path / f"students/s1.{form}")
    grid = worksheet.partition("Every kind of part")[0]
    assert ("1d" in grid, "1e" in grid, "ruled spaces" in grid) == (True, False, True)
    assert "secret" not in worksheet
    solutions = text_of(tmp_path / f"instructor/solutions/s1.{form}")
    assert re.search(r"Because of the secret reason.*Gives the secret reason \(1 point", solutions)
