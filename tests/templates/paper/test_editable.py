"""What is particular to HTML, Markdown, Word and LaTeX."""

import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest
from lxml import etree

from problems.errors import UserError
from problems.sheet import Student
from templates import docx
from templates.md.writer import MARKDOWN
from templates.tex.characters import fonts_needed, portable
from tests.browser import serious_faults
from tests.support import job, make_exam, require
from tests.templates.paper.reading import AWKWARD, WORD, text_of, word_part, write

MATHS = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"


def solutions(form, folder, **layout):
    written = write(form, folder, make_exam(folder, [Student("s1")], ["many-normal"]), **layout)
    assert written.notes == ()
    return folder / f"instructor/solutions/s1.{form}"


def test_pages_need_no_other_file_and_fit_a_phone(tmp_path, visit):
    for path in (solutions("html", tmp_path), tmp_path / "students/s1.html"):
        page = visit(path, viewport={"width": 360, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert serious_faults(page) == []


def test_markdown_shows_its_figure_from_a_file_beside_it(tmp_path):
    path = solutions("md", tmp_path)
    (address,) = re.findall(r"!\[.+\]\((.+)\)", path.read_text(encoding="utf-8"))
    assert etree.parse(path.parent / address).getroot().tag.endswith("svg")


@pytest.mark.parametrize(
    ("source", "written"),
    [
        ("| $|x|$ |\n|--:|\n| 1 |", "| $\\vert x\\vert$ |\n| --: |\n| 1 |"),
        ("$a<b$ <b>", r"$a< b$ \<b\>"),
        ("3. one\n4. *two*", "3. one\n4. *two*"),
        ("> ``a`b``", "> `` a`b ``"),
    ],
)
def test_markdown_is_written_so_that_any_renderer_reads_it_alike(source, written):
    assert MARKDOWN.block(source) == written


def test_word_has_native_equations_a_figure_and_a_footer(tmp_path):
    path = solutions("docx", tmp_path, paper="letter")
    body = word_part(path)
    assert body.find(f".//{MATHS}oMath//{MATHS}rad") is not None
    assert "$" not in text_of(path)
    assert body.find(f".//{WORD}pgSz").get(f"{WORD}w") == "12240"  # 8.5 inches
    assert "Sheet" in "".join(word_part(path, "word/footer1.xml").itertext())
    with ZipFile(path) as archive:
        (image,) = (name for name in archive.namelist() if "media/" in name)
        assert archive.read(image).startswith(b"\x89PNG")
        assert {member.date_time[0] for member in archive.infolist()} == {1980}


def test_word_without_the_extra_gives_the_install_command_first(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypandoc", None)
    with pytest.raises(UserError, match="pip install pypandoc-binary"):
        docx.write(job(tmp_path, make_exam(tmp_path, 1, ["two-equal-normal"])))
    assert not (tmp_path / "students").exists()


@pytest.mark.parametrize(
    ("text", "ending", "fonts"),
    [
        ("Łukasz", "Łukasz", set()),
        ("σ ≤ 2", r"\ensuremath{\sigma\ \le} 2", set()),
        ("ễ", r"{ễ}{\~{\^{e}}}}", set()),
        ("王", r"{王}{\spelt{738B}}}", {"Noto Sans CJK SC"}),
        ("م", r"{Arabic}{م}{\spelt{0645}}}", {"Noto Sans Arabic"}),
    ],
)
def test_latex_has_a_stand_in_for_what_pdflatex_cannot_read(text, ending, fonts):
    assert portable(text).endswith(ending)
    assert fonts_needed(text) == fonts


@pytest.mark.parametrize("name", ["students/s1", "instructor/solutions/s1"])
def test_latex_compiles_whatever_the_name(name, tmp_path):
    require(shutil.which("pdflatex"), "needs pdflatex")
    student = Student("s1", r"Nguyễn Ольга محمد 王伟 #{ a_b & 100% \input{x} $ ~^^M")
    key = make_exam(tmp_path, [student], [AWKWARD, "many-normal", "derive-bound"])
    write("tex", tmp_path, key)
    path = tmp_path / f"{name}.tex"
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", path.name]
    subprocess.run(command, cwd=path.parent, check=True, capture_output=True)
    assert key.entries[0].code in text_of(path.with_suffix(".pdf"))


@pytest.mark.parametrize(
    ("tex", "written"),
    [
        (r"\Phi(-|z|)", r"$\Phi(-\left\vert z\right\vert )$"),
        (r"a,\qquad b", r"$a,\text{~~~~~~~~} b$"),
        ("P(A|B)+P(C|D)", r"$P(A\mid{}B)+P(C\mid{}D)$"),
        (r"(1-\Phi(x))^M", r"${(1-\Phi(x))}^M$"),
        (r"\left(x\right)^2", r"$\left(x\right)^2$"),
    ],
)
def test_bars_and_powers_of_brackets_are_spelt_for_libreoffice(tex, written):
    assert docx.WORD.formula(tex) == written


def test_a_line_break_in_a_long_formula_still_ends_a_command_in_word():
    terms = " + ".join(map(str, range(1000, 1020)))
    assert docx.WORD.formula(f"{terms} + \\alpha\nx", display=True).endswith(r"\alpha x$$")
