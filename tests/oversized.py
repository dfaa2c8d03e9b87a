"""Inputs that pass a limit only at their very end, for the benchmark to time their refusal."""

from random import Random

from tests.grader.classroom import table, workbook, zipped

_rng = Random(1)


def _labels(count):
    return [f"{1 + n // 3}{'abc'[n % 3]}" for n in range(count)]


def _numbers(count):
    return [round(100 * _rng.random(), 3) for _ in range(count)]


def _wide(parts, students=50_001):
    return [["student", *_labels(parts)], *([f"s{n}", *_numbers(parts)] for n in range(students))]


def _long(parts):
    rows = ([f"s{n}", label, *_numbers(1)] for n in range(50_001) for label in _labels(parts))
    return [["student", "part", "answer"], *rows]


def _page(rows):
    cells = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    return ("<table>" + "".join(f"<tr>{row}</tr>\n" for row in cells)).encode()


def _files(count=50_001):
    return {f"s{n}/answers.txt": f"student: s{n}\n1a: 5\n1b: 6\n".encode() for n in range(count)}


def _several(count, suffix, make):
    return {f"{n}.{suffix}": make() for n in range(count)}


def _roster(numbers, columns):
    rows = ([f"s{n}", "Ann Lee", *_numbers(columns)] for n in numbers)
    return [["ID", "Name", *(f"Week {n}" for n in range(columns))], *rows]


# Each gives the files of a folder. The workbooks are near the limit of 50 MB once unpacked.
ANSWERS = {
    "A CSV with a row for each answer": lambda: {"a.csv": table(_long(9))},
    "A workbook with a row for each student": lambda: {"a.xlsx": workbook(_wide(24))},
    "A workbook with a row for each answer": lambda: {"a.xlsx": workbook(_long(7))},
    "An HTML table": lambda: {"a.html": _page(_wide(17))},
    "A zip": lambda: {"a.zip": zipped(_files())},
    "A folder with a subfolder for each student": _files,
    "Two zips": lambda: _several(2, "zip", lambda: zipped(_files(25_001))),
    "Two workbooks": lambda: _several(2, "xlsx", lambda: workbook(_wide(24, 25_001))),
    "A CSV for each of 1,667 sections": lambda: _several(
        1_667, "csv", lambda: table(_wide(16, 30))
    ),
    "25,001 CSVs of two students": lambda: _several(25_001, "csv", lambda: table(_wide(9, 2))),
}
ROSTERS = {
    "A roster in a wide workbook": lambda: {"a.xlsx": workbook(_roster(range(20_001), 55))},
    "A roster over ten worksheets": lambda: {
        "a.xlsx": workbook(*(_roster(range(n, 20_001, 10), 55) for n in range(10)))
    },
}


def files_of(title):
    return (ANSWERS | ROSTERS)[title]()
