"""Each export read back as its LMS reads it, with binary arithmetic where the LMS uses that."""

import json
import re
from base64 import b64encode
from dataclasses import dataclass, field
from hashlib import sha1
from html import unescape
from string import ascii_uppercase

from lxml import etree


@dataclass
class Gap:
    """`rows` are (answer, share, feedback). An answer is a range, None for any, or a choice."""

    kind: str  # "number", "one", "several" or "letters"
    rows: list
    weight: float = 1

    def share(self, typed):
        if self.kind == "letters":
            return sum(share for answer, share, _ in self.rows if answer == typed)
        if self.kind == "number":
            fits = (s for a, s, _ in self.rows if a is None or a[0] <= float(typed) <= a[1])
            return next(fits, 0)
        return max(0, sum(self.rows[ascii_uppercase.index(letter)][1] for letter in typed))


@dataclass
class Read:
    pool: str
    text: str
    gaps: list
    solution: str = ""
    name: str = ""
    files: dict = field(default_factory=dict)
    points: float | None = None

    @property
    def code(self):
        return re.search(r"Variant (\w{6}-\d+[a-z]*)", self.text)[1]


def read(trial, name):
    readers = {
        "moodle-backup": _backup,
        "moodle": _moodle,
        "gift": _gift,
        "canvas": _canvas,
        "blackboard": _blackboard,
        "blackboard-text": _blackboard_text,
    }
    return {
        question.code: question
        for question in readers[name](trial.files(name.removesuffix("-text")))
    }


def _moodle_range(answer):
    if answer == "*":
        return None
    centre, margin = map(float, answer.split(":"))
    margin += 1e-14 * max(margin, abs(centre), 1e-14)
    return centre - margin, centre + margin


def _moodle(files):
    gap = re.compile(r"\{(\d*):(NM|MCV|MR):(.*?)(?<!\\)\}", re.DOTALL)
    for question in etree.fromstring(files["moodle.xml"]):
        if question.get("type") == "category":
            pool = question.findtext("category/text")
            continue
        text = question.findtext("questiontext/text")
        yield Read(
            pool,
            gap.sub("", text),
            [_cloze_gap(*found) for found in gap.findall(text)],
            question.findtext("generalfeedback/text"),
            question.findtext("name/text"),
            {(f.getparent().tag, f.get("name")): f.text for f in question.iter("file")},
        )


def _cloze_gap(weight, kind, alternatives):
    def decoded(text):
        return unescape(text).replace(r"\}", "}").replace(r"\#", "#")

    rows = []
    for alternative in alternatives.split("~"):
        pattern = r"(?:=|%(-?[\d.]+)%)(.+?)(?:(?<!\\)#(.*))?"
        percent, answer, feedback = re.fullmatch(pattern, alternative, re.DOTALL).groups()
        answer, feedback = decoded(answer), decoded(feedback or "")
        share = float(percent or 100) / 100
        rows.append((_moodle_range(answer) if kind == "NM" else answer, share, feedback))
    return Gap({"NM": "number", "MCV": "one", "MR": "several"}[kind], rows, int(weight))


def _backup(files):
    """The questions that the quiz's slots can draw, in the categories that Moodle restores."""
    bank, stored = (etree.fromstring(files[name]) for name in ("questions.xml", "files.xml"))
    restored = etree.fromstring(files["activities/quiz_1/inforef.xml"]).xpath("//id/text()")
    by_id = {question.get("id"): question for question in bank.iterfind(".//questions/question")}
    for slot in etree.fromstring(files["activities/quiz_1/quiz.xml"]).iter("question_instance"):
        number = str(json.loads(slot.findtext(".//filtercondition"))["questioncategoryid"])
        assert number in restored
        category = bank.find(f"question_category[@id='{number}']")
        assert set(category.xpath(".//questioncategoryid/text()")) == {number}
        for question in category.iterfind(".//questions/question[parent='0']"):
            children = filter(None, question.findtext(".//sequence", "").split(","))
            attached = stored.iterfind(f"file[itemid='{question.get('id')}']")
            yield Read(
                category.findtext("name"),
                question.findtext("questiontext"),
                [_backup_gap(by_id[child]) for child in children],
                question.findtext("generalfeedback"),
                question.findtext("name"),
                dict(_backup_file(each, files) for each in attached),
                float(slot.findtext("maxmark")),
            )


def _backup_file(file, files):
    digest = file.findtext("contenthash")
    content = files[f"files/{digest[:2]}/{digest}"]
    assert sha1(content).hexdigest() == digest
    return (file.findtext("filearea"), file.findtext("filename")), b64encode(content)


def _backup_gap(child):
    margins = {
        e.findtext("answer"): e.findtext("tolerance") for e in child.iter("numerical_record")
    }
    rows = []
    for answer in child.iterfind(".//answers/answer"):
        text = answer.findtext("answertext")
        if margins:
            text = _moodle_range(text if text == "*" else f"{text}:{margins[answer.get('id')]}")
        rows.append((text, float(answer.findtext("fraction")), answer.findtext("feedback")))
    kind = {None: "number", "1": "one", "0": "several"}[child.findtext(".//single")]
    return Gap(kind, rows, int(child.findtext("defaultmark")))


_GIFT_SHARES = (
    *(0, 5, 10, 11.11111, 12.5, 14.28571, 16.66667, 20, 25, 30, 33.33333),
    *(40, 50, 60, 66.66667, 70, 75, 80, 83.33333, 90, 100),
)
_PRIVATE = 0xF0000  # where escaped characters wait until the syntax has been read


