"""Laying a scanned page exactly over the blank page that was printed.

The codes give a homography. Paper also curls and scanners stretch, so patches of the blank page
are then sought in the scan, first far and coarsely and then near and finely, and a smooth field of
shifts is fitted to where they were found.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from grader.scans.page_images import Pixels
from problems.exam.printed import CODE_SIZE, PageCode, PrintedPage

MM = 8  # pixels to a millimetre on an aligned page
_GRID = 32  # pixels between the points at which the field is worked out
_LEAST_MATCH = 0.5  # the correlation at which a patch counts as found
_LEAST_FOUND = 0.6  # the share of patches that must be found


@dataclass(frozen=True)
class _Search:
    shrink: int
    patch: float  # half a patch's side, in millimetres like the rest
    reach: float
    smoothness: float  # the length over which the field varies
    tolerance: float  # a patch further than this from the field is a false match


_SEARCHES = (_Search(4, 11, 10, 90, 1.2), _Search(2, 6, 2, 40, 0.4))


def align(
    grey: Pixels, codes: Mapping[PageCode, Pixels], page: PrintedPage, blank: Pixels
) -> Pixels | None:
    """The scan in the frame of `blank`, or None if it does not show that page."""
    transform = _from_codes(codes, page)
    if transform is None:
        return None
    height, width = blank.shape
    xs, ys = (np.arange(0, side + _GRID, _GRID) + (_GRID - 1) / 2 for side in (width, height))
    nodes = np.stack(np.meshgrid(xs, ys), axis=-1)
    shifts = np.zeros_like(nodes)

    def warped() -> Pixels:
        source = cv2.perspectiveTransform(nodes + shifts, transform).astype(np.float32)
        # A row and a column are added before the first, since enlarging does not extrapolate.
        source = np.pad(source, ((1, 0), (1, 0), (0, 0)), "reflect", reflect_type="odd")
        x, y = (cv2.resize(each, None, fx=_GRID, fy=_GRID) for each in cv2.split(source))
        larger = cv2.remap(grey, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return larger[_GRID : _GRID + height, _GRID : _GRID + width].copy()

    clear = _outside_boxes(page, blank)
    for search in _SEARCHES:
        points, moves, sought = _matches(warped(), blank, clear, search)
        field, fitting = _fitted(points, moves, nodes.reshape(-1, 2), search)
        if fitting < _LEAST_FOUND * sought or not fitting:
            return None
        shifts += field.reshape(nodes.shape)
    return warped()


def darkness(grey: Pixels) -> Pixels:
    """From 0 for the paper around a pixel, whatever its lighting, to 255 for black."""
    small = shrunk(grey, 4)
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((15, 15))), (3, 3))
    paper = cv2.resize(paper, grey.shape[::-1])
    return cv2.bitwise_not(cv2.divide(grey, paper, scale=255))


def shrunk(picture: Pixels, factor: int) -> Pixels:
    height, width = picture.shape
    size = max(1, width // factor), max(1, height // factor)
    whole = picture[: size[1] * factor, : size[0] * factor]
    return cv2.resize(whole, size, interpolation=cv2.INTER_AREA)


def _from_codes(codes: Mapping[PageCode, Pixels], page: PrintedPage) -> Pixels | None:
    """From the aligned page to the scan. Fewer than three codes cannot show perspective."""
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * CODE_SIZE
    printed = np.concatenate([(square + page.codes[code.corner]) * MM for code in codes])
    seen = np.concatenate(list(codes.values()))
    if len(codes) >= 3:
        return cv2.findHomography(printed, seen)[0]
    similarity = cv2.estimateAffinePartial2D(printed, seen, ransacReprojThreshold=1000)[0]
    return None if similarity is None else np.vstack([similarity, (0, 0, 1)])


def _outside_boxes(page: PrintedPage, blank: Pixels) -> Pixels:
    """1 where the scan should look like the blank page, and 0 where an answer is written."""
    clear = np.ones_like(blank)
    for left, top, right, bottom in (np.array(box.at) * MM for box in page.boxes):
        clear[int(top) + MM : int(bottom) - MM, int(left) + MM : int(right) - MM] = 0
    return clear


def _matches(
    scan: Pixels, blank: Pixels, clear: Pixels, search: _Search
) -> tuple[Pixels, Pixels, int]:
    """The centres of the patches that were found, their moves, and how many were sought."""
    scale = MM / search.shrink
    half, reach = round(search.patch * scale), round(search.reach * scale)
    scan, blank = (
        np.pad(cv2.GaussianBlur(shrunk(each, search.shrink), (3, 3), 0), half + reach, "edge")
        for each in (scan, blank)
    )
    clear = np.pad(shrunk(clear, search.shrink), half + reach, "edge")
    points, moves = [], []
    corners = _distinct_points(blank, 2 * half)
    for x, y in corners:
        patch, mask = (each[y - half : y + half, x - half : x + half] for each in (blank, clear))
        around = scan[y - half - reach : y + half + reach, x - half - reach : x + half + reach]
        scores = cv2.matchTemplate(
            around, patch, cv2.TM_CCOEFF_NORMED, None, None if mask.all() else mask
        )
        scores[~(np.abs(scores) < 1.01)] = 0  # as on paper with no mark at all
        _, best, _, (dx, dy) = cv2.minMaxLoc(scores)
        if best >= _LEAST_MATCH and 0 < dx < 2 * reach and 0 < dy < 2 * reach:
            points.append((x - half - reach, y - half - reach))
            across, down = scores[dy, dx - 1 : dx + 2], scores[dy - 1 : dy + 2, dx]
            moves.append((dx - reach + _peak(across), dy - reach + _peak(down)))
    found = (np.array(each, float).reshape(-1, 2) * search.shrink for each in (points, moves))
    return next(found), next(found), len(corners)


def _distinct_points(blank: Pixels, apart: int) -> list[tuple[int, int]]:
    """Corners in the print, whose patches cannot slide along a line."""
    corners = cv2.goodFeaturesToTrack(shrunk(blank, 2), 150, 0.02, apart / 2.5)
    return [] if corners is None else [(2 * int(x), 2 * int(y)) for x, y in corners.reshape(-1, 2)]


def _peak(three: Pixels) -> float:
    """The offset from the middle value of the top of a parabola through them."""
    before, at, after = map(float, three)
    return (after - before) / max(2 * (2 * at - before - after), 1e-6)


def _fitted(points: Pixels, moves: Pixels, nodes: Pixels, search: _Search) -> tuple[Pixels, int]:
    """The field at the nodes, by kernel ridge regression, and how many matches agree with it."""

    def kernel(a: Pixels, b: Pixels) -> Pixels:
        squares = (a[:, :1] - b[:, 0]) ** 2 + (a[:, 1:] - b[:, 1]) ** 2
        return np.asarray(np.exp(-squares / (2 * (search.smoothness * MM) ** 2)))

    while len(points):
        inverse = np.linalg.inv(kernel(points, points) + 0.01 * np.eye(len(points)))
        weights = inverse @ moves
        # How far each match is from the field that the others give.
        errors = np.linalg.norm(weights, axis=1) / np.diag(inverse)
        if errors.max() <= 2 * search.tolerance * MM:
            return kernel(nodes, points) @ weights, len(points)
        keep = errors < max(0.7 * errors.max(), 2 * search.tolerance * MM)
        points, moves = points[keep], moves[keep]
    return np.zeros_like(nodes), 0
