"""A student's CSV files reach them in every format that can carry one."""

import base64
import csv
import json
import re
import statistics
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

import riskdrill
from problems.errors import UserError
from problems.sheet import DataFile
from templates.data_files import packaged_path
from tests.problems.written import source
from tests.support import run
from tests.templates.homework.moodle import delivered

PROBLEM = source(
    """[sample]\nxs = "round(rnorm(30, 50, 9), 1)"\n[data.first]\nx = "xs"\n[data.second]\ny = "-xs"
    [parts.m]\nask = "Find the mean of x."\nanswer = "mean(xs)" """,
    "Use `<< first | file >>` and `<< second | file >>`.",
)


def generate(folder, roster):
    (folder / "lab.md").write_text(PROBLEM, "utf-8")
    (folder / "class.csv").write_text(roster, "utf-8")
    options = {"problems": folder / "lab.md", "roster": folder / "class.csv", "formats": "html"}
    return riskdrill.generate(folder / "exam", **options).key


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    key = generate(folder, "id,name,email\ns1,Ann,a@example.org\ns2,Bo,b@example.org\n")
    files = {f.name: f.text.encode() for sheet in key.sheets for f in sheet.problems[0].files}
    assert len(files) == 4
    return folder / "exam", key, files


def exported(exam, form):
    return riskdrill.export(exam[0], to=form)[form].paths[0]


def test_the_file_beside_a_worksheet_gives_its_key(exam):
    folder, key, _ = exam
    for sheet in key.sheets:
        (path,) = (folder / f"students/{sheet.file}-data").glob("first-*.csv")
        assert path.name in (folder / f"students/{sheet.file}.html").read_text("utf-8")
        xs = [float(row["x"]) for row in csv.DictReader(path.read_text("utf-8").splitlines())]
        assert sheet.problems[0].parts[0].answer == pytest.approx(statistics.mean(xs))


def test_the_answer_page_holds_the_files(exam):
    pages = "".join(path.read_text("utf-8") for path in (exam[0] / "students").glob("*.html"))
    links = re.findall(r'download="([^"]+\.csv)" href="data:text/csv;base64,([^"]+)"', pages)
    assert {name: base64.b64decode(text) for name, text in links} == exam[2]


def test_the_mail_merge_lists_both_files(exam):
    table = (exam[0] / "instructor/mail-merge.csv").read_text("utf-8-sig").splitlines()
    row = next(csv.DictReader(table))
    assert [row[each][:22] for each in ("csv file", "csv file 2")] == [
        *("students/s1-data/first", "students/s1-data/secon")
    ]


def test_moodles_zip_of_sheets_holds_each_students_files_and_no_classmates(tmp_path):
    rows = "Participant 7,Ann,a@example.org\nParticipant 8,Bo,b@example.org\n"
    key = generate(tmp_path, f"Identifier,Full name,Email address\n{rows}")
    got = delivered(tmp_path / "exam/instructor/moodle-sheets.zip")
    for number, sheet in zip((7, 8), key.sheets, strict=True):
        own = {file.name: file.text.encode() for file in sheet.problems[0].files}
        assert {name: data for name, data in got[number].items() if ".csv" in name} == own


def test_moodle_xml_attaches_what_it_links(exam):
    found = {}
    for text in ElementTree.parse(exported(exam, "moodle")).iter("questiontext"):
        files = {each.get("name"): base64.b64decode(each.text) for each in text.iter("file")}
        assert re.findall(r'href="@@PLUGINFILE@@/([^"]+)"', text.findtext("text")) == list(files)
        found |= files
    assert found == exam[2]


def test_a_moodle_backup_holds_the_files(exam):
    archive = ZipFile(exported(exam, "moodle-backup"))
    listed = ElementTree.fromstring(archive.read("files.xml"))
    digests = {each.findtext("filename"): each.findtext("contenthash") for each in listed}
    assert {name: archive.read(f"files/{d[:2]}/{d}") for name, d in digests.items()} == exam[2]


@pytest.mark.parametrize("form", ["canvas", "qti21", "qti30"])
def test_a_package_holds_and_declares_what_it_links(exam, form):
    archive = ZipFile(exported(exam, form))
    manifest = archive.read("imsmanifest.xml").decode()
    items = [name for name in archive.namelist() if re.fullmatch(r"(?!imsm).*\.xml", name)]
    links = set(re.findall(r"data/\w+/[\w-]+\.csv", unquote(str([*map(archive.read, items)]))))
    assert {link.rpartition("/")[2]: archive.read(link) for link in links} == exam[2]
    assert all(f'<file href="{link}"/>' in manifest for link in links)


@pytest.mark.parametrize("form", ["gift", "blackboard"])
def test_a_format_that_cannot_carry_a_file_says_so(exam, form):
    with pytest.raises(UserError, match="'lab' gives each student a data file, which this format"):
        exported(exam, form)


def test_data_that_come_back_with_the_answers_raise_no_doubt(exam, tmp_path):
    folder, key, files = exam
    with ZipFile(tmp_path / "work.zip", "w") as archive:
        archive.writestr("answers.txt", f"Sheet: {key.sheets[0].code}\n1a: 50\n")
        for name, content in files.items():
            archive.writestr(name, content)
    graded = json.loads(run("grade", folder, tmp_path / "work.zip", "--json").stdout)
    assert (len(graded["students"]), graded["review"]) == (1, [])


def test_two_files_that_share_a_name_stay_apart_in_a_package():
    """A name's checksum has six digits, so two of a large class's files can have the same one."""
    first, second = (DataFile("lab-3fa01c.csv", text) for text in ("x\n1\n", "x\n2\n"))
    assert packaged_path(first) != packaged_path(second)
