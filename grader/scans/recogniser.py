"""Reading a handwritten number with PP-OCRv6. Nothing here knows what the answer should be."""

import os
from collections import defaultdict
from functools import cache
from importlib.metadata import distribution
from typing import Any

import cv2
import numpy as np

from grader.scans.page_images import Pixels
from grader.scans.records import Guess

_MODEL = "rapidocr/models/PP-OCRv6_rec_small.onnx"
_HEIGHT, _MAX_WIDTH = 48, 640  # of the model's input, in pixels
_BEAM = 8  # readings that the search keeps
_UNLIKELY = 1e-4  # a character with a lower probability is not tried
# Each character of a number, and the model's characters that count as it. A space counts as none.
_LOOKALIKES = {
    "0": "0oOD〇。°",
    "1": "1lI|!",
    "2": "2zZ",
    "3": "3",
    "4": "4",
    "5": "5sS",
    "6": "6bG",
    "7": "7",
    "8": "8",
    "9": "9gq",
    ".": ".,·，、．",
    "-": "-−–—一_",
    "/": "/",
    "+": "+",
}


def read_number(darkness: Pixels) -> list[Guess]:
    """The likeliest readings of a line of writing, best first.

    Their probabilities are among all texts, so writing that is no number gets low ones.
    """
    session, columns = _model()
    width = int(np.clip(round(darkness.shape[1] * _HEIGHT / darkness.shape[0]), 16, _MAX_WIDTH))
    line = cv2.resize(darkness, (width, _HEIGHT), interpolation=cv2.INTER_AREA)
    pixels = np.tile(1 - line.astype(np.float32) / 127.5, (1, 3, 1, 1))
    (steps,) = session.run(None, {session.get_inputs()[0].name: pixels})[0]
    return _beam_search(np.stack([steps[:, each].sum(axis=1) for each in columns], axis=1))


def _beam_search(steps: Pixels) -> list[Guess]:
    """CTC prefix search. Each step has the probabilities of a blank, and of each character."""
    beam = {"": (1.0, 0.0)}  # the probabilities of ending in a blank, and in the last character
    for blank, *row in steps.tolist():
        following: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for text, (on_blank, on_char) in beam.items():
            following[text][0] += (on_blank + on_char) * blank
            for char, chance in zip(_LOOKALIKES, row, strict=True):
                if chance < _UNLIKELY:
                    continue
                repeated = text.endswith(char)
                following[text][1] += on_char * chance * repeated
                following[text + char][1] += (on_blank + on_char * (not repeated)) * chance
        best = sorted(following.items(), key=lambda item: -sum(item[1]))[:_BEAM]
        beam = {text: (on_blank, on_char) for text, (on_blank, on_char) in best}
    return [Guess(text, round(sum(chances), 4)) for text, chances in beam.items()]


@cache
def _model() -> tuple[Any, list[list[int]]]:
    """The model, and for the blank and each character the output columns that count as it."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when onnxruntime is imported
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for builds that ignore the variable
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # With these on, memory would be kept for each width of line.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    # Only the file is used: rapidocr's own code can download models.
    path = str(distribution("rapidocr").locate_file(_MODEL))
    session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    alphabet = session.get_modelmeta().custom_metadata_map["character"].splitlines()
    column = {char: index for index, char in enumerate(alphabet, start=1)}
    alike = [[column[char] for char in chars if char in column] for chars in _LOOKALIKES.values()]
    return session, [[0, len(alphabet) + 1], *alike]
