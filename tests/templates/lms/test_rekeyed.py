"""Exporting a quiz again after a rekey has changed which choices are right."""

import pytest

import riskdrill
from tests.problems.written import source
from tests.templates.lms.readers import read
from tests.templates.lms.trials import FORMATS, Trial

CHOICES = """[draw]
n = "1..9"
[parts.c]
ask = "Which way is << n >>?"
shuffle = false
choices = [
  { text = "Up", right = %s },
  { text = "Down", right = %s },
  { text = "Level", right = %s },
]
"""


def rekeyed(folder, up, down, level="false"):
    """An exam that was set with "Up" alone right."""
    file = folder / "ways.md"
    file.write_text(source(CHOICES % ("true", "false", "false")))
    trial = Trial(folder, 1, problems=[str(file)])
    file.write_text(source(CHOICES % (up, down, level)))
    trial.key = riskdrill.rekey(folder, file).key
    return trial


def test_no_quiz_asks_a_question_that_nobody_could_get_right(tmp_path):
    trial = rekeyed(tmp_path, "false", "false")
    for name in FORMATS:
        with pytest.raises(riskdrill.UserError, match="no choice is right in part a"):
            trial.written(name)


def test_either_of_two_right_choices_earns_the_mark_or_the_format_is_refused(tmp_path):
    trial = rekeyed(tmp_path, "true", "true")
    for name in ("moodle-backup", "moodle", "gift"):
        (question,) = read(trial, name).values()
        assert [question.gaps[0].share(letter) for letter in "ABC"] == [1, 1, 0]
    for name in ("canvas", "blackboard"):
        with pytest.raises(riskdrill.UserError, match="takes only one"):
            trial.written(name)


def test_a_choice_part_whose_choices_are_all_right_is_still_a_choice(tmp_path):
    trial = rekeyed(tmp_path, "true", "true", "true")
    for name in ("moodle-backup", "moodle", "gift"):
        ((gap,),) = (question.gaps for question in read(trial, name).values())
        assert (gap.kind, [gap.share(letter) for letter in "ABC"]) == ("one", [1, 1, 1])
