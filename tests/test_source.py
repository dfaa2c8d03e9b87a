import re

import pytest

from tests.support import ROOT

CLASS_OR_ESCAPE = re.compile(r"\\.|\[\^?.(?:\\.|[^]\\\n])*\]")


@pytest.mark.parametrize("package", ["problems", "grader", "templates", "riskdrill"])
def test_no_pattern_repeats_a_group_possessively(package):
    """Python before 3.11.5, as in Debian 12, mismatches (?:…)*+. Write (?>(?:…)*)."""
    found = [
        f"{path.name}: {line}"
        for path in (ROOT / package).rglob("*.py")
        for line in path.read_text(encoding="utf-8").splitlines()
        if re.search(r"\)[*+?]\+", CLASS_OR_ESCAPE.sub("x", line))
    ]
    assert found == []
