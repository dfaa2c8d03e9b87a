"""Mending a key after the exam."""

import json
import math
import re
import shutil

import pytest

import riskdrill
from problems.catalogue import NAMES
from problems.exam.key import read_key
from problems.runtime.storage import ExamFolder
from templates.formats import QUIZ_FILES
from tests.problems.written import source
from tests.support import ROOT, contents, run

WRONG = (ROOT / "tests/problems/data/wrong-key.md").read_text("utf-8")
MENDED = WRONG.replace("sqrt(n-1)", "sqrt(n)")
FORMAT_1 = ROOT / "tests/riskdrill/data"


class Exam:
    def __init__(self, tmp_path, text, students=4, formats="none", **options):
        self.root, self.file = tmp_path / "exam", tmp_path / "margin.md"
        self.file.write_text(text, "utf-8")
        options = {"students": students, "formats": formats, "seed": "1", **options}
        self.printed = list(riskdrill.generate(self.root, problems=self.file, **options).key.sheets)

    def rekey(self, text):
        self.file.write_text(text, "utf-8")
        return riskdrill.rekey(self.root, self.file)

    def grade(self, answers):
        """The scores, given each sheet's answer to 1a."""
        table = self.file.with_name("answers.csv")
        rows = [f"{s.student.id},{s.code},{a}" for s, a in zip(self.printed, answers, strict=True)]
        table.write_text("\n".join(["student,sheet,1a", *rows]))
        return [script.score for script in riskdrill.grade(self.root, table).scripts]


def truth(sheet):
    """The standard error, from the numbers in the printed question."""
    n, sigma = map(int, re.findall(r"\d+", sheet.problems[0].stem))
    return sigma / math.sqrt(n)


def seen(sheet):
    """All that the student saw."""
    parts = [(p.label, p.ask, p.points, getattr(p, "places", None)) for p in sheet.parts()]
    parts += [(c.letter, c.text) for p in sheet.parts() for c in getattr(p, "choices", ())]
    return sheet.student, sheet.code, [(v.title, v.stem, v.tables) for v in sheet.problems], parts


def first_parts(done):
    return [sheet.problems[0].parts[0] for sheet in done.key.sheets]


@pytest.mark.parametrize("style", ["number", "choice"])
def test_the_sheets_stay_as_the_students_saw_them(tmp_path, style):
    exam = Exam(tmp_path, WRONG, students=120, style=style)
    assert list(map(seen, exam.rekey(MENDED).key.sheets)) == list(map(seen, exam.printed))


def test_marks_change_and_nothing_else_is_touched(tmp_path):
    exam = Exam(tmp_path, WRONG.replace("9..64", "9..16"), students=3, formats="md,gift")
    right, by_old_key, _ = exam.printed
    answers = [f"{truth(right):.3f}", f"{by_old_key.problems[0].parts[0].answer:.3f}", "99"]
    assert exam.grade(answers) == [0, 1, 0]
    before = contents(exam.root)
    exam.file.write_text(MENDED)
    shown = json.loads(run("rekey", exam.root, "--problem", exam.file, "--json").stdout)
    after = contents(exam.root)

    marks = [(each["student"], each["before"], each["after"]) for each in shown["marks"]]
    assert marks == [("s001", 0, 1), ("s002", 1, 0)]
    assert shown["stale"] == [
        str(exam.root / "instructor" / n) for n in ("moodle-gift.txt", "results")
    ]
    assert after["instructor/key.before-rekey-1.jsonl"] == before["instructor/key.jsonl"]
    changed = {name for name in before if before[name] != after[name] and "/." not in name}
    assert changed == {"instructor/key.jsonl", *(f"instructor/solutions/s00{n}.md" for n in "123")}
    assert f"{truth(right):.2f}" in after["instructor/solutions/s001.md"].decode()
    assert [script.score for script in riskdrill.grade(exam.root).scripts] == [1, 0, 0]


