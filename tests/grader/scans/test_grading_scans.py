import json
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import nullcontext

import numpy as np
import pytest
from pypdf import PdfWriter

import riskdrill
from grader.files import limits
from problems.errors import UserError
from tests.grader.scans.pile import Pile, doubts, scores
from tests.support import ROOT, run

ONE_PAGE = ["two-equal-normal"]  # with the parts 1a and 1b


def slip(text):
    """The same number with another first digit."""
    at = text.startswith("-")
    return text[:at] + ("8" if text[at] == "3" else "3") + text[at + 1 :]


def without_codes(paper):
    paper = paper.copy()
    paper[:160] = paper[-160:] = 255
    return paper


def test_pages_in_any_order_format_and_way_up_reach_their_students(tmp_path):
    pile = Pile(tmp_path)
    (a1, a2, *rest), (b1, b2, *more) = pile.pages(0), pile.pages(1)
    back = np.full_like(a1, 255)
    pile.scan("in/stack.pdf", [b2, back, *more, a1], turns=2)
    pile.scan("in/photos/one.heic", [a2], turns=1)
    pile.scan("in/two.tiff", [*rest, b1], skew=3)
    shutil.copy(tmp_path / "in/stack.pdf", tmp_path / "in/stack again.pdf")
    results = pile.grade(tmp_path / "in")
    assert doubts(results) == []
    assert scores(results) == {"s001": 12, "s002": 12}
    page = (pile.exam / "instructor/results/feedback/s001.html").read_text("utf-8")
    assert page.count('alt="Your answer to') == 12


def test_a_near_miss_holds_its_student_until_a_person_reads_it(tmp_path):
    pile = Pile(tmp_path, ONE_PAGE)
    right = pile.right(0)
    scan = pile.scan("scan.png", pile.pages(0, right | {"1b": slip(right["1b"])})[:1])
    out = json.loads(run("grade", pile.exam, scan, "--json").stdout)
    (student,) = out["students"]
    assert student["held"]
    assert [part["verdict"] for part in student["parts"]] == ["correct", "pending"]
    assert scores(pile.decide(f"read s001 1b {right['1b']}")) == {"s001": 2}


def test_an_empty_box_is_blank_unless_an_answer_stands_beside_it(tmp_path):
    pile = Pile(tmp_path, ONE_PAGE)
    empty = pile.pages(0, {"1a": pile.right(0)["1a"]})[0]
    beside = pile.pages(1, {"1b": pile.right(1)["1b"]}, shift=(-60, 9))[0]
    results = pile.grade(pile.scan("scan.pdf", [empty, beside]))
    assert scores(results) == {"s001": 1}
    assert ("pending", "s002", "1b") in doubts(results)


def test_an_empty_box_on_a_black_and_white_scan_goes_to_a_person(tmp_path):
    pile = Pile(tmp_path, ONE_PAGE, students=1)
    page = pile.pages(0, {"1a": pile.right(0)["1a"]})[0]
    results = pile.grade(pile.scan("scan.tiff", [page], dpi=300, bilevel=True))
    assert (doubts(results), scores(results)) == ([("pending", "s001", "1b")], {})


def test_a_right_answer_that_is_struck_through_goes_to_a_person(tmp_path):
    pile = Pile(tmp_path, ONE_PAGE, students=1)
    results = pile.grade(pile.scan("scan.png", pile.pages(0, struck=["1b"])[:1]))
    assert (doubts(results), scores(results)) == ([("pending", "s001", "1b")], {})
    assert "crossed out" in results.review[0].reason


def test_writing_that_is_faint_overflowing_or_stacked_goes_to_a_person(tmp_path):
    pile = Pile(tmp_path, ONE_PAGE, students=3)
    faint = np.minimum(pile.pages(0, {})[0], np.maximum(pile.pages(0)[0], 190))
    overflowing = pile.pages(1, shift=(-7, 0))[0]
    stacked = np.minimum(*(pile.pages(2, shift=(0, down))[0] for down in (-2.5, 2.5)))
    results = pile.grade(pile.scan("scan.tiff", [faint, overflowing, stacked]))
    reasons = {each.student: each.reason for each in results.review if each.label == "1a"}
    assert "faint" in reasons["s001"]
    assert "runs outside" in reasons["s002"]
    assert "stacked" in reasons["s003"]


