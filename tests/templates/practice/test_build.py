import gzip
import json
import re
import shutil
from base64 import b64decode
from dataclasses import replace

import pytest

from problems.catalogue import NAMES, slot_for
from problems.errors import UserError
from problems.exam.settings import Credits
from problems.sheet import Student
from templates import practice
from tests.support import job, make_exam
from tests.templates.practice.student import EVERY_KIND, FEW

SEED = "a-secret-seed"


@pytest.fixture
def few(tmp_path):
    path = tmp_path / "few.md"
    path.write_text(FEW, encoding="utf-8")
    return path


def export(folder, *args, **options):
    key = make_exam(folder, *args, **options)
    written = practice.write(job(folder, key))
    return key, written.paths[0].read_text(encoding="utf-8"), written.notes


def unpacked(html):
    packed = re.findall(r'gzip;base64">([^<]*)<', html)
    return [json.loads(gzip.decompress(b64decode(pool))) for pool in packed]


def test_the_page_has_only_numbers_that_the_exam_has_not(tmp_path, few):
    twin = shutil.copy(few, tmp_path / "twin.md")
    key, html, _ = export(tmp_path, 1, [few, few, twin])
    graded = {part.answer for sheet in key.sheets for part in sheet.parts()}
    [pool] = unpacked(html)
    practised = [variant["parts"][0]["answer"] for variant in pool]
    assert sorted([*graded, *practised]) == [22, 24, 26, 28, 30]


def test_the_page_names_no_seed_code_or_student(tmp_path):
    key, html, _ = export(tmp_path, [Student("id-4711", "Zebulon Quist")], [EVERY_KIND], SEED)
    everything = html + json.dumps(unpacked(html))
    for secret in (SEED, key.entries[0].code, "id-4711", "Zebulon"):
        assert secret not in everything


def test_a_problem_that_the_exam_used_up_is_left_out_with_a_note(tmp_path, few):
    _, html, notes = export(tmp_path, 5, [few, EVERY_KIND])
    assert len(unpacked(html)) == 1
    assert "Few variants" not in html
    assert notes == ("'few' is left out: the exam uses every variant of it.",)


def test_a_page_with_nothing_left_is_refused(tmp_path, few):
    with pytest.raises(UserError, match="uses every variant"):
        export(tmp_path, 5, [few])


def test_the_exams_style_and_credits_are_kept(tmp_path):
    _, html, _ = export(tmp_path, 1, ["two-discrete"], style="choice", credits=Credits(wrong=0.125))
    assert all(len(part["choices"]) == 5 for each in unpacked(html)[0] for part in each["parts"])
    assert '"wrong": 0.125' in html


def test_the_key_alone_decides_the_page(tmp_path):
    key, html, _ = export(tmp_path / "one", 1, [EVERY_KIND])
    elsewhere = replace(job(tmp_path / "two", key), out=tmp_path / "page.html")
    assert practice.write(elsewhere).paths[0].read_text(encoding="utf-8") == html
    assert unpacked(export(tmp_path / "three", 1, [EVERY_KIND], "2")[1]) != unpacked(html)


def test_30_variants_of_every_problem_take_under_3_mb():
    html = practice.page([slot_for(name) for name in NAMES], "1")
    assert [len(pool) for pool in unpacked(html)] == [30] * len(NAMES)
    assert len(html.encode()) < 3_000_000
