"""A small exam on paper, filled in with a plain font, for tests that need no real handwriting."""

import io
from importlib.util import find_spec

import numpy as np

import riskdrill
from tests.support import require

PROBLEMS = ["two-equal-normal", "two-unequal-normal", "two-discrete"]


class Pile:
    def __init__(self, folder, problems=PROBLEMS, seed="pile", **options):
        require(find_spec("rapidocr"), "needs the scan extra")
        self.folder, self.exam = folder, folder / "exam"
        options = options if {"versions", "roster"} & {*options} else {"students": 2, **options}
        self.key = riskdrill.generate(self.exam, problems=problems, seed=seed, **options).key
        self.rng = np.random.default_rng(1)

    def right(self, index):
        """Every part's answer, by label."""
        parts = self.key.sheets[index].parts()
        return {
            p.label: f"{p.answer:.{p.places}f}" if p.kind == "number" else p.answer for p in parts
        }

    def pages(self, index, answers=None, shift=(0, 0), struck=()):
        """The paper of each page of a sheet.

        `shift` moves the writing, in millimetres. A line goes through the answers to `struck`.
        """
        import cv2

        from tests.grader.scans.writing import MM, Hand, blank_pages, tick

        answers = self.right(index) if answers is None else answers
        papers = []
        for paper, boxes in blank_pages(self.exam, f"{self.key.entries[index].file}.pdf"):
            for box in (box for label in answers for box in boxes.get(label, ())):
                if not box.letter:
                    at = np.array([box.at[0] + 4, min(box.at[3] - 2, box.at[1] + 7)]) + shift
                    text, (x, y) = answers[box.label], map(int, at * MM)
                    cv2.putText(paper, text, (x, y), 0, 1.9, 40, 1)
                    if box.label in struck:
                        (width, height), _ = cv2.getTextSize(text, 0, 1.9, 1)
                        cv2.line(paper, (x, y - height // 2), (x + width, y - height // 2), 40, 3)
                elif box.letter in answers[box.label]:
                    tick(paper, box, Hand({}), self.rng, "cross")
            papers.append(paper)
        return papers

    def scan(self, name, papers, **damage):
        """Put the pages through a scanner, into a file of the kind that its name says."""
        from PIL import Image

        import grader.scans.page_images  # noqa: F401 (it lets Pillow write HEIC)
        from tests.grader.scans.damage import scanned

        damage = {"dpi": 150, **damage}
        first, *rest = (Image.open(io.BytesIO(scanned(p, self.rng, **damage)[1])) for p in papers)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        first.save(path, **{"save_all": True, "append_images": rest} if rest else {})
        return path

    def decide(self, *lines):
        with (self.exam / "instructor" / "decisions.txt").open("a", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
        return self.grade()

    def grade(self, *files):
        return riskdrill.grade(self.exam, files)


def doubts(results):
    return [(str(each.kind), each.student, each.label) for each in results.review]


def scores(results):
    """Of the students who are ready to post."""
    return {script.student.id: script.score for script in results.ready}