def test_an_empty_box_in_an_answer_grid_goes_to_a_person(tmp_path):
    pile = Pile(tmp_path, ONE_PAGE, students=1, layout={"answer_grid": True})
    results = pile.grade(pile.scan("scan.png", pile.pages(0, {"1a": pile.right(0)["1a"]})[:1]))
    assert (doubts(results), scores(results)) == ([("pending", "s001", "1b")], {})


def test_ticks_are_read_and_two_for_one_answer_go_to_a_person(tmp_path):
    pile = Pile(tmp_path, ONE_PAGE, style="choice")
    pages = [pile.pages(0)[0], pile.pages(1, pile.right(1) | {"1b": "AC"})[0]]
    results = pile.grade(pile.scan("scan.pdf", pages))
    assert scores(results) == {"s001": 2}
    assert doubts(results) == [("pending", "s002", "1b")]


def test_a_formula_goes_to_a_person(tmp_path):
    pile = Pile(tmp_path, ["derive-two-equal"], students=1)
    part = next(part for part in pile.key.sheets[0].parts() if part.kind == "formula")
    results = pile.grade(pile.scan("scan.png", pile.pages(0, {part.label: "2"})[:1]))
    assert doubts(results) == [("pending", "s001", part.label)]
    assert scores(pile.decide(f"read s001 {part.label} {part.answer}")) == {"s001": part.points}


def test_a_missing_page_is_a_doubt_until_it_is_scanned(tmp_path):
    pile = Pile(tmp_path, students=1)
    first, *rest = pile.pages(0)
    results = pile.grade(pile.scan("scan.pdf", rest))
    assert [(d.kind, d.holds) for d in results.review] == [("missing-page", ("s001",))]
    assert scores(pile.grade(pile.scan("late.jpg", [first]))) == {"s001": 12}


def test_a_page_scanned_twice_is_a_doubt_only_if_the_writing_differs(tmp_path):
    pile = Pile(tmp_path, ONE_PAGE, students=1)
    page, other = pile.pages(0)[0], pile.pages(0, {"1a": pile.right(0)["1a"]})[0]
    results = pile.grade(pile.scan("a.jpg", [page]), pile.scan("b.jpg", [page], dpi=200, skew=2))
    assert (doubts(results), scores(results)) == ([], {"s001": 2})
    assert doubts(pile.grade(pile.scan("c.jpg", [other]))) == [("page-twice", "s001", None)]
    assert scores(pile.decide("use b.jpg")) == {"s001": 2}


def test_a_rescan_replaces_a_page_whose_boxes_were_hidden(tmp_path):
    pile = Pile(tmp_path, ONE_PAGE, students=1)
    page = pile.pages(0)[0]
    folded = page.copy()
    folded[200:-200, 1700:] = 255
    assert len(doubts(pile.grade(pile.scan("scan.jpg", [folded])))) == 2
    results = pile.grade(pile.scan("scan.jpg", [page]))
    assert (doubts(results), scores(results)) == ([], {"s001": 2})


def test_a_decision_outlives_a_rescan_of_the_same_writing(tmp_path):
    pile = Pile(tmp_path, ONE_PAGE, students=1)
    right = pile.right(0)
    page = pile.pages(0, right | {"1b": slip(right["1b"])})[0]
    pile.grade(pile.scan("a.jpg", [page]))
    pile.decide(f"read s001 1b {right['1b']}")
    assert scores(pile.grade(pile.scan("b.jpg", [page], dpi=300))) == {"s001": 2}


def test_a_spare_sheet_that_nobody_wrote_on_leaves_its_student_missing(tmp_path):
    pile = Pile(tmp_path, ONE_PAGE, layout={"answer_grid": True})
    results = pile.grade(pile.scan("scan.pdf", [pile.pages(0)[0], pile.pages(1, {})[0]]))
    assert (doubts(results), [each.id for each in results.missing]) == ([], ["s002"])


