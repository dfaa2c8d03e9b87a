"""'Spend a test set', in the terminal."""

import math
import re
from random import Random
from statistics import fmean, stdev

from problems.solver import solve
from problems.spending import GAME, TITLE
from riskdrill import terminal
from riskdrill.practice.prompts import ask_or_quit

_BESIDE_BAR = 50  # characters on a try's line


def spend(seed: str) -> None:
    random = Random(seed)

    def test_score() -> float:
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
            scores.append(round(test_score(), 1) if scores else GAME.first)
            _show_try(scores)
        wanted = _more_tries(len(scores))
    best = min(scores)
    terminal.show()
    guess = ask_or_quit(f"The best scored {best}%. What will it score on fresh emails? ")
    terminal.say(
        f"You said {guess or 'nothing'}. On fresh emails it gets {test_score():.1f}% wrong.",
        bold=True,
    )
    terminal.show()
    terminal.say(
        f"None of the ideas changed anything: every filter truly gets {GAME.risk}% wrong. A test "
        f"is only a sample, so scores scatter, with a standard deviation of {GAME.sd}. You kept "
        f"the luckiest. Here is the same search, run {GAME.reruns:,} times:"
    )
    runs = range(GAME.reruns)
    bests = [min(test_score() for _ in scores) for _ in runs]
    _show_reruns(len(scores), bests, [test_score() for _ in runs])


def _show_try(scores: list[float]) -> None:
    tries, score = len(scores), scores[-1]
    idea = GAME.ideas[(tries - 2) % len(GAME.ideas)] if tries > 1 else "Your first filter"
    is_best = tries > 1 and score < min(scores[:-1])
    room = max(terminal.width() - _BESIDE_BAR, 0)
    bar = "█" * round(room * (score - GAME.risk / 2) / GAME.risk)
    line = f"{tries:>3}. {idea:<26} {score:4.1f}% {bar}{' A new best!' * is_best}"
    terminal.show(line, "green" if is_best else None)


def _more_tries(made: int) -> int:
    """How many more ideas the student wants to try, or 0 once they keep the best."""
    while made < GAME.most:
        keep = ", or `keep` the best" if made >= GAME.fewest else ""
        reply = ask_or_quit(f"Enter for another idea, a number to try that many{keep}: ")
        if keep and reply.startswith("k"):
            break
        if not reply:
            return 1
        if re.fullmatch(r"[1-9][0-9]{0,8}", reply):
            return min(int(reply), GAME.most - made)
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
