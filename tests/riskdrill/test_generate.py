import json
import re

import pytest

import riskdrill
from problems.catalogue import NAMES
from riskdrill import UserError
from tests.problems.drawn import drawn
from tests.problems.written import source
from tests.support import ROOT, contents, make_exam, run

SMALL = {"problems": ["two-equal-normal", "two-discrete"], "formats": "md"}


def roster(path, *ids):
    path.write_text("id,name\n" + "".join(f"{each},Name {each}\n" for each in ids))
    return path


def test_key_json_has_the_documented_shape(tmp_path):
    run("generate", "--out", tmp_path, "--students", 2, "--seed", 1, "--format", "none")
    sheet = json.loads(run("key", tmp_path, "--json").stdout)["sheets"][0]
    assert (sheet["student"], sheet["name"], len(sheet["code"])) == ("s001", "", 6)
    problem = sheet["problems"][0]
    assert (problem["problem"], problem["model"].keys()) == ("two-equal-normal", {"risks", "sd"})
    part = problem["parts"][0]
    assert (part["label"], part["kind"], part["quantity"]) == ("1a", "number", "expected_min")
    assert part["accept"][0] < part["answer"] < part["accept"][1]
    assert part["mistakes"][0]["name"] == "ignored-selection"
    assert part["mistakes"][0]["value"] == float(problem["model"]["risks"][0])
    assert f"{part['answer']:.3f}" in run("key", tmp_path).stdout


def test_list_shows_each_problems_topic_and_difficulty():
    first = json.loads(run("list", "--json").stdout)[0]
    assert (first["name"], first["topic"]) == ("two-equal-normal", "two-candidate")
    assert run("list").stdout.splitlines()[1].split()[:3] == [
        first[column] for column in ("name", "topic", "difficulty")
    ]


def test_the_seed_and_roster_fix_every_byte(tmp_path):
    formats = "pdf,html,md,tex,moodle,gift,canvas,qti21,qti30,blackboard,practice,scorm"
    for name, ids in (("one", "abc"), ("other folder", "cab")):
        listed = roster(tmp_path / f"{name}.csv", *ids)
        options = ["--roster", listed, "--seed", "x", "--problem", "many-normal"]
        env = {"PYTHONHASHSEED": str(len(name))}
        run("generate", "--out", tmp_path / name, *options, "--format", formats, env=env)
    assert contents(tmp_path / "one") == contents(tmp_path / "other folder")


def test_with_no_seed_each_exam_differs_and_students_get_neither_seed_nor_answers(tmp_path):
    keys = [riskdrill.generate(tmp_path / n, students=3, formats="md,html").key for n in "ab"]
    assert keys[0].seed != keys[1].seed
    handed_out = b"".join(contents(tmp_path / "a" / "students").values()).decode()
    assert keys[0].seed not in handed_out
    numbers = set(re.findall(r"\d+\.\d+", handed_out))  # whole, since a table's 0.8463 is not 0.846
    for sheet in keys[0].sheets:
        assert sheet.code in handed_out
        assert numbers.isdisjoint(f"{part.answer:.3f}" for part in sheet.problems[0].parts)


def test_a_longer_roster_adds_the_newcomers_and_changes_nobody_else(tmp_path):
    out = tmp_path / "exam"
    old = list(riskdrill.generate(out, roster=roster(tmp_path / "r", "m", "z"), **SMALL).key.sheets)
    edited = out / "students" / "m.md"
    edited.write_text("edited by hand")
    before = contents(out / "students")
    made = riskdrill.generate(out, roster=roster(tmp_path / "r", "m", "b", "a"), formats="md")
    assert list(made.key.sheets[:2]) == old
    assert [entry.student.id for entry in made.key.entries] == ["m", "z", "a", "b"]
    assert before.items() < contents(out / "students").items()
    assert made.new == 2
    assert "keep their sheets" in made.notes[0]


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"seed": 2}, "seed"),
        ({"problems": ["many-normal"]}, "problems"),
        ({"style": "choice"}, "style"),
    ],
)
def test_nothing_overwrites_a_key(tmp_path, change, named):
    riskdrill.generate(tmp_path, students=2, seed=1, **SMALL)
    before = contents(tmp_path)
    with pytest.raises(UserError, match=f"differs in its {named}"):
        riskdrill.generate(tmp_path, students=3, **SMALL | change)
    with pytest.raises(UserError, match="the exam needs this file"):
        riskdrill.export(tmp_path, "gift", out=tmp_path / "instructor" / "key.jsonl")
    assert contents(tmp_path) == before