def test_a_second_rekey_keeps_both_old_keys_and_a_repeated_one_changes_nothing(tmp_path):
    exam = Exam(tmp_path, WRONG)
    kept = [exam.rekey(text).old_key for text in (MENDED, MENDED, WRONG)]
    assert [path and path.name[-7:] for path in kept] == ["1.jsonl", None, "2.jsonl"]
    assert list(read_key(ExamFolder(exam.root)).sheets) == exam.printed


@pytest.mark.parametrize("style", ["number", "choice"])
def test_every_built_in_problem_rekeys_to_the_answers_that_it_was_drawn_with(tmp_path, style):
    options = {"students": 1, "seed": "1", "formats": "none", "written": True, "shuffle": True}
    riskdrill.generate(tmp_path, problems=NAMES, style=style, **options)
    assert riskdrill.rekey(tmp_path, NAMES).old_key is None


def test_a_latecomer_draws_from_the_mended_file(tmp_path):
    exam = Exam(tmp_path, WRONG)
    exam.rekey(MENDED)
    late = riskdrill.generate(exam.root, students=5, formats="none").key.sheets[4]
    assert late.problems[0].parts[0].answer == pytest.approx(truth(late))


def test_where_ranges_now_touch_the_right_answer_wins(tmp_path):
    exam = Exam(tmp_path, WRONG.replace('"4..20"', "[4]").replace('"9..64"', "[16]"), students=1)
    exam.rekey(MENDED)  # now 4/√16 is the answer, and 4²/16 a named mistake
    assert exam.grade(["1.00"]) == [1]


def test_the_places_that_the_sheet_asked_for_are_enough(tmp_path):
    exam = Exam(tmp_path, source('[draw]\nx = [7]\n[parts.y]\nask = "<< x >>?"\nanswer = "x"'), 1)
    exam.rekey(exam.file.read_text().replace('"x"', '"x/30"'))
    assert exam.grade(["0.23"]) == [1]


def test_a_printed_number_that_was_a_mistake_can_become_the_right_choice(tmp_path):
    exam = Exam(tmp_path, WRONG.replace('"sigma/n"', '"sigma/sqrt(n)/2"'), 30, style="choice")
    done = exam.rekey(exam.file.read_text().replace("sqrt(n-1)", "sqrt(n)/2"))
    offered = 0
    for sheet, part in zip(exam.printed, first_parts(done), strict=True):
        for choice in part.choices:
            distance = abs(choice.value - truth(sheet) / 2)
            assert choice.right or distance > 0.0005
            assert distance < 0.02 or not choice.right
        offered += bool(part.answer)
    assert offered > 15


def test_with_no_right_choice_it_offers_drop_and_exports_no_quiz(tmp_path):
    exam = Exam(tmp_path, WRONG, students=2, style="choice", formats="html,gift")
    exam.file.write_text(WRONG.replace("sqrt(n-1)", "0.001"))
    said = run("rekey", exam.root, "--problem", exam.file).stdout
    assert "No printed choice of 1a (margin, se) is right on 2 sheets: s001, s002." in said
    assert "moodle-gift.txt: do not use it again" in said
    assert "None of the choices" in (exam.root / "instructor/solutions/s001.html").read_text(
        "utf-8"
    )
    exam.grade("AB")
    assert [each.kind for each in riskdrill.grade(exam.root).review] == ["no-right-choice"] * 2
    assert not riskdrill.grade(exam.root).ready
    (exam.root / "instructor/decisions.txt").write_text(re.search(r"drop \S+", said)[0])
    assert [script.max for script in riskdrill.grade(exam.root).ready] == [0, 0]

    assert "no choice is right" in run("export", exam.root, "--to", "moodle", ok=False).stderr
    exam.rekey(WRONG)
    riskdrill.export(exam.root, list(QUIZ_FILES))
    assert {path.name for path in exam.rekey(MENDED).stale} == {*QUIZ_FILES.values(), "results"}


CHOOSING = source(
    """[draw]
    n = "3..30"
    [let]
    v = "2*n"
    [parts.c]
    ask = "The square of << n >>?"
    choices = [{ text = "<< v >>", right = true }, { text = "Zero" }, { text = "Unknown" }]
    """,
    solution="<< c | reasons >>",
)


