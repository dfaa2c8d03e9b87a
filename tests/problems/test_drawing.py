import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from problems.draft import Position
from problems.drawing import Dealer
from problems.errors import UserError
from problems.exam.settings import Slot
from problems.problem import load
from problems.runtime.workers import chunks
from problems.seeded_random import Stream
from tests.problems.written import source

# The mistake touches the answer where y is 1, so those draws are made again.
HEADER = """require = "x != 3"
[draw]
x = "1..%d"
y = "1..3"
[parts.z]
ask = "<< x >> and << y >>?"
answer = "%s"
mistakes.no-y = { answer = "x", say = "Use y." }
"""


def dealer(most, answer="x*y"):
    return Dealer(load(Slot("small", source(HEADER % (most, answer)))))


def turns(seed, count):
    return [((str(seed), str(n)), Position(style="choice")) for n in range(count)]


@settings(max_examples=25)
@given(st.integers(), st.sampled_from([4, 12, 500]), st.integers(1, 30))
def test_dealing_in_batches_gives_what_dealing_one_at_a_time_does(seed, most, size):
    single, batched = dealer(most), dealer(most)
    expected = [single.deal(Stream(*names), position) for names, position in turns(seed, 40)]
    dealt = [each for some in chunks(turns(seed, 40), size) for each in batched.deal_all(some)]
    assert dealt == expected
    assert batched.used == single.used


def test_a_fault_in_a_rare_draw_is_reported_from_within_a_batch():
    faulty = dealer(12, "x*y + 0/(x - 7)")
    faulty.used["an earlier student's numbers"] = 1
    with pytest.raises(UserError, match="division by zero, when x = 7"):
        list(faulty.deal_all(turns(1, 40)))