def test_worksheets_whose_key_is_gone_get_no_new_one(tmp_path):
    riskdrill.generate(tmp_path, students=1, **SMALL)
    (tmp_path / "instructor" / "key.jsonl").unlink()
    with pytest.raises(UserError, match="the key is missing"):
        riskdrill.generate(tmp_path, students=1, **SMALL)


def house_style(tmp_path, logo):
    (tmp_path / "house/md").mkdir(parents=True, exist_ok=True)
    (tmp_path / "house/md/logo.md").write_text(logo)
    return tmp_path / "house"


@pytest.mark.parametrize(
    ("layout", "logo", "noted"),
    [
        ({}, "Crest", False),
        ({"marking_key": True}, "Crest", False),
        ({"compact": True}, "Crest", True),
        ({}, "Badge", True),
    ],
)
def test_an_edited_sheet_outlives_a_run_with_any_look(tmp_path, layout, logo, noted):
    out = tmp_path / "exam"
    riskdrill.generate(out, students=1, templates=house_style(tmp_path, "Crest"), **SMALL)
    (out / "students/s001.md").write_text("edited")
    house = house_style(tmp_path, logo)
    made = riskdrill.generate(out, students=2, templates=house, layout=layout, **SMALL)
    assert (out / "students/s001.md").read_text() == "edited"
    assert (out / "instructor/templates/md/logo.md").read_text() == logo
    assert any("keep their look" in note for note in made.notes) == noted


def test_a_template_edited_between_two_calls_is_read_again(tmp_path):
    riskdrill.generate(tmp_path / "exam", students=1, **SMALL)
    for logo in ("Crest", "Shield"):
        riskdrill.export(tmp_path / "exam", "md", templates=house_style(tmp_path, logo))
        assert (tmp_path / "exam/students/s001.md").read_text("utf-8").startswith(f"{logo}\n\n# ")


def test_templates_that_would_replace_nothing_are_refused(tmp_path):
    with pytest.raises(UserError, match="nothing in it would be used"):
        riskdrill.generate(tmp_path / "exam", templates=house_style(tmp_path, "Crest") / "md")


def test_two_rosters_are_refused_so_that_neither_is_dropped(tmp_path):
    options = [f"--roster={roster(tmp_path / name, name)}" for name in "ab"]
    assert "once for each" in run("generate", "--out", tmp_path / "e", *options, ok=False).stderr


def test_a_name_changed_in_the_roster_is_reported(tmp_path):
    listed = roster(tmp_path / "class.csv", "a", "b")
    riskdrill.generate(tmp_path / "exam", roster=listed, **SMALL)
    listed.write_text(listed.read_text().replace("Name b", "Bea"))
    (note,) = riskdrill.generate(tmp_path / "exam", roster=listed, **SMALL).notes
    assert "new name for b," in note


def test_a_class_on_the_command_line_wins_over_the_exam_files_versions(tmp_path):
    (tmp_path / "exam.toml").write_text("versions = 3")
    options = {"exam": tmp_path / "exam.toml", "problems": "two-equal-normal", "formats": []}
    named = riskdrill.generate(tmp_path / "named", students=2, **options).key
    lettered = riskdrill.generate(tmp_path / "lettered", **options).key
    assert (len(named.sheets), named.exam.versions) == (2, False)
    assert (len(lettered.sheets), lettered.exam.versions) == (3, True)


