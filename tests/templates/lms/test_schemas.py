import re
from functools import cache
from urllib.parse import unquote

import pytest
from lxml import etree

from problems.catalogue import NAMES
from tests.support import SHARED, require
from tests.templates.lms import trials

SCHEMAS = SHARED / "lms/schemas"
BY_NAMESPACE = {
    "http://www.imsglobal.org/xsd/ims_qtiasiv1p2": "qti12/ims_qtiasiv1p2.xsd",
    "http://www.imsglobal.org/xsd/imscp_v1p1": "cp/imscp_v1p1.xsd",
    "http://www.imsglobal.org/xsd/imsqti_v2p1": "web/www.imsglobal.org/xsd/imsqti_v2p1.xsd",
}


class Offline(etree.Resolver):
    def resolve(self, url, _public_id, context):
        name = url.rpartition("/")[2]
        if name in ("xml.xsd", "ims_xml.xsd"):
            path = SCHEMAS / "web/www.imsglobal.org/xsd/w3/2001/xml.xsd"
        elif name == "xlink.xsd":
            path = SCHEMAS / name
        elif url.startswith("http"):
            path = SCHEMAS / "web" / url.partition("://")[2]
        else:
            return None
        return self.resolve_filename(str(path), context)


@cache
def schema(namespace):
    require(SCHEMAS.is_dir(), "needs the QTI schemas")
    parser = etree.XMLParser(no_network=True)
    parser.resolvers.add(Offline())
    return etree.XMLSchema(etree.parse(str(SCHEMAS / BY_NAMESPACE[namespace]), parser))


def assert_valid(files):
    # Canvas's settings are in a namespace of its own.
    for name in (each for each in files if each.endswith(".xml") and "_meta" not in each):
        root = etree.fromstring(files[name])
        schema(root.nsmap[None]).assertValid(root)


@pytest.mark.parametrize("name", ["canvas", "qti21"])
def test_the_package_validates(trial, name):
    assert_valid(trial.files(name))


def test_every_built_in_problem_validates(tmp_path):
    trial = trials.Trial(tmp_path, 1, problems=NAMES)
    for name in ("canvas", "qti21"):
        assert_valid(trial.files(name))


@pytest.mark.parametrize("name", ["canvas", "qti21", "qti30"])
def test_the_manifest_lists_every_file_and_every_image_is_there(plain, name):
    files = plain.files(name)
    manifest = etree.fromstring(files.pop("imsmanifest.xml"))
    assert {each.get("href") for each in manifest.iter("{*}file")} == set(files)
    resources = {each.get("identifier") for each in manifest.iter("{*}resource")}
    assert {each.get("identifierref") for each in manifest.iter("{*}dependency")} <= resources
    roots = [etree.fromstring(content) for path, content in files.items() if path.endswith(".xml")]
    sources = [image.get("src") for root in roots for image in root.iter("{*}img")]
    sources += [s for root in roots for s in re.findall('src="([^"]+)', "".join(root.itertext()))]
    images = {unquote(source).removeprefix("$IMS-CC-FILEBASE$/") for source in sources}
    assert images == {path for path, content in files.items() if content.startswith(b"\x89PNG")}
    assert trials.EXAM_TITLE in [each.get("title") for root in roots for each in root.iter()]


@pytest.mark.parametrize("name", ["qti21", "qti30"])
def test_a_qti_test_draws_one_item_from_each_problems_variants(altered, name):
    test = etree.fromstring(altered.files(name)["test.xml"])
    sections = [each.getparent() for each in test.xpath("//*[@select='1']")]
    assert [section.xpath("*/@href") for section in sections] == [
        [f"{sheet}-{v.number}.xml" for sheet, v in altered.variants() if v.slot == slot]
        for slot in range(3)
    ]


def test_qti_3_is_qti_2_respelt_with_its_text_untouched(plain):
    def words(element):
        name = etree.QName(element).localname.removeprefix("qti-").replace("-", "").lower()
        return name, list(element.attrib.values()), element.text, element.tail

    item = f"{plain.key.entries[0].code}-1.xml"
    older, newer = (etree.fromstring(plain.files(name)[item]) for name in ("qti21", "qti30"))
    names = {name for each in newer.iter() for name in (etree.QName(each).localname, *each.attrib)}
    assert {"qti-assessment-item", "qti-gte", "qti-content-body", "response-identifier"} <= names
    assert all(name.islower() for name in names)
    etree.strip_tags(newer, "{*}qti-content-body")
    assert list(map(words, newer.iter())) == list(map(words, older.iter()))
