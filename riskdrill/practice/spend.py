"""'Spend a test set', in the terminal."""

import math
from random import Random
from statistics import fmean, stdev

from problems.solver import solve
from problems.spending import GAME, TITLE
from riskdrill import terminal
from riskdrill.practice import view

_BAR = 2  # characters to a percentage point


def spend(seed: str) -> None:
    random = Random(seed)

    def tested() -> float:
        return random.gauss(GAME.risk, GAME.sd)

    terminal.rule(TITLE)
    terminal.say(
        "You have a spam filter, and one set of test emails. Try ideas on it, and keep the one "
        "that gets the fewest wrong."
    )
    terminal.show()
    scores: list[float] = []
    wanted = 1
    while wanted:
        for _ in range(wanted):
            scores.append(round(tested(), 1) if scores else GAME.first)
            _show_try(scores)
        wanted = _more_tries(len(scores))
    best = min(scores)
    terminal.show()
    guess = view.ask_command(f"The best scored {best}%. What will it score on fresh emails? ")
    terminal.say(
        f"You said {guess or 'nothing'}. On fresh emails it gets {tested():.1f}% wrong.", bold=True
    )
    terminal.show()
    terminal.say(
        f"None of the ideas changed anything: every filter truly gets {GAME.risk}% wrong. A test "
        f"is only a sample, so scores scatter, with a standard deviation of {GAME.sd}. You kept "
        f"the luckiest. Here is the same search, run {GAME.reruns:,} times:"
    )
    runs = range(GAME.reruns)
    bests = [min(tested() for _ in scores) for _ in runs]
    _show_reruns(len(scores), bests, [tested() for _ in runs])


def _show_try(scores: list[float]) -> None:
    tries, score = len(scores), scores[-1]
    idea = GAME.ideas[(tries - 2) % len(GAME.ideas)] if tries > 1 else "Your first filter"
    record = tries > 1 and score < min(scores[:-1])
    bar = "█" * round(_BAR * max(score - GAME.risk / 2, 0))
    line = f"{tries:>3}. {idea:<26} {score:4.1f}% {bar}{' A new best!' * record}"
    terminal.show(line, "green" if record else None)


def _more_tries(made: int) -> int:
    """How many more the student wants, which is 0 once they keep the best."""
    while made < GAME.most:
        keep = ", or `keep` the best" if made >= GAME.fewest else ""
        reply = view.ask_command(f"Enter for another idea, a number for so many{keep}: ")
        if keep and reply.startswith("k"):
            break
        if count := (int(reply) if reply.isdecimal() and len(reply) < 5 else not reply):
            return min(count, GAME.most - made)
    return 0


def _show_reruns(tries: int, bests: list[float], fresh: list[float]) -> None:
    exact = solve({"risks": [str(GAME.risk)], "count": tries, "sd": [str(GAME.sd)]})
    luck = exact.optimism.value / GAME.sd
    terminal.show()
    terminal.show(f"    {'Mean, %':<14}{'Reruns':<16}Formula", bold=True)
    for name, scores, mean in (
        ("Best score", bests, exact.expected_min.value),
        ("Fresh score", fresh, GAME.risk),
    ):
        error = stdev(scores) / math.sqrt(len(scores))
        terminal.show(f"    {name:<14}{f'{fmean(scores):.2f} ± {error:.2f}':<16}{mean:.2f}")
    terminal.show()
    terminal.say(
        f"The luckiest of {tries} tries beats the truth by {luck:.3f} standard deviations, on "
        f"average: {GAME.risk} − {GAME.sd} × {luck:.3f} = {exact.expected_min.value:.2f}. This is "
        "the winner's curse. The ± is how far a mean of this many reruns is typically off."
    )
