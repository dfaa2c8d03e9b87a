"""What scanners and phones do to a page. Each function gives a file's suffix and bytes."""

import io

import cv2
import numpy as np
from PIL import Image

from tests.grader.scans.writing import MM


def saved(grey, suffix, **options):
    file = io.BytesIO()
    image = Image.fromarray(grey)
    image.save(file, Image.registered_extensions()[suffix], **options)
    return suffix, file.getvalue()


def _noisy(picture, rng, amount):
    noise = rng.standard_normal(picture.shape, np.float32) * amount
    return np.clip(picture + noise, 0, 255).astype(np.uint8)


def scanned(paper, rng, dpi=200, skew=0.0, size=1.0, turns=0, quality=70, bilevel=False):
    scale = dpi / 25.4 / MM
    paper = cv2.GaussianBlur(paper, (0, 0), 0.5 / scale)
    height, width = (round(side * scale) for side in paper.shape)
    move = cv2.getRotationMatrix2D((paper.shape[1] / 2, paper.shape[0] / 2), skew, size) * scale
    move[1] *= 1 + rng.normal(0, 0.003)  # the feed stretches it
    move[:, 2] += rng.normal(0, 0.8, 2) * dpi / 25.4
    grey = cv2.warpAffine(paper, move, (width, height), borderValue=250)
    grey = _noisy(grey * np.float32(rng.uniform(0.86, 0.95)) + 10, rng, 3)
    for x, y in rng.integers(0, (width, height), (25, 2)):  # dust
        cv2.circle(grey, (int(x), int(y)), 1, int(rng.uniform(60, 180)), -1)
    grey = np.ascontiguousarray(np.rot90(grey, turns))
    if bilevel:
        return saved(grey > 160, ".tiff", compression="group4")
    return saved(grey, ".jpg", quality=quality)


def photographed(paper, rng, side=4000, curl=4.0, blur=0.1):
    """`curl` is how far the page's edge is displaced, and `blur` a deviation, in millimetres."""
    height, width = paper.shape
    frame = np.array([side * 3 // 4, side])
    scale = min(frame / (width, height)) * rng.uniform(0.82, 0.93)
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    seen = (
        (corners - corners.mean(axis=0)) * scale + frame / 2 + rng.normal(0, 0.016 * side, (4, 2))
    )
    back = cv2.getPerspectiveTransform(seen.astype(np.float32), corners)
    axes = (np.arange(0, each, 20) + 9.5 for each in frame)
    source = cv2.perspectiveTransform(np.stack(np.meshgrid(*axes), axis=-1), back)
    u, v = source[..., 0] / width, source[..., 1] / height
    bends = rng.uniform(0.4, 1, 2) * rng.choice([-1, 1], 2) * curl * MM
    source[..., 1] += bends[0] * (2 * u - 1) ** 2 * (2 * v - 1)
    source[..., 0] += bends[1] * np.sin(np.pi * v) * (u - 0.5)
    light = rng.uniform(0.7, 0.92) + rng.uniform(-0.15, 0.15, 2) @ np.stack([u - 0.5, v - 0.5], 1)
    edge = np.cos(turn := rng.uniform(0, 6.3)) * (u - 0.5) + np.sin(turn) * (v - 0.5)
    light *= 1 - rng.uniform(0, 0.35) / (1 + np.exp(-(edge - rng.uniform(0, 0.3)) * 40))  # shadow
    source, light = (cv2.resize(each.astype(np.float32), frame) for each in (source, light))
    paper = cv2.GaussianBlur(paper, (0, 0), max(blur * MM, 0.5 / scale))
    grey = cv2.remap(paper, source, None, cv2.INTER_LINEAR, borderValue=int(rng.uniform(40, 160)))
    grey = _noisy((grey * np.float32(0.9) + 20) * light, rng, 4)
    return saved(np.ascontiguousarray(np.rot90(grey, rng.integers(4))), ".jpg", quality=80)


def any_scan(paper, rng):
    options = [
        {},
        {},
        {"dpi": 300},
        {"dpi": 150},
        {"quality": 30},
        {"size": 0.9},
        {"bilevel": True},
    ]
    skew = rng.uniform(-4, 4) if rng.random() < 0.2 else rng.normal(0, 0.6)
    return scanned(paper, rng, skew=skew, turns=rng.integers(4), **options[rng.integers(7)])


def any_photograph(paper, rng):
    options = [{}, {"curl": 8}, {"blur": 0.18}, {"side": 2000}, {"side": 1600}]
    return photographed(paper, rng, **options[rng.integers(5)])
