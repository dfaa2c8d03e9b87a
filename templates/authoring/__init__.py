"""What an author of problems sees: starter files, previews and the results of a check."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from problems.checking.report import Report
from problems.sheet import Variant
from templates import wording
from templates.environment import render
from templates.markup.plain import PLAIN
from templates.md.writer import MARKDOWN

STARTERS = {".md": "starter.md", ".toml": "starter.toml"}


def starter(suffix: str) -> str:
    return Path(__file__).with_name(STARTERS[suffix]).read_text(encoding="utf-8")


def marking(variant: Variant) -> str:
    """In Markdown: each part's answer, its ranges, its mistakes with their feedback, its hint."""
    return render("authoring/marking.md", variant=variant, wording=wording, text=MARKDOWN.text)


def question(variant: Variant) -> str:
    """A variant's stem and parts, in Markdown."""
    return render("authoring/question.md", variant=variant, wording=wording)


def summary(report: Report) -> str:
    return PLAIN.text(render("authoring/summary.txt", report=report, wording=wording)).rstrip()


def verdict(reports: Sequence[Report]) -> str:
    checked = f"{wording.counted(len(reports), 'problem')} checked"
    faulty = [PLAIN.text(report.problem) for report in reports if report.fault]
    return f"{checked}: {'faults in ' + wording.listed(faulty) if faulty else 'no faults'}."


def as_json(reports: Sequence[Report]) -> str:
    entries = [{"ok": not report.fault, **msgspec.to_builtins(report)} for report in reports]
    return msgspec.json.format(msgspec.json.encode(entries)).decode()