def test_another_printed_choice_becomes_right_under_its_own_letter(tmp_path):
    mended = CHOOSING.replace(", right = true", "").replace('"Zero"', '"Zero", right = true')
    for sheet in Exam(tmp_path, CHOOSING, students=8).rekey(mended).key.sheets:
        (variant,) = sheet.problems
        (letter,) = (each.letter for each in variant.parts[0].choices if each.text == "Zero")
        assert variant.parts[0].answer == letter
        assert f"({letter}) Right:** *Zero*" in variant.solution


def test_a_choice_whose_value_was_wrong_is_no_longer_right(tmp_path):
    (change,) = Exam(tmp_path, CHOOSING, students=2).rekey(CHOOSING.replace("2*n", "n^2")).parts
    assert (change.no_right_choice, change.drop) == (("s001", "s002"), "drop 1a")


FORMULA = source("""[parts.f]
    ask = "The spread of a sum of four?"
    symbols = { s = "positive" }
    answer = "4*s"
    others = ["s + s", "s/2", "s/4", "s^2"]
""")


@pytest.mark.parametrize(("answer", "right"), [("2*s", ["$s + s$"]), ("7*s", [])])
def test_a_formulas_printed_choices_are_judged_by_their_value(tmp_path, answer, right):
    (part,) = first_parts(Exam(tmp_path, FORMULA, 1).rekey(FORMULA.replace("4*s", answer)))
    assert [choice.text for choice in part.choices if choice.right] == right
    assert (part.answer, part.shown.strip("$")[0]) == (answer, right[0][1] if right else "7")


SAMPLED = source(
    '[sample]\nxs = "round(rnorm(5, 50, 9))"\n[parts.m]\nask = "Mean?"\nanswer = "sum(xs)/4"',
    "<< xs >>",
)


def test_a_sample_is_the_printed_one_even_if_its_formula_changes(tmp_path):
    mended = SAMPLED.replace("/4", "/5").replace("50, 9", "900, 1")
    for sheet in Exam(tmp_path, SAMPLED).rekey(mended).key.sheets:
        (variant,) = sheet.problems
        assert variant.parts[0].answer == sum(map(int, variant.stem.split(", "))) / 5


WRITTEN = source(
    '[parts.w]\nask = "Why?"\nrubric = [{ points = 1, for = "A" }, { points = 1, for = "B" }]'
)


GROWN = WRITTEN.replace('"B" }', '"B" }, { points = 2, for = "C" }')


def decided(exam, line):
    """The results, after adding a line to the decisions."""
    with (exam.root / "instructor" / "decisions.txt").open("a") as file:
        file.write(f"{line}\n")
    return riskdrill.grade(exam.root)


def test_ticks_outlive_a_reworded_rubric(tmp_path):
    exam = Exam(tmp_path, WRITTEN, 1)
    exam.grade(["It is luck"])
    decided(exam, "tick s001 1a 1 2")
    reworded = exam.rekey(WRITTEN.replace('"A"', '"Says A"'))
    assert (reworded.marks, reworded.notes) == ((), ())
    assert [script.score for script in riskdrill.grade(exam.root).ready] == [2]


@pytest.mark.parametrize("is_graded_first", [True, False])
@pytest.mark.parametrize(("option", "score"), [(0, 2), (1, 1)])
def test_a_ticked_answer_is_held_until_it_is_judged_on_a_new_item(
    tmp_path, is_graded_first, option, score
):
    exam = Exam(tmp_path, WRITTEN, 2)
    exam.grade(["It is luck", "No idea"])
    (exam.root / "instructor" / "decisions.txt").write_text("tick s001 1a 1 2\nmark s002 1a 0\n")
    if is_graded_first:
        riskdrill.grade(exam.root)
    grown = exam.rekey(GROWN)
    assert [(each.before, each.after) for each in grown.marks] == [(2, 1)]
    assert "gained an item: 1." in grown.notes[0]
    (doubt,) = riskdrill.grade(exam.root).review
    assert (doubt.kind, doubt.holds) == ("new-rubric-item", ("s001",))
    results = decided(exam, doubt.options[option].line)
    assert ([script.score for script in results.ready], results.review) == ([score, 0], ())
    exam.rekey(GROWN.replace('"C"', '"Says C"'))
    assert not riskdrill.grade(exam.root).held
    exam.rekey(GROWN.replace('"C" }', '"C" }, { points = 1, for = "D" }'))
    assert [doubt.kind for doubt in riskdrill.grade(exam.root).review] == ["new-rubric-item"]


