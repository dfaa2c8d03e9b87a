import doctest
import json
import re
import shlex
from functools import partial

import pytest
from pypdf import PdfReader

import riskdrill
from problems.checking import check
from problems.exam.settings import Slot
from problems.formula.parse import CALLABLE
from riskdrill import checking
from templates.markup.proofreading import proofread
from tests.problems.starter import edited
from tests.problems.written import source, variant
from tests.support import ROOT, run

GUIDE = "".join((ROOT / f"docs/{page}.md").read_text("utf-8") for page in ("authoring", "data"))
SOLVER = (ROOT / "docs/solver.md").read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)


def test_the_starters_pass_check_and_make_an_exam(tmp_path):
    for name in ("my.md", "exam.toml"):
        run("new", name, cwd=tmp_path)
    exam = tmp_path / "exam.toml"
    exam.write_text(exam.read_text("utf-8").replace("# { file", "{ file"), "utf-8")
    reports = json.loads(run("check", exam, "--variants=2", "--workers=1", "--json").stdout)
    assert [report["ok"] for report in reports] == [True] * 4
    assert reports[-1]["findings"]["verified"] == ["m", "o"]
    run("generate", exam, "--out", tmp_path / "quiz", "--students=1", "--format=md")
    assert "The better of two forecasts" in (tmp_path / "quiz/students/s001.md").read_text("utf-8")


def test_new_overwrites_nothing(tmp_path):
    (tmp_path / "my.md").write_text("mine")
    assert "already exists" in run("new", tmp_path / "my.md", ok=False).stderr
    assert (tmp_path / "my.md").read_text() == "mine"


def test_a_fault_fails_the_command_and_shows_the_variant_after_every_file_is_tried(tmp_path):
    (tmp_path / "my.md").write_text(edited("sqrt(pi)", "pi"), "utf-8")
    shown = run("check", "absent.md", "my.md", cwd=tmp_path, ok=False).stdout
    assert re.search(
        r"absent\.md: could not be read.*The variant: R = .*Two forecasts", shown, re.S
    )
    assert shown.splitlines()[-2].endswith("faults in absent.md and my.")


@pytest.mark.parametrize("out", [None, "page.html", "page.pdf"])
def test_a_preview_has_the_answer_its_range_its_mistakes_and_the_solution(tmp_path, out):
    fixed = edited('"40..200 step 5"', "100", '"2..12 step 0.5"', "10")
    (tmp_path / "my.md").write_text(fixed, "utf-8")
    shown = run("preview", "my.md", *(["--out", out] if out else []), cwd=tmp_path).stdout
    if out == "page.html":
        shown = (tmp_path / out).read_text("utf-8")
    elif out:
        shown = " ".join(page.extract_text() for page in PdfReader(tmp_path / out).pages)
    for text in ("94.36", "94.34 to 94.38", "ignored-selection", "standard deviation is"):
        assert text in shown


@pytest.mark.parametrize("name", ["confidence-interval", "bias-variance", "cross-validation"])
def test_the_examples_pass_check_with_variants_for_a_large_class(name):
    (report,) = checking.check([str(ROOT / f"docs/examples/{name}.md")], 5, "1")
    assert report.fault is None
    assert report.findings.answers.count > 1000


def whole(fragment):
    """A header from the guide, with whatever else a problem needs."""
    part = "" if "[parts." in fragment else '[parts.one]\nask = "?"\nanswer = 1'
    figures = re.findall(r"\[figures\.(\w+)", fragment)
    return source(fragment + part, "Look." + "".join(f"![A plot](figure:{f})" for f in figures))


@pytest.mark.parametrize(
    "text",
    [*blocks(GUIDE, "markdown"), *map(whole, blocks(GUIDE, "toml"))],
    ids=lambda _: "example",
)
def test_each_example_in_the_guide_passes_check(text):
    assert check(Slot("example", text), 3, "1", proofread).fault is None


@pytest.mark.parametrize(("tag", "shown"), re.findall(r"^\| `(.*<.*)` \| `(.*)` \|$", GUIDE, re.M))
def test_each_tag_in_the_guide_gives_what_it_says(tag, shown):
    header = """[draw]\nR = 100\nsigma = 10\nd = -3\nq = 0.25\nwho = ["an actuary"]
        [parts.m]\nask = "?"\nanswer = "R - sigma/sqrt(pi)" """
    assert variant(header, solution=tag.replace(r"\|", "|")).solution == shown


def test_the_guide_lists_every_function():
    assert {name for name in CALLABLE if f"`{name}(" not in GUIDE} == set()


def test_the_solver_page_shows_real_output():
    command, _, output = blocks(SOLVER, "console")[0].partition("\n")
    assert run(*shlex.split(command)[2:]).stdout == output
    session = doctest.DocTestParser().get_doctest(blocks(SOLVER, "pycon")[0], {}, "", None, 0)
    assert doctest.DocTestRunner().run(session) == (0, 4)


def test_practice_names_the_line_of_a_faulty_file_before_any_question(tmp_path):
    (tmp_path / "my.md").write_text(edited("The lower score is", r"$\oops$"), "utf-8")
    home = {"RISKDRILL_HOME": str(tmp_path)}
    done = run("practice", "--problem=my.md", cwd=tmp_path, env=home, input="", ok=False)
    assert re.match(r"Error: my\.md, line \d+: .*oops", done.stderr)
    assert not done.stdout


def test_new_copies_a_built_in_problem_and_suggests_a_near_name(tmp_path):
    run("new", "--from", "many-normal", cwd=tmp_path)
    built_in = (ROOT / "problems/bank/many-normal.md").read_text("utf-8")
    assert (tmp_path / "my-many-normal.md").read_text("utf-8") == built_in
    refused = run("new", "a.md", "--from", "many-norml", cwd=tmp_path, ok=False)
    assert "Did you mean 'many-normal'?" in refused.stderr


@pytest.mark.parametrize(
    ("answer", "unknown"),
    [
        ("n*asin(x)", "asin"),
        ("pt(x, n)", "pt"),
        ("x*qt(0.975, n) + asin(1/n)", None),  # a student types these constants as decimals
        ("x*a(M) - 1/n^9", None),
        ("mean([x, n])", None),
        ("max(x, 1/n)*Phi_inv(x)", None),
    ],
)
def test_a_formula_that_no_student_could_type_is_refused(tmp_path, answer, unknown):
    file = tmp_path / "my.md"
    header = f"""[draw]\nn = "3..9"\n[parts.f]\nask = "For << n >>?"\nanswer = "{answer}"
        symbols = {{ x = "0..1", M = "whole 2.." }}"""
    file.write_text(source(header), "utf-8")
    (report,) = checking.check([str(file)], 1, "1")
    generate = partial(riskdrill.generate, tmp_path / "exam", problems=file, students=2, formats=[])
    if unknown is None:
        assert (report.fault, generate().new) == (None, 2)
    else:
        assert re.search(rf"parts\.f\.answer.*no student could type.*{unknown}", report.fault)
        with pytest.raises(riskdrill.UserError, match="no student could type"):
            generate()
