import datetime
import io
import zipfile

import pytest

from grader.files.limits import TooLarge
from grader.files.tables import csv_bytes, read_tables
from problems.errors import UserError
from tests.grader.classroom import DATA, workbook, zipped


def cells(content):
    return [list(row.cells) for table in read_tables(content) for row in table.rows]


def formula(text, value):
    return lambda book, sheet, y, x: sheet.write_formula(y, x, text, None, value)


def formatted(value, pattern):
    return lambda book, sheet, y, x: sheet.write(
        y, x, value, book.add_format({"num_format": pattern})
    )


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (1000, "1000"),
        (0.1 + 0.2, "0.3"),
        (7.4e-6, "0.0000074"),
        (formatted(0.7602, "0%"), "0.7602"),
        (formatted(7 / 27, "# ?/??"), "0.259259259259259"),
        (formatted(datetime.date(2026, 7, 27), "d-mmm"), "2026-07-27"),
        (formula("=A1/4", 0.25), "0.25"),
        (formula("=100-10/sqrt(pi)", "#NAME?"), "=100-10/sqrt(pi)"),
        (formula("=1/3", 0), "=1/3"),
        (formula("=_xlfn.NORM.S.DIST(1,TRUE)", ""), "=NORM.S.DIST(1,TRUE)"),
    ],
)
def test_a_cell_is_read_as_it_was_meant(cell, text):
    assert cells(workbook([[], ["", "x", cell]])) == [["", "x", text]]


@pytest.mark.parametrize(
    ("suffix", "failed"),
    [("xlsx", "=100-10/SQRT(pi)"), ("ods", "=100-10/SQRT(pi)"), ("xls", "#NAME?")],
)
def test_libreoffices_workbooks_are_read_alike(suffix, failed):
    assert cells((DATA / "libreoffice" / f"cells.{suffix}").read_bytes()) == [
        ["student", "1a", "1b", "1c"],
        ["251", "94.358", "94.358", "0.76"],
        ["Zoë", "2026-07-27", "0.25", failed],
    ]


def rewritten(content, change):
    with zipfile.ZipFile(io.BytesIO(content)) as source:
        return zipped({name: change(source.read(name)) for name in source.namelist()})


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("id;1a;1b\n7;94,3;5,6\n8;1,5;2,5", ["8", "1,5", "2,5"]),
        ("s1;Lee, Ann\ns2;Wu, Bo", ["s2", "Wu, Bo"]),
        ("1a;94,3", ["1a", "94,3"]),
        ("id,1a,1b\n7,1.5,A;C\n8,2.5,A;B;C", ["8", "2.5", "A;B;C"]),
        ("id, 1a, 1b\n7, 1, 2\n8, 3, A;C", ["8", "3", "A;C"]),
        ("Stats; quiz 1\nid,1a,1b\ns1,4\ns2,5,6", ["s2", "5", "6"]),
        ("Quiz 1, spring\nMay 3, 2026\nid\t1a\t1b\n7\tmin(a,b)\t2,5", ["7", "min(a,b)", "2,5"]),
        ('id,why\ns1,"a;b;c\nd;e;f"', ["s1", "a;b;c\nd;e;f"]),
    ],
)
def test_the_separator_is_told_from_the_punctuation_in_cells_and_titles(text, last):
    assert cells(text.encode())[-1] == last


def test_a_quotation_mark_never_closed_does_not_swallow_the_next_rows():
    content = b'id,1a\ns1,"94\ns2,"1,5"\ns3,"two\nlines"\ns4,7\n'
    rows = read_tables(content)[0].rows
    assert [(row.number, *row.cells) for row in rows[1:]] == [
        (2, "s1", '"94'),
        (3, "s2", "1,5"),
        (4, "s3", "two\nlines"),
        (6, "s4", "7"),
    ]


def test_text_that_a_spreadsheet_would_run_is_kept_as_text_and_comes_back():
    row = ["=1+1", "+A1", "-A1", "@SUM(1)", "Zoë"]
    assert csv_bytes([row]).decode("utf-8-sig") == "'=1+1,'+A1,'-A1,'@SUM(1),Zoë\r\n"
    assert cells(csv_bytes([row])) == [row]


def far(y, x):
    return workbook([["a", lambda book, sheet, *_: sheet.write(y, x, "b")]])


def repeated_ods(rows, columns):
    source = (DATA / "libreoffice" / "cells.ods").read_bytes()
    block = (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell '
        f'table:number-columns-repeated="{columns}" office:value-type="float" office:value="1">'
        "</table:table-cell></table:table-row><table:table-row "
    )
    return rewritten(source, lambda xml: xml.replace(b"<table:table-row ", block.encode(), 1))


def inflated():
    out = io.BytesIO(workbook([["a"]]))
    with zipfile.ZipFile(out, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/padding.xml", bytes(51_000_000))
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: far(1_048_575, 2), "500,000 rows"),
        (lambda: far(2, 16_383), "16,000 columns"),
        (lambda: far(90_000, 1_000), "3,000,000 cells"),
        (lambda: repeated_ods(90_000, 1_000), "3,000,000 cells"),
        (lambda: workbook([["x" * 30_000] * 50] * 50), "50 MB"),
        (inflated, "50 MB"),
        (lambda: (DATA / "libreoffice" / "cells.xls").read_bytes() + bytes(10**7), "10 MB"),
        (lambda: b"a,b\n" * 500_001, "500,000 rows"),
        (lambda: b"a," * 16_001, "16,000 columns"),
        (lambda: b'"' + b"a," * 16_001, "16,000 columns"),
    ],
)
def test_a_table_beyond_a_limit_is_refused(make, limit):
    with pytest.raises(TooLarge, match=limit):
        read_tables(make())


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_a_workbook_cut_short_is_called_damaged(suffix):
    content = (DATA / "libreoffice" / f"cells.{suffix}").read_bytes()
    with pytest.raises(UserError, match="damaged"):
        read_tables(content[: len(content) // 2])


def test_a_failed_formula_stays_in_its_own_row_below_repeated_rows():
    *above, last = cells(repeated_ods(3, 2))
    assert (len(above), last) == (5, ["Zoë", "2026-07-27", "0.25", "=100-10/SQRT(pi)"])