def test_a_rubric_may_gain_an_item_within_the_printed_points(tmp_path):
    (part,) = first_parts(Exam(tmp_path, WRITTEN, 1).rekey(GROWN))
    assert (part.points, [item.points for item in part.rubric]) == (2, [0.5, 0.5, 1])


@pytest.mark.parametrize(
    ("text", "edits", "message"),
    [
        (
            WRONG,
            {"[draw]": '[draw]\nk = "1..3"', "n-1": "n-k"},
            "line 4.*never had a value for 'k'",
        ),
        (WRONG, {"[draw]": '[let]\nv = "sigma^2.5"\n[draw]', "<< sigma": "<< v"}, "never had"),
        (WRONG, {"+++\nA": '[parts.b]\nask = "?"\nanswer = "n"\n+++\nA'}, "Keep the printed parts"),
        (WRONG, {"sqrt(n-1)": "(n - n)"}, "division by zero"),
        (WRONG, {"| steps >>": r">> \oops"}, "unknown command"),
        (SAMPLED, {"[sample]": '[sample]\nys = "rnorm(5)"'}, "never had a value for 'ys'"),
        (CHOOSING, {'"<< v >>"': '"Exactly << v >>"'}, "Put it back as printed"),
        (FORMULA, {"{ s =": '{ t = "real", s ='}, "never offered the symbol 't'"),
        (FORMULA, {FORMULA: WRITTEN.replace("parts.w", "parts.f")}, "another kind of part"),
        (WRITTEN, {"[{": '[{ points = 1, for = "New" }, {'}, "Keep each item in its place"),
        (GROWN, {', { points = 2, for = "C" }': ""}, "Keep each item in its place"),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) and value[0] != "+" else "",
)
def test_a_file_that_does_not_fit_the_sheets_is_refused_with_nothing_changed(
    tmp_path, text, edits, message
):
    exam = Exam(tmp_path, text, formats="md")
    before = contents(exam.root)
    for old, new in edits.items():
        text = text.replace(old, new)
    with pytest.raises(riskdrill.UserError, match=message):
        exam.rekey(text)
    assert contents(exam.root) == before


def test_a_file_is_matched_by_its_name_or_else_its_title(tmp_path):
    exam, renamed = Exam(tmp_path, WRONG), tmp_path / "second try.md"
    renamed.write_text(MENDED.replace("Margin", "Other"))
    with pytest.raises(riskdrill.UserError, match="Choose from: margin"):
        riskdrill.rekey(exam.root, renamed)
    renamed.write_text(MENDED.replace("A sample", "One sample"))
    done = riskdrill.rekey(exam.root, renamed)
    assert "keep the printed wording" in done.notes[0]
    assert list(map(seen, done.key.sheets)) == list(map(seen, exam.printed))


@pytest.fixture
def version_1(tmp_path):
    """An exam that version 1 made from the two files beside it. Never make it again."""
    return shutil.copytree(FORMAT_1 / "format-1-rekey", tmp_path / "copy")


def test_a_version_1_key_is_rekeyed_from_values_that_only_its_text_holds(version_1):
    file, folder = version_1 / "forgot.md", ExamFolder(version_1 / "exam")
    printed = list(read_key(folder).sheets)
    file.write_text(file.read_text().replace('answer = "sigma"', 'answer = "sigma/sqrt(n)"'))
    sheets = riskdrill.rekey(folder.root, file).key.sheets
    assert list(map(seen, sheets)) == list(map(seen, printed))
    assert [s.problems[0].parts[0].answer for s in sheets] == pytest.approx([*map(truth, printed)])


