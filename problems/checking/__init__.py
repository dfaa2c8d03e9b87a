"""Testing a problem before a class does: its keys, its rare draws and its variety."""

from collections.abc import Callable, Sequence

from problems.checking.choice_order import check_choice_order
from problems.checking.cross_check import compare_with_simulation, compare_with_solver
from problems.checking.rare_failures import find_rare_failures
from problems.checking.report import FaultError, Report
from problems.checking.sampling import VariantSample
from problems.draft import Position
from problems.drawing import VariantDrawer
from problems.errors import UserError
from problems.exam.settings import Slot
from problems.file.location import Location
from problems.problem import Problem, load
from problems.seeded_random import Stream
from problems.sheet import Variant

Proofread = Callable[[Sequence[Variant], Location], None]  # raises FaultError


def check(slot: Slot, variants: int, seed: str, proofread: Proofread) -> Report:
    """Stops at the first fault. `variants` of them are simulated, restyled and proofread."""
    try:
        return _check(load(slot), variants, Stream("check", seed, slot.name), proofread)
    except FaultError as error:
        return Report(slot.name, fault=str(error), variant=error.variant)
    except UserError as error:
        return Report(slot.name, fault=str(error))


def _check(problem: Problem, count: int, stream: Stream, proofread: Proofread) -> Report:
    check_choice_order(problem)
    VariantDrawer(problem).draw(stream, Position())  # which says why, if nothing can be drawn
    sampled = VariantSample(problem, stream, count)
    sample: list[Variant] = []
    for values, variant in sampled.variants():
        compare_with_solver(problem, values, variant)
        if len(sample) < count:
            compare_with_simulation(problem, variant, seed=stream.below(2**32))
            sample.append(variant)
    swept, finished = find_rare_failures(problem, stream)
    drawer = VariantDrawer(problem)
    restyled = [drawer.draw(stream, Position(style="choice")) for _ in sample]
    proofread(sample + restyled, problem.location)
    notes = [] if finished else [f"The hunt for rare faults ran out of time after {swept:,} draws."]
    return Report(problem.name, sampled.findings(len(sample), swept, notes))
