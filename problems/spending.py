"""The settings of "Spend a test set", which the page and the terminal both play.

A student tries ideas on a spam filter. None changes its true error rate, so each try's score is
that rate plus an independent normal error.
"""

from dataclasses import dataclass

TITLE = "Spend a test set"
SUMMARY = "Two minutes: tune a model, watch its score improve, and then try it on fresh data."


@dataclass(frozen=True)
class Game:
    risk: int = 20  # percent
    sd: int = 2  # as for that rate on 400 emails
    first: float = 21.0  # a lucky first score would leave nothing to improve, so it is fixed
    fewest: int = 10  # tries
    most: int = 100
    reruns: int = 1000
    ideas: tuple[str, ...] = (
        *("Count exclamation marks", "Ignore very short words", "Train for longer"),
        *("Add the sender's country", "Use pairs of words", "Lower-case everything"),
        *("Double the model's size", "Drop the rarest words", "Add the hour of sending"),
        *("Count the links", "Change the random seed", "Weight the subject line"),
        *("Halve the learning rate", "Average three models", "Strip the signatures"),
        *("Flag attachments", "Correct the spelling", "Add the message's length"),
        *("Shuffle the training data", "Look for capital letters"),
    )


GAME = Game()
