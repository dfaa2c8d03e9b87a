"""The figures in docs/marking.md: `python -m tests.grader.marking.measure [SEED]`."""

import sys
from functools import partial
from statistics import mean

from tests.grader.marking.guessers import GUESSERS, expected_share
from tests.grader.marking.students import default_exams, invent, share, whole, work

SHEETS = 500


def main(seed="1"):
    sheets = default_exams(SHEETS, seed=seed)
    for optimism, chances in ((1.1, (0.51, 0.3, 0.19)), (3, (0.75, 0.2, 0.05))):
        student = partial(invent, optimism=optimism, chances=chances)
        earned = mean(share(sheet, whole(sheet, student)) for sheet in sheets)
        print(f"Inventing {optimism} and {chances}: {earned:.1%}")
    neighbours = zip(sheets, [*sheets[1:], sheets[0]], strict=True)
    print(f"Copying: {mean(share(mine, whole(theirs, work)) for mine, theirs in neighbours):.1%}")
    variants = [variant for sheet in default_exams(SHEETS, "choice", seed) for variant in sheet]
    for name, guess in GUESSERS.items():
        blind, sided = (expected_share(variants, guess, knows_the_side=k) for k in (False, True))
        print(f"Guessing by {name}: {blind:.1%}, or {sided:.1%} on the plausible side")


if __name__ == "__main__":
    main(*sys.argv[1:])
