"""Finding a choice such as "None of the above" that shuffling would move."""

import re

from problems.parts.choice import ChoiceRule
from problems.problem import Problem

_ABOUT_EARLIER_CHOICES = re.compile(
    r"\b(?:none|all|both|neither|any|either|one|two|some|each) (?:of )?(?:the )?"
    r"(?:(?:choices|answers|options|statements) above|above(?! +(?:[\d$<]|the\b))|preceding)\b",
    re.IGNORECASE,
)


def check_choice_order(problem: Problem) -> None:
    for rule in problem.rules:
        for text in rule.shuffled_texts if isinstance(rule, ChoiceRule) else ():
            if found := _ABOUT_EARLIER_CHOICES.search(text):
                raise (
                    rule.location.at("choices")
                    .near(text)
                    .error(
                        f"'{found[0]}' depends on the order of the choices, which are shuffled. "
                        "Give this choice `last = true`."
                    )
                )
