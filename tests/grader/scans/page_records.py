"""Grading records of scanned pages with no pictures, for the rules that come after reading."""

from itertools import count

import msgspec

from grader.scans.intake import scan_source
from grader.scans.records import BoxReading, PageStatus, ScannedPage
from tests.grader.classroom import ANN, BO, ZOE, Room, right

PAGE_OF = {"1a": 1, "1b": 1, "2a": 2, "2b": 2, "2c": 2, "2d": 2, "2e": 2}  # page 3 has tables
_IDS = count()


def ink(*columns, rows=8):
    """A bitmap 64 bits wide, with an upright stroke in each of the columns."""
    return bytes([8]) + sum(1 << column for column in columns).to_bytes(8) * rows


def box(label, text="", *flags, **fields):
    return BoxReading(label, text, flags=flags, **{"ink": ink(10, 20) if text else b"", **fields})


def uncoded():
    return ScannedPage(f"{next(_IDS):012}", PageStatus.NO_CODE)


class ScanRoom(Room):
    """A `Room` whose scans are files of records, which stand in for the reading of pictures."""

    def __init__(self, place, monkeypatch, students=(ANN, ZOE, BO), **exam):
        super().__init__(place, students, **exam)

        def read_scans(documents, *_):
            return {
                path: scan_source(each.name, [[page] for page in _decoded(each.read())])
                for path, each in documents.items()
                if each.name.endswith(".pdf")
            }

        monkeypatch.setattr("riskdrill.grading.read_scans", read_scans)

    def page(self, number, *boxes, sheet=0, **fields):
        """A page that has the right answers, apart from `boxes`."""
        sheet = self.key.sheets[sheet]
        parts = (part for part in sheet.parts() if PAGE_OF[part.label] == number)
        readings = {part.label: box(part.label, right(part)) for part in parts}
        readings |= {each.label: each for each in boxes}
        usual = {"status": PageStatus.READ, "layout": "L", "written_on": True, "parts": PAGE_OF}
        fields = usual | {"sheet": sheet.code, "number": number} | fields
        return ScannedPage(f"{next(_IDS):012}", boxes=tuple(readings.values()), **fields)

    def scan(self, name, *pages):
        return self.grade({name: msgspec.json.encode(pages)})


def _decoded(content):
    return msgspec.json.decode(content, type=list[ScannedPage])