def test_another_exams_page_is_marked_for_nobody_even_with_the_same_seed(tmp_path):
    ours, theirs = Pile(tmp_path / "a", ONE_PAGE), Pile(tmp_path / "b", ["many-normal"])
    results = ours.grade(theirs.scan("scan.jpg", theirs.pages(0)[:1]))
    assert (doubts(results), results.scripts) == ([("other-exam", None, None)], ())


def test_a_page_with_no_code_can_be_placed_and_typed(tmp_path):
    pile = Pile(tmp_path, ONE_PAGE)
    scan = pile.scan("old.pdf", [pile.pages(0)[0], without_codes(pile.pages(1)[0])])
    assert doubts(pile.grade(scan)) == [("unplaced", None, None)]
    results = pile.decide("place old.pdf:2 s002")
    assert doubts(results) == [("pending", "s002", "1a"), ("pending", "s002", "1b")]
    results = pile.decide(f"read s002 1a {pile.right(1)['1a']}", "read s002 1b -")
    assert (doubts(results), scores(results)) == ([], {"s001": 2, "s002": 1})


def test_a_page_that_shows_from_beneath_another_is_not_given_its_answers(tmp_path):
    pile = Pile(tmp_path, ONE_PAGE)
    under, top = pile.pages(0, {})[0], without_codes(pile.pages(1)[0])
    under[180:] = top[:-180]
    assert doubts(pile.grade(pile.scan("photo.jpg", [under]))) == [("unplaced", None, None)]


def test_placing_one_page_of_a_lettered_version_places_those_with_it(tmp_path):
    pile = Pile(tmp_path, versions=2)
    pages = [pile.pages(0, pile.right(0) | {"id": each})[:2] for each in ("20481", "20482")]
    results = pile.grade(pile.scan("IMG.pdf", [*pages[0], *pages[1]]))
    assert results.scripts == ()
    assert [d.options[0].line for d in results.review[:1]] == ["place IMG.pdf:1 20481"]
    results = pile.decide("place IMG.pdf:1 20481")
    assert [(s.student.id, len(s.pages)) for s in results.scripts] == [("20481", 2)]
    assert [d.place for d in results.review if d.kind == "unplaced"] == ["3", "4"]


def test_a_written_id_is_trusted_only_if_it_is_unlike_the_rosters_others(tmp_path):
    # Bo's ID is two edits from Ann's, and Di's is three from Cy's.
    (tmp_path / "class.csv").write_text("id,name\n20481,Ann\n20432,Bo\n53690,Cy\n53128,Di\n")
    pile = Pile(tmp_path, ONE_PAGE, versions=1, roster=tmp_path / "class.csv")
    pages = [pile.pages(0, pile.right(0) | {"id": each})[0] for each in ("20481", "53690")]
    results = pile.grade(pile.scan("scan.pdf", pages))
    assert (doubts(results), scores(results)) == ([("unplaced", None, None)], {"53690": 2})


def test_in_a_download_one_students_page_does_not_change_anothers_mark(tmp_path):
    (tmp_path / "class.csv").write_text("id,name\na1,Ann Lee\nb2,Bob Ray\n")
    pile = Pile(tmp_path, ONE_PAGE, roster=tmp_path / "class.csv")
    own = pile.scan("own.jpg", pile.pages(0)[:1])
    forged = pile.scan("forged.jpg", pile.pages(0, {"1a": "0.5"})[:1])
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        archive.write(own, "Ann Lee_1_assignsubmission_file/page.jpg")
        archive.write(forged, "Bob Ray_2_assignsubmission_file/page.jpg")
    results = pile.grade(tmp_path / "download.zip")
    assert scores(results) == {"a1": 2}
    assert ("sender", "b2", None) in doubts(results)


