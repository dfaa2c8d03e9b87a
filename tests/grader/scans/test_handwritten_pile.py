"""A small pile in real handwriting, from printing to the gradebook."""

import csv

import numpy as np

from grader.marking.variant_marks import mark_script
from problems.exam.settings import Credits
from tests.grader.scans.pile import Pile
from tests.support import SHARED, require


def test_the_gradebook_has_the_marks_that_typing_the_answers_would_give(tmp_path):
    require((SHARED / "paper" / "handwriting.json").exists(), "needs ../shared/paper")
    pile, rng = Pile(tmp_path, students=4), np.random.default_rng(3)
    from tests.grader.scans import damage, students, writing

    (tmp_path / "in").mkdir()
    meant = {}
    for n, sheet in enumerate(pile.key.sheets):
        texts = meant[sheet.student.id] = students.answers(sheet, rng)
        hand = writing.some_hand(rng, writing.writers()[writing.TUNING][n])
        for paper, _ in students.filled_pages(pile.exam, sheet, texts, hand, rng):
            suffix, content = (damage.any_scan if n else damage.any_photograph)(paper, rng)
            (tmp_path / "in" / f"IMG_{rng.integers(10**6)}{suffix}").write_bytes(content)

    results, checked = pile.grade(tmp_path / "in"), 0
    while results.review:
        assert {doubt.kind for doubt in results.review} == {"pending"}
        checked += len(results.review)
        boxes = ((doubt.student, doubt.label) for doubt in results.review)
        results = pile.decide(*(f"read {s} {label} {meant[s][label] or '-'}" for s, label in boxes))

    assert checked < 0.6 * sum(map(len, meant.values()))
    with (pile.exam / "instructor/results/gradebook-moodle.csv").open(encoding="utf-8-sig") as file:
        posted = [float(row[-1]) for row in list(csv.reader(file))[1:]]
    marks = (mark_script(s.problems, meant[s.student.id], Credits()) for s in pile.key.sheets)
    assert posted == [sum(mark.points for mark in each) for each in marks]
