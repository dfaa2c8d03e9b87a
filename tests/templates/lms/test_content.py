import re
from base64 import b64decode
from collections import Counter
from html import unescape
from pathlib import Path

import pytest

import riskdrill
from problems.errors import UserError
from templates.formats import writer
from tests.support import ROOT, job
from tests.templates.lms import trials
from tests.templates.lms.readers import read
from tests.templates.lms.trials import FORMATS, Trial, visible

READ = ("moodle-backup", "moodle", "gift", "canvas", "blackboard", "blackboard-text")


def every_kind(trial, name):
    """The first sheet's questions from every-kind.md."""
    start = f"{trial.key.entries[0].code}-1"
    return [question for code, question in read(trial, name).items() if code.startswith(start)]


@pytest.mark.parametrize("name", READ)
def test_awkward_text_arrives_intact(plain, name):
    questions = every_kind(plain, name)
    rows = [row for question in questions for gap in question.gaps for row in gap.rows]
    for question in questions:
        assert trials.TITLE in visible(question.text)
        assert trials.STEM in visible(question.text)
        assert "first\n\n\t// second" in visible(question.text)
    assert trials.ASK in visible(questions[0].text)
    assert any(visible(row[0]).endswith(trials.CHOICE) for row in rows if isinstance(row[0], str))
    if not name.startswith("blackboard"):
        feedback = "\n".join(visible(row[2]) for row in rows)
        assert trials.NUMBER_FEEDBACK in feedback
        assert trials.CHOICE_FEEDBACK in feedback
        assert all(trials.SOLUTION in visible(question.solution) for question in questions)


@pytest.mark.parametrize("name", ["moodle", "gift"])
def test_moodle_names_survive_its_tag_stripping_and_its_slashes(plain, name):
    question = every_kind(plain, name)[0]
    steps = [step.strip().replace("//", "/") for step in re.split("(?<!/)/(?!/)", question.pool)]
    exam = f"{trials.EXAM_TITLE} ({plain.key.entries[0].code})"
    assert [unescape(step) for step in steps[:3]] == ["$course$", "top", exam]
    assert unescape(steps[3]).endswith(f". {trials.TITLE}")
    assert unescape(question.name) == f"{question.code} {trials.TITLE}"
    assert "<" not in question.pool + question.name


@pytest.mark.parametrize("name", ["moodle", "gift"])
def test_a_choice_reaches_the_responses_download_with_its_letter_and_no_tag_like_text(plain, name):
    choices = [gap for question in every_kind(plain, name) for gap in question.gaps][3]
    downloaded = [unescape(re.sub("<[^>]*>", "", text)) for text, _, _ in choices.rows]
    assert [text[:4] for text in downloaded] == ["(A) ", "(B) ", "(C) "]
    assert "".join(downloaded).count("<") == "".join(downloaded).count("< ") == 2


def test_a_numbers_feedback_in_a_cloze_pop_up_is_unicode(plain):
    (question,) = every_kind(plain, "moodle")
    assert "Mind ν/7 < 1." in [visible(feedback) for _, _, feedback in question.gaps[0].rows]


@pytest.mark.parametrize("name", READ)
def test_a_pool_holds_one_question_from_each_sheet_however_they_are_shuffled(altered, name):
    questions = read(altered, name)
    sheets = list(altered.key.sheets)
    assert any(v.slot + 1 != v.number for sheet in sheets for v in sheet.problems)
    assert set(Counter(question.pool for question in questions.values()).values()) == {len(sheets)}
    for sheet, variant in altered.variants():
        letter = "" if name.startswith("moodle") else "a"
        pool = questions[f"{sheet}-{variant.number}{letter}"].pool
        assert re.search(rf"(^|[^/]/){variant.slot + 1}{letter}[.-]", pool)


@pytest.mark.parametrize("name", READ)
def test_every_question_has_the_whole_of_each_table_and_says_what_can_be_typed(plain, name):
    for question in every_kind(plain, name):
        text = question.text
        assert all(value in text for value in ("0.5040", "0.9998", "0.3989", "0.0009", "3.8516"))
        assert ("no fraction" in text) == any(gap.kind == "number" for gap in question.gaps)


@pytest.mark.parametrize("name", FORMATS)
def test_no_export_names_a_student_or_the_seed(plain, name):
    everything = b"".join(key.encode() + value for key, value in plain.files(name).items())
    for secret in ("id-9073", "Quillfeather", "example.org", trials.SEED):
        assert secret.encode() not in everything


@pytest.mark.parametrize("name", FORMATS)
def test_an_export_has_the_same_bytes_in_another_folder(lettered, name, tmp_path):
    (again,) = writer(name)(job(tmp_path, lettered.key)).paths
    assert again.read_bytes() == lettered.written(name).paths[0].read_bytes()
    assert list(again.parent.iterdir()) == [again]


