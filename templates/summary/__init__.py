"""What `grade` prints."""

import re
from pathlib import Path
from statistics import fmean, median

from grader.results import Results
from grader.statistics.analysis import commonest_mistakes
from templates import wording
from templates.environment import render
from templates.reports.review_list import review_list

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")  # a terminal would obey them


def summary(results: Results, out: Path, decisions: Path, folder: str) -> str:
    """The text of a run's summary. `folder` is the exam's path, quoted for a shell."""
    scores = [script.score for script in results.answered]
    text = render(
        "summary/summary.txt",
        results=results,
        review=review_list(results.review),
        scores=scores,
        mean=fmean(scores or [0]),
        median=median(scores or [0]),
        mistakes=commonest_mistakes(results.scripts)[:3],
        out=out,
        decisions=decisions,
        folder=folder,
        say=wording,
    )
    return _CONTROL.sub("?", text)
