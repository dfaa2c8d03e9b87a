from problems.catalogue import slot_for
from problems.course import header_of, level
from problems.sheet import Verdict
from riskdrill.practice.history import Attempt
from riskdrill.practice.mastery import marked_parts
from riskdrill.practice.schedule import Schedule
from riskdrill.practice.selection import chosen_course
from riskdrill.practice.weaknesses import find_weaknesses

PATH = chosen_course()
FIRST_SIX = [
    *("one-test-score", "observed-scores", "two-discrete", "three-levels"),
    *("unbiased-fallacy", "many-discrete"),
]


def answers(problem, verdict, mistake=None, numbers="", tries=1):
    """One for each part."""
    slot = slot_for(problem)
    topic, verdict = header_of(slot).topic, Verdict(verdict)
    parts = marked_parts(slot)
    return [Attempt(problem, topic, numbers, p, tries, False, verdict, mistake, "") for p in parts]


def solved(*names):
    return [attempt for name in names for attempt in answers(name, "correct")]


def asked(verdicts, course=PATH, history=(), free=False):
    """The problems that follow one another. A verdict of None leaves one with `next`."""
    schedule, attempts, names = Schedule(course, "1", free=free), list(history), []
    for verdict in verdicts:
        names.append(schedule.next(attempts).slot.name)
        attempts += answers(names[-1], verdict) if verdict else []
    return names


def test_solving_leads_along_the_path_and_brings_an_earlier_lesson_back():
    assert asked(["correct"] * 8) == [*FIRST_SIX, "one-test-score", "two-equal-normal"]


def test_giving_up_never_leads_to_a_harder_problem():
    for course in (PATH, chosen_course(topic="many-candidate")):
        names = asked(["blank", "blank", None, "wrong", None] * 4, course)
        assert {level(slot_for(name)) for name in names} == {0}


def test_a_miss_repeats_the_problem_and_two_bring_an_easier_step():
    names = asked(["wrong", "blank", "correct", "correct"], history=solved(*FIRST_SIX[:3]))
    assert names == ["three-levels", "three-levels", "two-discrete", "three-levels"]


def test_a_topic_runs_from_easy_to_hard():
    course = chosen_course(topic="Correlated")
    slots = [*map(slot_for, asked(["correct"] * len(course.slots), course))]
    assert {header_of(slot).topic for slot in slots} == {"correlated"}
    assert [*map(level, slots)] == sorted(map(level, slots))
    assert level(slots[-1]) == 2


def test_next_reaches_any_problem_that_the_student_named():
    course = chosen_course(["derive-bound", "many-normal"])
    assert asked([None] * 2, course, free=True) == ["many-normal", "derive-bound"]


def test_once_all_are_solved_a_weak_problem_comes_first_and_returns_after_a_rest():
    history = solved(*FIRST_SIX) * 3 + answers("many-discrete", "wrong") * 3
    names = asked([None] * 4, chosen_course(FIRST_SIX), history)
    assert names[0] == names[3] == "many-discrete"
    assert "many-discrete" not in names[1:3]


def test_a_repeated_mistake_opens_a_session_until_it_is_mended():
    history = solved(*FIRST_SIX[:2])
    for numbers in "12":
        history += answers("one-test-score", "mistake", "missing-root", numbers)
    assert asked([None], history=history) == ["one-test-score"]
    history += solved("one-test-score") * 2
    assert find_weaknesses(history).mistakes["missing-root"].mended
    assert asked([None], history=history) == ["two-discrete"]


def test_a_mistake_made_twice_on_one_question_counts_once():
    history = [answers("many-normal", "mistake", "wrong-sign", tries=n)[0] for n in (1, 2)]
    assert find_weaknesses(history).mistakes["wrong-sign"].times == 1


def test_numbers_seen_in_an_earlier_session_are_not_asked_again():
    slot = PATH.slots[0]
    first = Schedule(PATH, "1").next_variant(slot, [])
    seen = answers(slot.name, "correct", numbers=first.numbers)
    assert Schedule(PATH, "1").next_variant(slot, seen).numbers != first.numbers
