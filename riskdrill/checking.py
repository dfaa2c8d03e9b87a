"""Checking problems, by their names, their files or an exam file that sets them."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec import structs

from grader.marking.typable_keys import refuse_untypable_keys
from problems import catalogue, checking
from problems.checking.report import Report
from problems.errors import UserError
from problems.exam.exam_file import read_exam_file
from problems.exam.settings import Slot
from problems.file.location import Location
from problems.runtime.workers import ordered_map
from problems.sheet import Variant
from templates.markup.proofreading import proofread, proofread_instructions


def check(targets: Sequence[str], variants: int, seed: str, workers: int = 1) -> Iterator[Report]:
    """A report on each problem, or on the whole bank if there are no targets."""
    found = [each for target in targets or catalogue.NAMES for each in _problems(target, seed)]
    return ordered_map(partial(_report, variants, seed), list(dict.fromkeys(found)), workers)


def _problems(target: str, seed: str) -> Sequence[Slot | Report]:
    """The problems that a target names, or the report on a file that cannot be read."""
    try:
        if Path(target).suffix.lower() != ".toml":
            return [catalogue.with_written(catalogue.slot_for(target))]
        file = read_exam_file(Path(target))
        exam = file.exam(seed)
        proofread_instructions(exam.instructions, file.location)
    except UserError as error:
        return [Report(target, fault=str(error))]
    return [structs.replace(slot, points=None) for slot in exam.slots]


def _report(variants: int, seed: str, found: Slot | Report) -> Report:
    return checking.check(found, variants, seed, _proofread) if isinstance(found, Slot) else found


def _proofread(variants: Sequence[Variant], location: Location) -> None:
    """The checks that need the formats or the grader, which `problems` may not import."""
    proofread(variants, location)
    for variant in variants:
        refuse_untypable_keys(variant, location)
