from random import Random

import pytest
from msgspec.structs import replace

from grader.statistics.lookalikes import lookalikes
from grader.statistics.right_answers import right_answers as sheet_answers
from problems.exam.key import Key
from problems.sheet import Student
from tests.simulated import copied_script, honest_class, honest_script, right_answers, script
from tests.support import make_exam

FOUR = ["two-equal-normal", "many-normal", "many-correlated", "many-discrete"]


def exam(folder, *args, **fields):
    key = make_exam(folder, *args, **fields)
    return Key(key.seed, key.exam, key.entries, list(key.sheets))


def found(key, scripts):
    return [
        (each.student.id, each.sheet)
        for each in lookalikes([sheet_answers(s.problems) for s in key.sheets], scripts)
    ]


@pytest.mark.parametrize(("students", "problems"), [(30, None), (200, None), (1000, FOUR)])
def test_an_honest_class_lists_nobody_until_a_copier_joins(tmp_path, students, problems):
    key = exam(tmp_path, students, problems, shuffle=True)
    scripts = honest_class(key)
    assert found(key, scripts) == []
    scripts[3] = copied_script(key, 3, source=17)
    assert found(key, scripts) == [(key.entries[3].student.id, 17)]


def test_two_copied_problems_show_in_a_small_class_and_one_does_not(tmp_path):
    key = exam(tmp_path, 20)
    scripts = honest_class(key)
    scripts[0] = copied_script(key, 0, source=5, slots={0, 1})
    scripts[1] = copied_script(key, 1, source=5, slots={1})
    (listed,) = lookalikes([sheet_answers(s.problems) for s in key.sheets], scripts)
    assert (listed.student, listed.sheet) == (key.entries[0].student, 5)
    assert {label[0] for label in listed.labels} == {"1", "2"}


def test_a_class_that_shares_one_misconception_lists_nobody(tmp_path):
    def same_mistake(variant):
        return {part.name: str(part.mistakes[0].value) for part in variant.parts if part.mistakes}

    key = exam(tmp_path, 40)
    assert found(key, [script(key, index, same_mistake) for index in range(40)]) == []


def test_answers_to_the_next_lettered_version_are_found(tmp_path):
    key, rng = exam(tmp_path, 3, versions=True), Random(1)
    scripts = [honest_script(key, n % 3, rng, Student(f"s{n}")) for n in range(90)]
    assert found(key, scripts) == []
    scripts.append(copied_script(key, 0, source=1, student=Student("neighbour")))
    assert found(key, scripts) == [("neighbour", 1)]


def test_copied_letters_are_found_in_a_choice_exam(tmp_path):
    key = exam(tmp_path, 40, style="choice")
    scripts = honest_class(key)
    assert found(key, scripts) == []
    scripts[3] = copied_script(key, 3, source=17)
    assert found(key, scripts) == [(key.entries[3].student.id, 17)]


def test_a_script_with_no_sheet_is_left_out(tmp_path):
    key = exam(tmp_path, 8)
    scripts = [replace(copied_script(key, 0, source=1), sheet=None), script(key, 1, right_answers)]
    assert found(key, scripts) == []
