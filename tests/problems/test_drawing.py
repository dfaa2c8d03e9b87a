from fractions import Fraction
from itertools import islice

import msgspec
import pytest

from problems.errors import UserError
from problems.sheet import Variant
from problems.stored_values import from_stored, to_stored
from tests.problems.written import variant, variants


def test_a_fault_in_a_rare_draw_is_reported():
    header = '[draw]\nx = "1..12"\n[parts.z]\nask = "<< x >>?"\nanswer = "x + 0/(x - 7)"'
    with pytest.raises(UserError, match="division by zero, when x = 7"):
        list(islice(variants(header), 12))


def test_a_variant_holds_everything_that_was_drawn():
    drawn = variant("""[draw]
        third = ["1/3"]
        setting = [{ who = "A clinic", errors = [-1, 0.5] }]
        [parts.z]
        ask = "<< third >>?"
        answer = "third"
    """).drawn
    expected = {"third": Fraction(1, 3), "who": "A clinic", "errors": (-1, Fraction(1, 2))}
    assert from_stored(drawn) == expected


def test_drawn_values_keep_their_types_in_json():
    values = {"n": 2, "x": 2.0, "q": Fraction(1, 10**30), "text": "1/3", "xs": (0.1, "a", 3)}
    field = next(each for each in msgspec.structs.fields(Variant) if each.name == "drawn")
    read = msgspec.json.decode(msgspec.json.encode(to_stored(values)), type=field.type)
    assert repr(from_stored(read)) == repr(values)
