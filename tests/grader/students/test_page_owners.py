"""Whose the scanned pages of lettered versions are, on records of pages."""

import msgspec
import pytest

import riskdrill
from grader.scans.records import Flag
from tests.grader.classroom import zipped
from tests.grader.scans.page_records import ScanRoom, box, uncoded


@pytest.fixture
def versions(tmp_path, monkeypatch):
    """Two lettered versions, with no roster."""
    return ScanRoom(tmp_path, monkeypatch, 2, versions=True)


@pytest.fixture
def with_roster(versions):
    """Bo's ID is two edits from Ann's, and Di's is three from Cy's."""
    roster = versions.put("class.csv", "id,name\n20481,Ann Lee\n20432,Bo\n53690,Cy\n53128,Di\n")
    versions.folder = versions.place / "with-roster"
    options = {"problems": ["two-equal-normal", "two-discrete"], "seed": 1, "formats": ()}
    versions.key = riskdrill.generate(versions.folder, roster=roster, versions=2, **options).key
    return versions


def page(room, number, written, *flags, sheet=0, **fields):
    return room.page(number, box("id", written, *flags, **fields), sheet=sheet)


def unplaced(results):
    return [doubt.place for doubt in results.review if doubt.kind == "unplaced"]


@pytest.mark.parametrize(
    ("written", "is_placed"),
    [
        (box("id", "53690", confidence=0.8), True),
        (box("id", "53690", confidence=0.79), False),
        (box("id", "53690", Flag.CROSSED_OUT), False),
        (box("id", "00053690"), False),
        (box("id", "20481"), False),
    ],
)
def test_an_id_is_trusted_alone_only_if_it_is_clear_and_unlike_the_rosters_others(
    with_roster, written, is_placed
):
    results = with_roster.scan("a.pdf", with_roster.page(1, written))
    assert [script.student.id for script in results.scripts] == ["53690"] * is_placed


def test_with_no_roster_a_files_name_does_not_place_its_page(versions):
    assert versions.scan("20481.pdf", page(versions, 1, "20481")).scripts == ()


@pytest.mark.parametrize(("other", "left"), [("20432", ["2", "4"]), ("20536", ["2"])])
def test_a_page_out_of_order_joins_a_placed_one_only_if_no_id_in_the_pile_is_alike(
    versions, other, left
):
    ann, tables = [page(versions, n, "20481") for n in (1, 2)], versions.page(3)
    versions.scan("a.pdf", ann[0], page(versions, 1, other), tables, ann[1])
    assert unplaced(versions.decide("place a.pdf:1 20481")) == left


def test_pages_of_two_files_are_not_in_order(versions):
    other = page(versions, 1, "20432")
    versions.scan("a.pdf", page(versions, 1, "20481"), versions.page(3))
    versions.scan("b.pdf", other, page(versions, 2, "20481"))
    assert unplaced(versions.decide("place a.pdf:1 20481")) == ["1", "2"]


@pytest.mark.parametrize("second", [{"written": ""}, {"written": "20481", "sheet": 1}])
def test_the_next_page_does_not_join_with_no_id_or_from_another_version(versions, second):
    first = page(versions, 1, second["written"])
    versions.scan("a.pdf", first, page(versions, 2, **second))
    assert unplaced(versions.decide("place a.pdf:1 20481")) == ["2"]


def test_an_id_that_was_read_on_two_students_pages_places_no_more(versions):
    versions.scan("a.pdf", *(page(versions, number, "20481") for number in (1, 2, 1)))
    assert unplaced(versions.decide("place a.pdf:1 20481", "place a.pdf:3 20487")) == ["2"]


def test_only_pages_that_may_have_answers_are_asked_about(versions):
    unused = versions.page(1, box("1a"), box("1b"), written_on=False)
    results = versions.scan("a.pdf", unused, versions.page(3), uncoded(), versions.page(2))
    assert unplaced(results) == ["3", "4"]


def test_a_student_is_held_while_a_page_that_they_sent_has_no_version(with_roster):
    pages = [with_roster.page(1), with_roster.page(2), uncoded()]
    download = {"Ann Lee_1_assignsubmission_file/a.pdf": msgspec.json.encode(pages)}
    results = with_roster.grade({"download.zip": zipped(download)})
    assert [(doubt.kind, doubt.holds) for doubt in results.review] == [("unplaced", ("20481",))]
