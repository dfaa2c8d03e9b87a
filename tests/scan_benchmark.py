"""Measures the reading of scans: `python -m tests.scan_benchmark --help`. See docs/scanning.md."""

import argparse
import pickle
import time
from collections import Counter
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from grader.marking.variant_marks import mark_script
from grader.scans.page_images import page_image
from grader.scans.page_reading import read_pages
from grader.scans.piles import find_printed
from grader.scans.records import PageStatus
from grader.scans.settling import reasons_to_check
from problems.exam.settings import Credits
from riskdrill import generate
from tests.grader.scans import damage, students, writing

# The layouts that students are given in turn: options of `generate`.
EXAMS = [
    {},
    {"layout": {"paper": "letter"}},
    {"layout": {"compact": True}},
    {},
    {"layout": {"paper": "letter", "answer_grid": True}},
    {"layout": {"paper": "letter"}},
    {"layout": {"large_print": True}},
    {"style": "choice"},
]
DEVICES = {"scans": damage.any_scan, "photographs": damage.any_photograph}


def sit(folder, device, number, writers, seed):
    """One student's sheet, what they meant, how they wrote it, and what was read of each page."""
    rng = np.random.default_rng([seed, number, len(device)])
    options = EXAMS[number % len(EXAMS)]
    (sheet,) = generate(folder, students=1, seed=f"{seed} {device} {number}", **options).key.sheets
    find = partial(find_printed, folder / "instructor" / "printed")
    texts, manners, pages = students.answers(sheet, rng), {}, []
    hand = writing.some_hand(rng, writers[number % len(writers)])
    filled = students.filled_pages(folder, sheet, texts, hand, rng)
    for page, (paper, written) in enumerate(filled, start=1):
        if not written:
            continue
        manners |= written
        suffix, content = DEVICES[device](paper, rng)
        (file := folder / f"page-{page}{suffix}").write_bytes(content)
        start = time.process_time()
        records = [each.record for each in read_pages(page_image(file, 0), find)]
        pages.append((page, records, time.process_time() - start))
    return sheet, texts, manners, pages


def tally(sheet, texts, manners, pages, show):
    """A person types each pending answer as it was meant, until none is left."""
    counts, readings = Counter(), {}
    for page, records, seconds in pages:
        counts.update({"pages": 1, "seconds": seconds})
        for record in records:
            counts["pages not read"] += record.status is not PageStatus.READ
            named = (record.sheet, record.number)
            counts["pages misplaced"] += bool(record.sheet) and named != (sheet.code, page)
            readings |= {box.label: box for box in record.boxes if box.label in texts}
    neat = {label for label in texts if manners.get(label, "neat") == "neat"}
    counts.update({"boxes": len(texts), "neat or empty boxes": len(neat)})
    while True:
        typed = texts | {label: box.text for label, box in readings.items()}
        if not (pending := reasons_to_check(sheet.problems, readings, typed, Credits())):
            break
        for label, flags in pending.items():
            counts[f"pending: {flags[0]}"] += 1
            if show > 1:
                print(
                    sheet.code,
                    label,
                    manners.get(label),
                    texts[label],
                    readings[label].text,
                    *flags,
                )
            del readings[label]
    counts.update({"settled": len(readings), "settled, of neat or empty": len(neat & {*readings})})
    counts["settled, but misread"] += sum(typed[label] != texts[label] for label in readings)
    given, due = (mark_script(sheet.problems, each, Credits()) for each in (typed, texts))
    for mark, fair in zip(given, due, strict=True):
        if mark.points != fair.points:
            counts[
                f"wrong marks {'for' if mark.points > fair.points else 'against'} the student"
            ] += 1
            if show:
                manner = manners.get(mark.label)
                print(f"{sheet.code} {mark.label}, {manner}: {fair.typed!r} read as {mark.typed!r}")
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scans", type=int, default=200, help="students whose pages are scanned")
    parser.add_argument("--photographs", type=int, default=130)
    parser.add_argument("--tuning", action="store_true", help="use the writers kept for tuning")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for the pages, and to resume from")
    parser.add_argument(
        "-v", action="count", default=0, help="list wrong marks; twice, pending too"
    )
    args = parser.parse_args()
    writers = writing.writers()[writing.TUNING if args.tuning else writing.MEASURING]
    for device in DEVICES:
        counts = Counter()
        for number in range(getattr(args, device)):
            with TemporaryDirectory() as scratch:
                folder = (args.keep or Path(scratch)) / f"{device}-{number}"
                if not (stored := folder / "sat.pickle").exists():
                    sat = sit(folder, device, number, writers, args.seed + 1000 * args.tuning)
                    stored.write_bytes(pickle.dumps(sat))
                counts.update(tally(*pickle.loads(stored.read_bytes()), args.v))
        if counts:
            seconds = counts.pop("seconds") / counts["pages"]
            share = counts["settled"] / counts["boxes"]
            print(f"{device}: {share:.1%} of boxes settled, {seconds:.2f} CPU seconds a page")
            print(*(f"  {name}: {count:,}" for name, count in sorted(counts.items())), sep="\n")


if __name__ == "__main__":
    main()