def test_a_value_that_a_version_1_key_does_not_hold_is_explained(version_1):
    file, before = version_1 / "hidden.md", contents(version_1)
    file.write_text(file.read_text().replace('answer = "x"', 'answer = "x + unshown"'))
    with pytest.raises(riskdrill.UserError, match=r"cannot be recovered.*'unshown'"):
        riskdrill.rekey(version_1 / "exam", file)
    assert (
        contents(version_1 / "exam")["instructor/key.jsonl"] == before["exam/instructor/key.jsonl"]
    )


def test_a_quizs_best_attempt_is_chosen_again_by_the_new_key(tmp_path):
    exam = Exam(tmp_path, WRONG.replace("9..64", "9..16"), students=2)
    by_old_key, right = exam.printed
    attempts = {by_old_key.code: by_old_key.problems[0].parts[0].answer, right.code: truth(right)}
    rows = [f"ann@example.org,Variant {code}-1,part 1: {x:.3f}" for code, x in attempts.items()]
    download = tmp_path / "responses.csv"
    download.write_text("\n".join(["Email address,Question 1,Response 1", *rows]))

    def counted(*files):
        (script,) = riskdrill.grade(exam.root, files).answered
        return script.marks[0].value, script.score

    assert counted(download) == (round(attempts[by_old_key.code], 3), 1)
    exam.rekey(MENDED)
    assert counted() == (round(truth(right), 3), 1)


@pytest.mark.parametrize("several", ["false", "true"])
def test_a_worded_part_with_no_right_choice_can_still_be_marked(tmp_path, several):
    text = CHOOSING.replace("choices =", f"several = {several}\nchoices =")
    exam = Exam(tmp_path, text, students=2)
    assert exam.rekey(text.replace("2*n", "n^2")).parts[0].no_right_choice == ("s001", "s002")
    assert exam.grade("AB") == [0, 0]


def test_the_drop_line_for_shuffled_sheets_names_the_part_in_the_exams_order(tmp_path):
    exam = Exam(tmp_path, CHOOSING, students=2, shuffle=True)
    assert exam.rekey(CHOOSING.replace("2*n", "n^2")).parts[0].drop == "drop exam:1a"


def test_where_a_wrong_choice_now_reads_as_the_right_one_does_the_right_one_wins(tmp_path):
    text = CHOOSING.replace('"3..30"', "[3]").replace('"Zero"', '"9"')
    (part,) = first_parts(Exam(tmp_path, text, 1).rekey(text.replace("2*n", "n^2")))
    assert [choice.text for choice in part.choices if choice.right] == ["9"]


def test_a_printed_symbol_may_still_be_typed_once_the_file_has_lost_it(tmp_path):
    exam = Exam(tmp_path, FORMULA.replace("{ s =", '{ t = "positive", s ='), 1)
    exam.rekey(FORMULA)
    assert exam.grade(["4*s*t/t"]) == [1]


def test_a_drawn_name_may_become_a_formula_and_the_old_file_undoes_that(tmp_path):
    part = '[parts.y]\nask = "<< x >>?"\nanswer = "x + k"'
    drawn = source(f"[draw]\nx = [7]\nk = [1]\n{part}", "Add one.")
    exam = Exam(tmp_path, drawn, 1)
    defined = source(f'[draw]\nx = [7]\n[let]\nk = "2*x"\n{part}', "Add one.")
    assert [first_parts(exam.rekey(text))[0].answer for text in (defined, drawn)] == [21, 8]


def test_a_rekey_does_not_settle_a_value_that_a_version_1_key_left_open(version_1):
    file = version_1 / "hidden.md"
    file.write_text(file.read_text().replace('answer = "x"', 'answer = "2*x"'))
    riskdrill.rekey(version_1 / "exam", file)
    file.write_text(file.read_text().replace('"2*x"', '"x + unshown"'))
    with pytest.raises(riskdrill.UserError, match=r"cannot be recovered.*'unshown'"):
        riskdrill.rekey(version_1 / "exam", file)