def test_damaged_locked_and_oversized_files_are_named_and_the_rest_are_read(tmp_path):
    pile = Pile(tmp_path, ONE_PAGE, students=1)
    from PIL import Image

    good = pile.scan("in/good.pdf", pile.pages(0)[:1])
    locked = PdfWriter(clone_from=good)
    locked.encrypt("secret", algorithm="RC4-128")
    locked.write(tmp_path / "in/locked.pdf")
    cut = pile.scan("in/cut.jpg", pile.pages(0)[:1])
    cut.write_bytes(cut.read_bytes()[:9000])
    (tmp_path / "in/empty.png").write_bytes(b"")
    Image.new("1", (12_000, 11_000)).save(tmp_path / "in/huge.png")
    results = pile.grade(tmp_path / "in")
    said = {each.file.removeprefix("in/"): each.evidence.split()[2] for each in results.review}
    causes = {"cut.jpg": "damaged,", "empty.png": "damaged,", "locked.pdf": "locked"}
    assert said == causes | {"huge.png": "too"}
    assert scores(results) == {"s001": 2}


def test_an_interrupted_run_goes_on_where_it_stopped(tmp_path):
    from contextlib import contextmanager

    pile, totals = Pile(tmp_path, ONE_PAGE), []
    scan = pile.scan("scan.pdf", [pile.pages(0)[0], pile.pages(1)[0]])

    @contextmanager
    def stopping(_label, total):
        totals.append(total)
        yield lambda _count: None if totals[1:] else sys.exit()

    with pytest.raises(SystemExit):
        riskdrill.grade(pile.exam, scan, progress=stopping)
    assert scores(riskdrill.grade(pile.exam, scan, progress=stopping)) == {"s001": 2, "s002": 2}
    assert totals == [2, 1]


@pytest.mark.parametrize("module", ["grader.scans.piles", "onnxruntime"])
def test_without_the_extra_one_line_says_what_to_install(tmp_path, monkeypatch, module):
    pile = Pile(tmp_path, ONE_PAGE, students=1)
    scan = pile.scan("scan.jpg", pile.pages(0)[:1])
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(UserError, match=r'^[^\n]*pip install "\.\[scan\]"[^\n]*$'):
        pile.grade(scan)


WATCHED = """
import os, sys, riskdrill

def watch(event, args):
    if event == "import" and args[0] == "onnxruntime":
        print("telemetry off:", os.environ.get("ORT_DISABLE_TELEMETRY"))
    if event.startswith("socket.") or (event == "import" and args[0] == "rapidocr"):
        print(event)

sys.addaudithook(watch)
riskdrill.grade(*sys.argv[1:])
"""