@pytest.mark.parametrize("layout", [{"paper": "Letter"}, {"compact": "no"}, {"large": True}])
def test_a_layout_that_would_not_read_back_never_reaches_the_key(tmp_path, layout):
    with pytest.raises(UserError, match="layout cannot be used"):
        riskdrill.generate(tmp_path, students=1, layout=layout, **SMALL)
    assert not (tmp_path / "instructor/key.jsonl").exists()


def test_newcomers_and_grading_need_no_problem_file(tmp_path):
    own = tmp_path / "own.md"
    own.write_text(source('[draw]\nx = "1..99"\n[parts.y]\nask = "Twice << x >>?"\nanswer = "2*x"'))
    riskdrill.generate(tmp_path / "exam", students=1, problems=[own], formats=[])
    own.unlink()
    sheet = riskdrill.generate(tmp_path / "exam", students=2, formats=[]).key.sheets[1]
    answers = tmp_path / "answers.txt"
    answers.write_text(f"sheet: {sheet.code}\n1a: {sheet.problems[0].parts[0].answer}\n")
    (script,) = riskdrill.grade(tmp_path / "exam", [answers]).scripts
    assert (script.student.id, script.score) == ("s002", 1)


@pytest.mark.parametrize(
    ("name", "message"), [("none-of-the-above", "last = true"), ("dead-link", "leads nowhere")]
)
def test_a_misleading_problem_makes_no_exam_but_a_stored_one_takes_newcomers(
    tmp_path, name, message
):
    problem = str(ROOT / f"tests/problems/data/{name}.md")
    with pytest.raises(UserError, match=message):
        riskdrill.generate(tmp_path, students=1, problems=problem, formats=[])
    assert not (tmp_path / "instructor/key.jsonl").exists()
    make_exam(tmp_path, 1, [problem])  # as an earlier release did
    assert riskdrill.generate(tmp_path, students=2, formats=[]).new == 1


def test_a_dead_link_in_the_instructions_makes_no_exam(tmp_path):
    (tmp_path / "exam.toml").write_text("instructions = 'See [the notes](notes.pdf).'")
    with pytest.raises(UserError, match=r"'notes\.pdf' leads nowhere"):
        riskdrill.generate(tmp_path / "exam", exam=tmp_path / "exam.toml", students=1, **SMALL)


def test_lettered_versions_stand_in_for_a_roster(tmp_path):
    key = riskdrill.generate(tmp_path, versions=3, **SMALL).key
    assert key.exam.versions
    assert [entry.student.id for entry in key.entries] == ["A", "B", "C"]
    with pytest.raises(UserError, match="differs in its versions"):
        riskdrill.generate(tmp_path, students=2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--students", 0], "1 to 20,000 students"),
        (["--students", 10**12], "1 to 20,000 students"),
        (["--versions", 27], "1 to 26 lettered versions"),
        (["--students", 2, "--versions", 2], "only one of"),
        (["--format", "pfd"], "Did you mean 'pdf'"),
        (["--problem", "two-equal"], "neither a built-in problem nor a file"),
        (["--problem", "many-normal"] * 61, "1 to 60 problems"),
        (["--roster", "absent.csv"], "absent.csv"),
        (["absent.toml"], "absent.toml"),
    ],
)
def test_bad_options_are_refused_and_leave_no_key(tmp_path, options, message):
    assert message in run("generate", "--out", tmp_path, *options, ok=False).stderr
    assert not (tmp_path / "instructor" / "key.jsonl").exists()


@pytest.mark.parametrize("style", ["number", "choice"])
def test_fresh_sheets_are_written_just_as_stored_ones_are(tmp_path, style):
    formats = "md,moodle,gift,canvas,qti21,blackboard"
    no_files = [name for name in NAMES if not drawn(name, count=1)[0].files]  # which GIFT refuses
    every = {"problems": no_files, "style": style, "formats": formats}
    made = riskdrill.generate(tmp_path, students=1, seed=1, **every)
    before = contents(tmp_path)
    riskdrill.export(tmp_path, formats)
    assert contents(tmp_path) == before
    assert list(made.key.sheets) == list(made.key.sheets[:])
