"""Whose the scanned pages of lettered versions are, on records of pages."""

from dataclasses import replace

import pytest

from grader.scans.intake import scan_source
from grader.scans.records import Flag
from grader.students.matching import Match
from grader.students.page_owners import page_owner
from grader.students.register import Register
from problems.sheet import Student
from tests.grader.scans.page_records import ScanRoom, box, uncoded


@pytest.fixture
def versions(tmp_path, monkeypatch):
    """Two lettered versions, with no roster."""
    return ScanRoom(tmp_path, monkeypatch, 2, versions=True)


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
        (box("id", "053690"), False),
        (box("id", "20481"), False),
    ],
)
def test_an_id_is_trusted_alone_only_if_it_is_clear_and_unlike_the_rosters_others(
    versions, written, is_placed
):
    roster = tuple(map(Student, ("20481", "20432", "53690", "53128")))
    (submission,) = scan_source("a.pdf", [[versions.page(1, written)]]).submissions
    match = page_owner(submission, (), Register(replace(versions.key, roster=roster)))
    assert (isinstance(match, Match) and match.student.id) == (is_placed and "53690")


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
