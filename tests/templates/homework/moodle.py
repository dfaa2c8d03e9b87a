"""An assignment of five students, and uploads read as Moodle reads them."""

import re
from collections import defaultdict
from zipfile import ZipFile

import riskdrill
from tests.support import ROOT

WORKSHEET = ROOT / "tests/grader/data/moodle/4.4-grading-worksheet.csv"
_USERS = {5: "ann1", 3: "ann2", 4: "jose", 2: "bo", 1: "wei"}
EMAILS = {number: f"{user}@example.invalid" for number, user in _USERS.items()}


def homework(folder, roster=WORKSHEET, **options):
    problems = ["two-equal-normal"]
    return riskdrill.generate(
        folder, roster=roster, problems=problems, seed="1", formats="md", **options
    )


def renumbered(folder, offset):
    """The same class's worksheet from another assignment."""
    text = WORKSHEET.read_text(encoding="utf-8")
    text = re.sub(r"Participant (\d+)", lambda found: f"Participant {int(found[1]) + offset}", text)
    (path := folder / "other.csv").write_text(text, encoding="utf-8")
    return path


def delivered(path):
    """Each participant's files, by the rules of mod/assign/feedback/file/importziplib.php."""
    files = defaultdict(dict)
    with ZipFile(path) as archive:
        for name in archive.namelist():
            folder, file = name.split("/", 1)
            _, number, *plugin = folder.split("_")
            assert plugin == ["assignsubmission", "file"]
            assert file[0] not in ".~"
            files[int(number)][file] = archive.read(name)
    return files