def test_telemetry_is_off_before_onnxruntime_loads_and_python_opens_no_socket(tmp_path):
    pile = Pile(tmp_path, ONE_PAGE, students=1)
    command = [sys.executable, "-c", WATCHED, pile.exam, pile.scan("scan.jpg", pile.pages(0)[:1])]
    env = os.environ | {"ORT_DISABLE_TELEMETRY": "0", "PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
    assert set(done.stdout.splitlines()) == {"telemetry off: 1"}


def test_noting_another_exams_pages_leaves_the_files_other_doubts_open(tmp_path):
    ours, theirs = Pile(tmp_path / "a", ONE_PAGE), Pile(tmp_path / "b", ["many-normal"])
    pages = [theirs.pages(0)[0], theirs.pages(1)[0], without_codes(ours.pages(0)[0])]
    (noted,) = (
        d for d in ours.grade(ours.scan("scan.pdf", pages)).review if d.kind == "other-exam"
    )
    assert doubts(ours.decide(noted.options[0].line)) == [("unplaced", None, None)]


def test_a_typed_answer_of_a_later_run_replaces_a_scanned_one_even_after_a_rescan(tmp_path):
    pile = Pile(tmp_path, ONE_PAGE, students=1)
    right = pile.right(0)
    page = pile.pages(0, right | {"1b": slip(right["1b"])})[0]
    pile.grade(pile.scan("a.jpg", [page]))
    (tmp_path / "typed.csv").write_text(f"student,1a,1b\ns001,,{right['1b']}\n")
    assert scores(pile.grade(tmp_path / "typed.csv")) == {"s001": 2}
    assert scores(pile.grade(pile.scan("b.jpg", [page], dpi=300))) == {"s001": 2}


def test_pages_of_an_own_template_with_no_markers_go_to_a_person(tmp_path):
    (tmp_path / "own/pdf").mkdir(parents=True)
    shutil.copy(
        ROOT / "tests/templates/paper/data/version-1/pdf/worksheet.typ", tmp_path / "own/pdf"
    )
    pile = Pile(tmp_path, ONE_PAGE, students=1, templates=tmp_path / "own")
    (page, *_) = pile.pages(0)
    page[800:1000:40, 1600:1800] = page[801:1000:40, 1600:1800] = page[802:1000:40, 1600:1800] = 0
    results = pile.grade(pile.scan("scan.jpg", [page]))
    assert doubts(results) == [("pending", "s001", "1a"), ("pending", "s001", "1b")]


def test_a_right_answer_with_another_written_under_it_goes_to_a_person(tmp_path):
    pile = Pile(tmp_path, ONE_PAGE, students=1)
    page = np.minimum(pile.pages(0)[0], pile.pages(0, {"1b": "12.345"}, shift=(0, 11))[0])
    results = pile.grade(pile.scan("scan.png", [page]))
    assert (doubts(results), scores(results)) == ([("pending", "s001", "1b")], {})
    assert "outside the box" in results.review[0].reason


def test_crosses_go_to_a_person_where_several_choices_may_be_ticked(tmp_path):
    pile = Pile(tmp_path, ["correlation"], students=1)
    part = next(p for p in pile.key.sheets[0].parts() if p.kind == "choice" and p.several)
    results = pile.grade(pile.scan("scan.pdf", pile.pages(0, {part.label: part.answer})))
    assert ("pending", "s001", part.label) in doubts(results)
    assert any("not this one" in each.reason for each in results.review)


def test_interleaved_pages_of_one_version_go_to_their_own_students(tmp_path):
    pile = Pile(tmp_path, versions=1)
    ann = pile.pages(0, pile.right(0) | {"id": "20481"})
    bob = pile.pages(0, pile.right(0) | {"id": "20482", "3b": ""})
    pile.grade(pile.scan("a.pdf", [ann[0], bob[0], ann[1], bob[1]]))
    results = pile.decide("place a.pdf:1 20481", "place a.pdf:2 20482")
    assert scores(results) == {"20481": 12, "20482": 11}


def test_zipped_scans_are_unpacked_a_few_at_a_time_and_have_a_limit(tmp_path, monkeypatch):
    pile, unpacked = Pile(tmp_path, ONE_PAGE, students=1), []
    from PIL import Image

    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        for number in range(4):
            Image.new("L", (300, 300 + number), 255).save(tmp_path / "blank.png")
            content = (tmp_path / "blank.png").read_bytes()
            archive.writestr(f"{number}.png", content.ljust(10_000, b"\0"))

    def count(_pages):
        unpacked.append(len(list(pile.exam.glob("instructor/scanned-pages/.unzipped/*"))))

    monkeypatch.setattr(limits, "SCANNED_PAGES", 3)
    with pytest.raises(UserError, match="limit of 3 new pages"):
        pile.grade(tmp_path / "in.zip")
    monkeypatch.setattr(limits, "SCANNED_PAGES", 4)
    monkeypatch.setattr(limits, "ZIPPED_SCAN_BYTES", 25_000)
    riskdrill.grade(pile.exam, tmp_path / "in.zip", progress=lambda *_: nullcontext(count))
    assert unpacked == [2, 2, 2, 2]
    monkeypatch.setattr(limits, "ZIPPED_SCANS_BYTES", 39_000)
    with pytest.raises(UserError, match=r"in\.zip: It is too large"):
        pile.grade(tmp_path / "in.zip")


def test_a_damaged_tiff_is_named_and_puts_nothing_on_standard_error(tmp_path, capfd):
    pile, file = Pile(tmp_path, ONE_PAGE, students=1), tmp_path / "scan.tiff"
    from PIL import Image

    Image.fromarray(pile.rng.integers(0, 255, (300, 300), np.uint8)).save(
        file, compression="tiff_lzw"
    )
    content = file.read_bytes()
    file.write_bytes(content[:5000] + b"\xff" * 4000 + content[9000:])
    assert "damaged" in pile.grade(file).review[0].evidence
    assert sys.platform == "win32" or capfd.readouterr().err == ""
