"""Refusing an instructor's own text that would go wrong, before a key makes it final."""

from grader.marking.typable_keys import refuse_untypable_keys
from problems.checking.choice_order import check_choice_order
from problems.exam.settings import Slot
from problems.file.location import Location
from problems.problem import load
from problems.sheet import Variant
from templates.markup import proofreading


def check_variant(variant: Variant, slot: Slot, *, is_stored: bool = False) -> None:
    """Refuse unshowable text, a dead link, a choice that shuffling falsifies, or an untypable key.

    A stored exam's problems cannot be edited, so a student who joins late is refused a sheet only
    if it cannot be shown.
    """
    problem = load(slot)
    proofreading.refuse_unshowable(variant, problem.location)
    if not is_stored:
        proofreading.refuse_dead_links(variant, problem.location)
        check_choice_order(problem)
        refuse_untypable_keys(variant, problem.location)


def check_instructions(instructions: str, location: Location, *, is_stored: bool) -> None:
    if is_stored:
        proofreading.refuse_unshowable_instructions(instructions, location)
    else:
        proofreading.proofread_instructions(instructions, location)
