"""The files that hold decisions: `instructor/decisions.txt`, and each marker's own."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.files import limits
from grader.review.decisions.lines import parse_decision
from grader.review.decisions.records import Decision, Decisions
from problems.runtime.storage import ExamFolder, write_file
from problems.runtime.text_files import read_text


def decision_files(exam: ExamFolder) -> list[Path]:
    """The files of decisions that exist, without the hidden copies that editors leave."""
    markers = (p for p in exam.markers.glob("[!.~]*") if p.suffix.lower() == ".txt")
    return [path for path in (exam.decisions, *sorted(markers)) if path.exists()]


def start_decisions(exam: ExamFolder) -> None:
    """Write `decisions.txt`, with instructions, if it is not there."""
    if not exam.decisions.exists():
        instructions = Path(__file__).with_name("decisions.txt").read_bytes()
        write_file(exam.decisions, instructions, durable=True)


def source_name(path: Path, exam: ExamFolder) -> str:
    return path.relative_to(exam.instructor).as_posix()


def read_lines(path: Path) -> list[str]:
    return read_text(path, limits.DECISIONS_BYTES).split("\n")


def read_decisions(exam: ExamFolder) -> Decisions:
    """Every marker's decisions, other than those that are overruled."""
    files = ((source_name(path, exam), read_lines(path)) for path in decision_files(exam))
    return without_overruled(each for source, lines in files for each in _in_file(source, lines))


def _in_file(source: str, lines: Iterable[str]) -> Iterator[Decision]:
    return filter(None, (parse_decision(line, source, n) for n, line in enumerate(lines, 1)))


def without_overruled(written: Iterable[Decision]) -> Decisions:
    """Each `overrule` takes back the first line with that text, in whichever file it is."""
    every = list(written)
    overruled = Counter(each.overruled for each in every if each.overruled)
    left = []
    for each in every:
        if overruled.get(each.text) and not each.overruled:
            overruled[each.text] -= 1
        else:
            left.append(each)
    return Decisions(left)
