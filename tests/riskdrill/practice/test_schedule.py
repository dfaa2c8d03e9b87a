from problems.catalogue import DEFAULT, slot_for
from problems.problem import load
from problems.sheet import Verdict
from riskdrill.practice.history import Attempt
from riskdrill.practice.schedule import Schedule
from riskdrill.practice.standing import standing

SLOTS = [slot_for(name) for name in DEFAULT]


def attempt(problem, verdict, mistake=None, numbers="", tries=1):
    topic = load(slot_for(problem)).topic
    return Attempt(problem, topic, numbers, "m", tries, False, Verdict(verdict), mistake, "")


def asked(attempts, count):
    schedule = Schedule(SLOTS, "1")
    return [schedule.next(attempts).problem for _ in range(count)]


def test_a_newcomer_meets_each_problem_in_turn():
    assert asked([], 6) == list(DEFAULT)


def test_a_weak_problem_comes_first_and_returns_after_a_rest():
    history = [attempt(name, "wrong" if name == "many-normal" else "correct") for name in DEFAULT]
    order = asked(history * 3, 4)
    assert order[0] == order[3] == "many-normal"
    assert "many-normal" not in order[1:3]


def test_a_weak_topic_brings_forward_its_untried_problems():
    assert asked([attempt("two-unequal-normal", "wrong")], 2) == list(DEFAULT[1::-1])


def test_a_repeated_mistake_comes_before_other_wrong_answers_until_it_is_mended():
    history = [attempt("many-correlated", "mistake", "missing-root", numbers) for numbers in "12"]
    history += [attempt("two-equal-normal", "wrong")] * 4
    assert asked(history, 1) == ["many-correlated"]
    history += [attempt("many-correlated", "correct")] * 2
    assert standing(history).habits["missing-root"].mended
    assert asked(history, 1) == ["two-equal-normal"]


def test_a_mistake_made_twice_on_one_question_counts_once():
    history = [attempt("many-normal", "mistake", "wrong-sign", tries=tries) for tries in (1, 2)]
    assert standing(history).habits["wrong-sign"].times == 1


def test_numbers_seen_in_an_earlier_session_are_not_asked_again():
    first = Schedule(SLOTS[:1], "1").next([])
    seen = [attempt(first.problem, "correct", numbers=first.numbers)]
    assert Schedule(SLOTS[:1], "1").next(seen).numbers != first.numbers
