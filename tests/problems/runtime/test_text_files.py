import re

from hypothesis import given
from hypothesis import strategies as st

from problems.runtime.text_files import decode_text


@given(st.lists(st.sampled_from(["\r", "\n", "\u2028", "a"]), max_size=12).map("".join))
def test_every_kind_of_line_end_becomes_one_line_feed(text):
    assert decode_text(text.encode("utf-8-sig")) == re.sub("\r*\n|[\r\u2028]", "\n", text)
