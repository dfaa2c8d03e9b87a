import numpy as np
import pytest
from msgspec.structs import replace

from grader.statistics.analysis import analyse, answers
from tests.simulated import honest_class, right_answers, script
from tests.support import make_exam

PROBLEMS = ["two-equal-normal", "many-correlated"]


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    return make_exam(tmp_path_factory.mktemp("exam"), 24, PROBLEMS, shuffle=True)


def analysed(key, scripts):
    return analyse(scripts, [answers(each, each.variants(key.sheets)) for each in scripts])


def only_the_first_problem(variant):
    return right_answers(variant) if variant.slot == 0 else {}


def test_a_part_is_one_item_wherever_shuffling_put_it(key):
    assert {sheet.problems[0].slot for sheet in key.sheets} == {0, 1}
    items = analysed(key, [script(key, i, only_the_first_problem) for i in range(24)]).items
    assert [(item.label, item.facility) for item in items] == [
        ("1a", 1),
        ("1b", 1),
        ("2a", 0),
        ("2b", 0),
    ]
    assert [item.discrimination for item in items] == [None] * 4


def test_discrimination_is_the_correlation_with_the_other_parts(key):
    scripts = honest_class(key)
    totals = np.array([each.score for each in scripts])
    first = np.array([each.marks[2 * each.variants(key.sheets)[0].slot].points for each in scripts])
    item = analysed(key, scripts).items[0]
    assert item.facility == pytest.approx(first.mean())
    assert item.discrimination == pytest.approx(np.corrcoef(first, totals - first)[0, 1])


def test_a_few_students_give_no_discrimination(key):
    assert {item.discrimination for item in analysed(key, honest_class(key)[:9]).items} == {None}


def test_scores_are_counted_in_tenths_with_full_marks_in_the_last(key):
    ways = [right_answers, right_answers, only_the_first_problem, lambda _: {}]
    scores = analysed(key, [script(key, i, way) for i, way in enumerate(ways)]).scores
    assert scores.bands == (1, 0, 0, 0, 0, 1, 0, 0, 0, 2)
    assert (scores.mean, scores.median, scores.low, scores.high) == (0.625, 0.75, 0, 1)


def test_a_student_who_repeats_a_mistake_counts_once(key):
    def ignoring_selection(variant):
        return {
            part.name: str(band.value)
            for part in variant.parts
            for band in part.mistakes
            if band.mistake == "ignored-selection"
        }

    scripts = [script(key, 0, ignoring_selection), script(key, 1, right_answers)]
    (mistake,) = analysed(key, scripts).mistakes
    assert (mistake.name, mistake.students) == ("ignored-selection", 1)
    assert {"1a", "1b"} <= set(mistake.labels)


def test_a_dropped_part_leaves_the_rest_of_the_score_alone(key):
    full = script(key, 0, right_answers)
    dropped = replace(full, dropped=("1a",), score=1.5, max=3)
    first = answers(dropped, key.sheets[0].problems)[0]
    assert (first.dropped, first.rest) == (True, 0.5)


def test_an_empty_class_has_no_statistics(key):
    analysis = analysed(key, [])
    assert (analysis.scores, analysis.items, analysis.mistakes) == (None, (), ())