@pytest.mark.parametrize("name", ["moodle", "moodle-backup"])
def test_moodle_keeps_a_solutions_figure_apart_from_the_question(plain, name):
    (question,) = every_kind(plain, name)
    (asked,) = re.findall(r'@@PLUGINFILE@@/([^"]+)', question.text)
    (solved,) = re.findall(r'@@PLUGINFILE@@/([^"]+)', question.solution)
    assert b64decode(question.files["questiontext", asked]).startswith(b"<svg")
    assert ("generalfeedback", solved) in question.files
    assert ("questiontext", solved) not in question.files


@pytest.mark.parametrize(("name", "start"), [("gift", b"<svg"), ("blackboard", b"\x89PNG")])
def test_a_text_format_carries_its_figures_inside(plain, name, start):
    (image,) = re.findall(r'src="data:[^,]+,([^"]+)', every_kind(plain, name)[0].text)
    assert b64decode(image).startswith(start)


def test_canvas_text_stays_within_its_limit_with_every_table(plain):
    assert max(len(question.text) for question in read(plain, "canvas").values()) < 16_384


def test_a_question_too_long_for_canvas_is_refused_by_name(tmp_path):
    source = Path(trials.EVERY_KIND).read_text(encoding="utf-8")
    (tmp_path / "long.md").write_text(source.replace("Renée", "word " * 2000), encoding="utf-8")
    trial = Trial(tmp_path, 1, problems=[str(tmp_path / "long.md")])
    with pytest.raises(UserError, match=r"'long', part a: .* Canvas has room for"):
        trial.written("canvas")
    assert not list(tmp_path.rglob("*.zip*"))


def test_blackboard_files_stop_at_250_rows_and_lose_none(tmp_path):
    trial = Trial(tmp_path, 251, problems=["two-equal-normal"])
    texts = [content for name, content in trial.files("blackboard").items() if ".txt" in name]
    assert [text.count(b"\n") + 1 for text in texts] == [250, 1, 250, 1]
    assert len(read(trial, "blackboard")) == len(read(trial, "blackboard-text")) == 502


@pytest.mark.parametrize(
    ("name", "losses"),
    [
        ("moodle", ["follow-through", "formula", "whole weights"]),
        ("gift", ["follow-through", "formula"]),
        ("qti21", ["follow-through", "formula"]),
        ("qti30", ["follow-through", "formula"]),
        (
            "canvas",
            ["follow-through", "formula", "rounded", "lists", "1c", "wrong tick", "letters"],
        ),
        ("blackboard", ["follow-through", "formula", "rounded", "solutions", "partial", "figures"]),
    ],
)
def test_each_loss_is_reported_in_a_line(plain, name, losses):
    notes = plain.written(name).notes
    assert len(notes) == len(losses)
    assert all(loss in note for loss, note in zip(losses, notes, strict=True))


def test_changed_credits_shuffling_and_instructions_are_reported_where_they_are_lost(altered):
    notes = " ".join(altered.written("blackboard").notes)
    for loss in ("a named mistake, where the exam gives 16%", "80%", "shuffling"):
        assert loss in notes
    assert "instructions" in " ".join(altered.written("moodle").notes)
    for name, file in (
        ("canvas", "assessment_meta.xml"),
        ("qti21", "test.xml"),
        ("blackboard", "res00012.dat"),
    ):
        (content,) = (value for key, value in altered.files(name).items() if key.endswith(file))
        assert "Work <em>alone</em>" in unescape(content.decode())


@pytest.mark.parametrize("name", FORMATS)
def test_an_instructors_own_wording_replaces_ours_in_every_format(plain, name, tmp_path):
    ours = (ROOT / "templates/lms/question.j2").read_text(encoding="utf-8")
    own = job(tmp_path, plain.key).folder.templates / "lms/question.j2"
    own.parent.mkdir(parents=True)
    own.write_text(ours.replace("Type a plain", "Tapez un"), encoding="utf-8")
    (path,) = writer(name)(job(tmp_path, plain.key)).paths
    assert any(b"Tapez un" in content for content in trials.contents(path).values())


def test_a_part_that_stands_alone_says_what_to_carry_for_the_parts_before_it(tmp_path):
    riskdrill.generate(tmp_path, problems="two-equal-normal", students=1, formats="none")
    text = riskdrill.export(tmp_path, "gift")["gift"].paths[0].read_text("utf-8")
    assert text.count("Carry constants") == 2  # the second part has no root of its own


def test_a_backup_has_moodles_placeholder_once_for_each_gap_and_nowhere_else(plain):
    """Moodle splits a cloze question's text at each {#N}, and the first part's text has one."""
    (question,) = every_kind(plain, "moodle-backup")
    assert re.findall(r"\{#(\d+)\}", question.text) == list("1234567")


def test_blackboard_which_cannot_hide_feedback_gets_no_solution_or_feedback(plain):
    everything = unescape(unescape(b"".join(plain.files("blackboard").values()).decode()))
    assert "Renée" in everything
    for secret in ("Søren", "Noël", "Answer to part"):
        assert secret not in everything
