"""What `grade` prints."""

import re
from collections import Counter
from pathlib import Path
from statistics import fmean, median

from grader.results import Results
from templates import wording
from templates.environment import render

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")  # a terminal would obey them


def summary(results: Results, out: Path, decisions: Path) -> str:
    scores = [script.score for script in results.scripts]
    mistakes = Counter(m.mistake for script in results.scripts for m in script.marks if m.mistake)
    text = render(
        "summary/summary.txt",
        results=results,
        scores=scores,
        mean=fmean(scores or [0]),
        median=median(scores or [0]),
        mistakes=mistakes.most_common(3),
        out=out,
        decisions=decisions,
        say=wording,
    )
    return _CONTROL.sub("?", text)
