import pytest
from lxml import etree

from problems.errors import UserError
from problems.exam.settings import Credits
from problems.sheet import ChoicePart, Verdict
from tests.templates.lms.readers import read
from tests.templates.lms.trials import EVERY_KIND, FORMATS, Trial, answers_to_try, our_mark


@pytest.mark.parametrize("name", ["moodle", "moodle-backup"])
def test_a_cloze_question_marks_as_our_grader_does(trial, name):
    questions = read(trial, name)
    for sheet, variant in trial.variants():
        gaps = questions[f"{sheet}-{variant.number}"].gaps
        per_weight = variant.points * trial.credits.correct / sum(gap.weight for gap in gaps)
        for part, gap in zip(variant.parts, gaps, strict=True):
            for typed in answers_to_try(part):
                got = gap.share(typed) * gap.weight * per_weight
                assert got == pytest.approx(expected(trial, variant, part, typed), abs=1e-5), typed


def test_a_gift_question_marks_as_our_grader_does(trial):
    questions = read(trial, "gift")
    for sheet, variant in trial.variants():
        for part in variant.parts:
            (gap,) = questions[f"{sheet}-{part.label}"].gaps
            for typed in answers_to_try(part):
                got = gap.share(typed) * part.points * trial.credits.correct
                assert got == pytest.approx(expected(trial, variant, part, typed), abs=1e-5), typed


@pytest.mark.parametrize("name", ["canvas", "blackboard", "blackboard-text"])
def test_only_a_correct_answer_earns_everything(trial, name):
    questions = read(trial, name)
    for sheet, variant in trial.variants():
        for part in variant.parts:
            (gap,) = questions[f"{sheet}-{part.label}"].gaps
            if name != "canvas" and gap.kind == "several":
                assert [share for _, share, _ in gap.rows] == [c.right for c in part.choices]
                continue
            for typed in answers_to_try(part):
                correct = our_mark(variant, part, typed, trial.credits).verdict is Verdict.CORRECT
                assert (gap.share(typed) == 1) == correct, typed
                assert correct or gap.share(typed) == 0 or gap.kind == "several"


@pytest.mark.parametrize("name", ["moodle", "gift", "canvas"])
def test_ticking_everything_earns_nothing(plain, name):
    sheet = plain.key.entries[0].code
    questions = read(plain, name)
    if name == "moodle":
        few, most = questions[f"{sheet}-1"].gaps[4:6]
    else:
        few, most = (questions[f"{sheet}-1{letter}"].gaps[0] for letter in "ef")
    assert few.share("ABCDE") == pytest.approx(0, abs=1e-6)
    assert most.share("ABCD") == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("name", ["moodle", "moodle-backup", "gift", "canvas", "blackboard"])
def test_one_right_choice_has_radio_buttons_and_several_have_tick_boxes(plain, name):
    kinds = [gap.kind for question in read(plain, name).values() for gap in question.gaps]
    assert set(kinds) >= {"one", "several"}
    choices = [p for _, v in plain.variants() for p in v.asked if isinstance(p, ChoicePart)]
    assert kinds.count("one") == sum(not part.several for part in choices)


@pytest.mark.parametrize("name", ["canvas", "blackboard"])
def test_full_marks_for_ticks_need_the_wrong_choices_left_unticked(plain, name):
    """In QTI 1.2, a choice that the condition does not name may be ticked or not."""
    files = (xml for path, xml in plain.files(name).items() if path.endswith((".xml", ".dat")))
    conditions = [each for xml in files for each in etree.fromstring(xml).iter("{*}and")]
    few = conditions[0]  # two of its five choices are right
    assert (len(few.findall("{*}varequal")), len(few.findall("{*}not/{*}varequal"))) == (2, 3)


def test_a_blank_in_qti_earns_the_credit_for_a_blank(tmp_path):
    trial = Trial(tmp_path, 1, problems=["two-equal-normal"], credits=Credits(blank=0.25))
    item = etree.fromstring(trial.files("qti21")[f"{trial.key.entries[0].code}-1.xml"])
    awards = [each.getnext().findtext("{*}baseValue") for each in item.iter("{*}isNull")]
    assert awards == ["0.25", "0.25"]


def test_whole_points_are_the_cloze_weights_and_others_keep_their_proportions(plain):
    sheet, questions = plain.key.entries[0].code, read(plain, "moodle")
    assert [gap.weight for gap in questions[f"{sheet}-1"].gaps] == [6, 4, 1, 4, 8, 4, 4]
    assert {gap.weight for gap in questions[f"{sheet}-2"].gaps} == {1}
    assert "7.75 and 5, in order" in " ".join(plain.written("moodle").steps)


@pytest.mark.parametrize("name", ["canvas", "blackboard"])
def test_a_pool_is_worth_what_a_right_answer_earns(altered, name):
    points = {question.pool[:2]: question.points for question in read(altered, name).values()}
    assert [points[label] for label in ("1a", "2a", "3a", "3c")] == [0.8, 1, 1.2, 0.2]


def test_any_other_number_earns_the_credit_for_a_wrong_answer(tmp_path):
    trial = Trial(tmp_path, 1, problems=["two-equal-normal"], credits=Credits(wrong=0.1))
    for name in ("moodle-backup", "moodle", "gift"):
        assert {q.gaps[0].share("-777") for q in read(trial, name).values()} == {0.1}


def test_gift_takes_the_nearest_credit_that_moodle_allows_and_says_so(tmp_path):
    trial = Trial(tmp_path, 1, problems=[EVERY_KIND], credits=Credits(mistake=0.42))
    (gap,) = next(iter(read(trial, "gift").values())).gaps
    assert gap.share("0") == 0.4
    assert "GIFT has no credit of 42%, so 'mistake' earns 40%." in trial.written("gift").notes


def test_an_exam_where_right_answers_earn_nothing_is_refused(tmp_path):
    trial = Trial(tmp_path, 1, problems=["two-equal-normal"], credits=Credits(correct=0))
    for name in FORMATS:
        with pytest.raises(UserError, match="correct answer no credit"):
            trial.written(name)


def expected(trial, variant, part, typed):
    """No LMS gives the credit for a mistake where several choices can be ticked."""
    mark = our_mark(variant, part, typed, trial.credits)
    ticks = isinstance(part, ChoicePart) and part.several
    return 0 if ticks and mark.verdict in (Verdict.MISTAKE, Verdict.WRONG) else mark.points
