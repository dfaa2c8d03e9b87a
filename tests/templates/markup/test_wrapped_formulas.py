"""Long formulas in MathML, whose rows are worked out once for all their digits."""

import re
from xml.etree.ElementTree import fromstring

from templates.markup.maths.mathml import mathml


def test_long_formulas_that_differ_only_in_digits_keep_their_own_numbers_in_order():
    for start in (100, 500):
        numbers = [f"{start + step}.5" for step in range(12)]
        tex = rf"\min\{{x\}} = \frac{{{' + '.join(numbers[:-1])}}}{{{numbers[-1]}}}"
        written = mathml(tex, True)
        root = fromstring(written)
        assert root.get("class") == "steps"
        assert len(root) > 10
        assert re.findall("<mn>(.*?)</mn>", written) == numbers
        assert "{x}" in "".join(root.itertext())
