import pytest

from problems.catalogue import DEFAULT, headers
from problems.errors import UserError
from problems.exam.exam_file import read_exam_file
from tests.problems.written import source


def exam(tmp_path, text, seed="1", encoding="utf-8"):
    path = tmp_path / "exam.toml"
    path.write_bytes(text.encode(encoding))
    return read_exam_file(path).exam(seed)


def test_an_empty_file_is_the_default_exam(tmp_path):
    assert tuple(slot.name for slot in exam(tmp_path, "").slots) == DEFAULT


def test_problems_keep_their_order_and_files_are_found_beside_the_exam(tmp_path):
    (tmp_path / "own.md").write_text(source('[parts.y]\nask = "?"\nanswer = "1"'))
    made = exam(
        tmp_path,
        'date = 2027-03-01\nproblems = ["many-normal", { file = "own.md", points = 4 }]\n'
        '[credits]\nfollow-through = 0.75\n[layout]\npaper = "letter"',
    )
    assert [(slot.name, slot.points) for slot in made.slots] == [("many-normal", None), ("own", 4)]
    assert made.date == "2027-03-01"
    assert (made.credits.follow_through, made.layout.paper) == (0.75, "letter")


def test_a_topic_gives_problems_that_the_exam_does_not_already_have(tmp_path):
    text = 'problems = [{ topic = "discrete", count = 2 }, "two-discrete"]'
    drawn = {tuple(slot.name for slot in exam(tmp_path, text, str(n)).slots) for n in range(9)}
    assert len(drawn) > 1
    for names in drawn:
        assert len(set(names)) == 3
        assert {headers()[name].topic for name in names} == {"discrete"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_notepad_reads_the_same(tmp_path, encoding):
    text = 'title = "Prüfung über Modellauswahl"\r\ncourse = "Statistik für Aktuare"\r\n'
    assert exam(tmp_path, text, encoding=encoding).title == "Prüfung über Modellauswahl"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('title = "A"\ntitel = "B"', r"line 2 .*Did you mean 'title'"),
        ("title = A", "line 1: not valid TOML"),
        ('problems = [\n"two-discrete",\n"two-discreet"]', "line 3 .*Did you mean 'two-discrete'"),
        ('problems = ["gone.md"]', "gone.md: could not be read"),
        ('problems = [{ topic = "discrete", count = 50 }]', "50 asked for, but only"),
        ('problems = [{ topic = "discret" }]', "Did you mean 'discrete'"),
        ("problems = [{ points = 2 }]", "a name, a file, or a topic"),
        ("\n[credits]\nimprecise = 50", r"line 3 \(credits.imprecise\).*<= 1"),
        ("problems = []", r"line 1 \(problems\): it is empty"),
        (f'title = "{"x" * 201}"', "the limit here is 200 characters"),
        ('problems = [{ name = "two-discrete", count = 60 },\n"many-normal"]', "line 2 .*60 prob"),
        ('problems = [\n"two-discrete"\n"many-normal"\n]', "line 3: .*a comma after each"),
        ('problems = [\n"two-discrete",\n[layout]', "line 3: .*Close the list"),
        ("shuffle = yes", "true or false"),
        ('[layout]\npaper = "A4"', "Did you mean 'a4'"),
        ('[layout]\ncompact = true\ntitle = "A"', "line 3 .*above the first"),
        ('[[problems]]\nname = "two-discrete"\nshuffle = true', "line 3 .*above the first"),
        ('paper = "letter"', r"under \[layout\]"),
        ("seed = 1", "as --seed"),
        (r'instructions = "Here $\tau$ is the spread."', "line 1 .*single quotes"),
        (r'problems = ["week\two.md"]', "line 1 .*Write / between folders"),
    ],
)
def test_an_error_names_the_line_and_the_fix(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        exam(tmp_path, text)


def test_a_missing_folder_of_templates_is_traced_to_its_line(tmp_path):
    (tmp_path / "exam.toml").write_text('title = "A"\ntemplates = "house"')
    with pytest.raises(UserError, match=r"line 2 .*no folder .*house"):
        _ = read_exam_file(tmp_path / "exam.toml").templates