def _gift(files):
    source = files["moodle-gift.txt"].decode()
    for block in filter(None, re.sub(r"(?m)^//.*\n", "", source).split("\n\n")):
        if block.startswith("$CATEGORY:"):
            pool = block.removeprefix("$CATEGORY: ").replace("\\\\", "\\")
            continue
        hidden = re.sub(r"\\([\\~=#{}:n])", lambda m: chr(_PRIVATE + ord(m[1])), block)
        pattern = r"::(.*?)::\[html\]([^{}]*)\{([^{}]*)####\[html\]([^{}]*)\}\s*"
        name, text, answers, solution = re.fullmatch(pattern, hidden, re.DOTALL).groups()
        gaps = [_gift_gap(answers)] if answers.strip() else []
        yield Read(pool, _shown(text), gaps, _shown(solution), _shown(name))


def _shown(text):
    return text.translate({_PRIVATE + ord(c): c.replace("n", "\n") for c in "\\~=#{}:n"}).strip()


def _gift_gap(answers):
    kind = "number" if answers[0] == "#" else "one" if "=" in answers else "several"
    assert kind == "number" or "~" in answers, "Moodle would make this a short-answer question"
    rows = []
    for alternative in re.split("[=~]", answers)[1:]:
        pattern = r"(?:%(-?[\d.]+)%)?([^#]*)(?:#\[html\](.*))?"
        percent, answer, feedback = re.fullmatch(pattern, alternative.strip()).groups()
        assert abs(float(percent or 100)) in _GIFT_SHARES
        answer = _moodle_range(answer) if kind == "number" else _shown(answer)
        rows.append((answer, float(percent or 100) / 100, _shown(feedback or "")))
    return Gap(kind, rows)


def _canvas(files):
    (quiz,) = (content for name, content in files.items() if re.fullmatch(r"(\w+)/\1.xml", name))
    for item in etree.fromstring(quiz).iterfind(".//{*}item"):
        said = {f.get("ident"): f.findtext(".//{*}mattext") for f in item.iter("{*}itemfeedback")}
        yield Read(
            item.getparent().get("title"),
            item.findtext("{*}presentation/{*}material/{*}mattext"),
            []
            if item.findtext(".//{*}fieldentry") == "essay_question"
            else [_canvas_gap(item, said)],
            said["general_fb"],
            item.get("title"),
            points=float(item.getparent().findtext(".//{*}points_per_item")),
        )


def _canvas_gap(item, said):
    kind, wrong = item.findtext(".//{*}fieldentry"), said.get("general_incorrect_fb", "")
    if kind == "numerical_question":  # every range earns everything, whatever its score
        ends = zip(item.iter("{*}vargte"), item.iter("{*}varlte"), strict=True)
        rows = [((float(low.text), float(high.text)), 1, "") for low, high in ends]
        return Gap("number", [*rows, (None, 0, wrong)])
    (scoring,) = (each.getparent() for each in item.iter("{*}setvar"))
    right = [e.text for e in scoring.iter("{*}varequal") if not e.getparent().tag.endswith("not")]
    if kind == "short_answer_question":
        return Gap("letters", [*((each, 1, "") for each in right), (None, 0, wrong)])
    rows = [
        (
            label.findtext(".//{*}mattext"),
            (1 if label.get("ident") in right else -1) / len(right),
            said.get(f"{label.get('ident')}_fb", ""),
        )
        for label in item.iter("{*}response_label")
    ]
    return Gap("several" if kind == "multiple_answers_question" else "one", rows)


def _blackboard(files):
    """The questions that the test's random blocks can draw."""
    manifest = etree.fromstring(files["imsmanifest.xml"])
    resources = {
        each.get("identifier"): etree.fromstring(files[each.xpath("@*[local-name()='file']")[0]])
        for each in manifest.iter("resource")
    }
    (test,) = manifest.xpath("//*[@type='assessment/x-bb-qti-test']/@identifier")
    for block in resources[test].xpath("//section[*/bbmd_sectiontype='Random Block']"):
        assert block.findtext(".//selection_number") == "1"
        pool, kind = resources[block.findtext(".//sourcebank_ref")], block.findtext(".//*[@mdname]")
        for item in pool.xpath(f"//item[*/bbmd_questiontype='{kind}']"):
            yield Read(
                pool[0].get("title").partition(" ")[2],
                item.findtext(".//mat_formattedtext"),
                [] if kind == "Essay" else [_blackboard_gap(item, kind)],
                points=float(block.findtext(".//qmd_weighting")),
            )


def _blackboard_gap(item, kind):
    correct = item.find(".//respcondition[@title='correct']/conditionvar")
    if kind == "Numeric":
        ends = tuple(float(correct.findtext(end)) for end in ("vargte", "varlte"))
        return Gap("number", [(ends, 1, "")])
    right = correct.xpath("varequal/text() | and/varequal/text()")
    rows = [
        (label.findtext(".//mat_formattedtext"), int(label.get("ident") in right), "")
        for label in item.iter("response_label")
    ]
    return Gap({"Multiple Choice": "one", "Multiple Answer": "several"}[kind], rows)


def _blackboard_text(files):
    for name in (each for each in files if each.endswith(".txt")):
        for row in files[name].decode("ascii").split("\r\n"):
            kind, text, *fields = row.split("\t")
            if kind == "ESS":
                yield Read(name, text, [])
                continue
            if kind == "NUM":
                answer, tolerance = map(float, fields)
                gap = Gap("number", [((answer - tolerance, answer + tolerance), 1, "")])
            else:
                shares = [{"correct": 1, "incorrect": 0}[word] for word in fields[1::2]]
                rows = [(each, share, "") for each, share in zip(fields[::2], shares, strict=True)]
                gap = Gap({"MC": "one", "MA": "several"}[kind], rows)
            yield Read(name, text, [gap])
