"""A code names one sheet, a latecomer's answers are not public, and a weak seed is pointed out."""

import base64
import gzip
import re

import pytest

import riskdrill
from tests.problems.written import source
from tests.support import ROOT

WRONG_KEY = (ROOT / "tests/problems/data/wrong-key.md").read_text("utf-8")
SMALL = source('[draw]\nx = "101..155"\n[parts.y]\nask = "Value << x >>?"\nanswer = "x"')


def generated(folder, text, **options):
    folder.mkdir(exist_ok=True)
    (folder / "my.md").write_text(text, "utf-8")
    options = {"seed": "1", "formats": "none", **options}
    return riskdrill.generate(folder / "exam", problems=folder / "my.md", **options)


def printed(sheet):
    (variant,) = sheet.problems
    return variant.stem, [choice.text for choice in getattr(variant.parts[0], "choices", ())]


@pytest.mark.parametrize("style", ["number", "choice"])
def test_generating_again_keeps_a_code_only_where_the_sheet_is_the_same(tmp_path, style):
    mended = WRONG_KEY.replace("sqrt(n-1)", "sqrt(n)")
    first = generated(tmp_path / "a", WRONG_KEY, students=400, style=style).key.sheets
    second = generated(tmp_path / "b", mended, students=400, style=style).key.sheets
    alike = [
        (a.code == b.code, printed(a) == printed(b)) for a, b in zip(first, second, strict=True)
    ]
    assert (False, False) in alike
    assert all(same_code == same_sheet for same_code, same_sheet in alike)


def on_the_page(path):
    packed = re.findall(r"H4sI[\w+/=]+", path.read_text("utf-8"))
    text = "".join(gzip.decompress(base64.b64decode(each)).decode() for each in packed)
    return set(re.findall(r"Value (\d+)\?", text))


@pytest.mark.parametrize("listed", [True, False], ids=["today's folder", "version 1 folder"])
def test_a_latecomer_gets_no_variant_of_the_practice_page(tmp_path, listed):
    generated(tmp_path, SMALL, students=30, formats="practice")
    public = on_the_page(tmp_path / "exam/instructor/practice.html")
    if not listed:
        (tmp_path / "exam/instructor/key.practice.json").unlink()
    made = generated(tmp_path, SMALL, students=35)
    assert len(public) == 25
    assert public.isdisjoint(f"{s.problems[0].parts[0].answer:g}" for s in made.key.sheets)
    assert "besides those on the practice page" in made.notes[0]


@pytest.mark.parametrize(
    ("seed", "guessable"),
    [
        (2026, True),
        ("statistics-midterm-autumn-2026", True),
        ("9f86d081884c7d659a2feaa0c55ad015", False),
        (None, False),
    ],
)
def test_a_guessable_seed_is_pointed_out(tmp_path, seed, guessable):
    notes = generated(tmp_path, SMALL, students=1, seed=seed).notes
    assert any("can be guessed" in note for note in notes) == guessable
