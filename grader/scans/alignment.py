"""Laying a scanned page exactly over the blank page that was printed.

The codes give a homography. Paper also curls and scanners stretch, so patches of the blank page
are then sought in the scan, first far and coarsely and then near and finely, and a smooth field of
shifts is fitted to where they were found.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from grader.scans.masks import MM
from grader.scans.page_images import Pixels, shrunk
from grader.scans.qr_codes import Codes
from problems.exam.printed import CODE_SIZE, PrintedPage

_GRID = 32  # pixels between the points at which the field is worked out
_LEAST_MATCH = 0.5  # the correlation at which a patch counts as found
_LEAST_FOUND = 0.6  # the share of patches that must be found


@dataclass(frozen=True)
class _Search:
    """One pass of matching patches. Lengths are millimetres."""

    shrink: int  # the factor by which both pictures are reduced
    patch: float  # half a patch's side
    reach: float  # how far from its place a patch is sought
    smoothness: float  # the length over which the field varies
    tolerance: float  # a patch further than this from the field is a false match


_SEARCHES = (_Search(4, 11, 10, 90, 2.4), _Search(2, 6, 2, 40, 0.8))


def align(grey: Pixels, codes: Codes, page: PrintedPage, blank: Pixels) -> Pixels | None:
    """The scan in the frame of `blank`, or None if it does not show that page."""
    transform = _homography(codes, page)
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

    unwritten = _outside_boxes(page, blank)
    for search in _SEARCHES:
        points, moves, sought = _match_patches(warped(), blank, unwritten, search)
        field, agreeing = _fit_field(points, moves, nodes.reshape(-1, 2), search)
        if agreeing < _LEAST_FOUND * sought or not agreeing:
            return None
        shifts += field.reshape(nodes.shape)
    return warped()


def _homography(codes: Codes, page: PrintedPage) -> Pixels | None:
    """The homography from the aligned page to the scan. Perspective needs three codes."""
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * CODE_SIZE
    printed = np.concatenate([(square + page.codes[code.corner]) * MM for code in codes])
    seen = np.concatenate(list(codes.values()))
    if len(codes) >= 3:
        return cv2.findHomography(printed, seen)[0]
    similarity = cv2.estimateAffinePartial2D(printed, seen, ransacReprojThreshold=1000)[0]
    return None if similarity is None else np.vstack([similarity, (0, 0, 1)])


def _outside_boxes(page: PrintedPage, blank: Pixels) -> Pixels:
    """1 where the scan should look like the blank page, and 0 where an answer is written."""
    unwritten = np.ones_like(blank)
    for left, top, right, bottom in (np.array(box.at) * MM for box in page.boxes):
        unwritten[int(top) + MM : int(bottom) - MM, int(left) + MM : int(right) - MM] = 0
    return unwritten


def _match_patches(
    scan: Pixels, blank: Pixels, unwritten: Pixels, search: _Search
) -> tuple[Pixels, Pixels, int]:
    """The centres of the patches that were found, their moves, and how many were sought."""
    scale = MM / search.shrink
    half, reach = round(search.patch * scale), round(search.reach * scale)
    scan, blank = (
        np.pad(cv2.GaussianBlur(shrunk(each, search.shrink), (3, 3), 0), half + reach, "edge")
        for each in (scan, blank)
    )
    unwritten = np.pad(shrunk(unwritten, search.shrink), half + reach, "edge")
    points, moves = [], []
    corners = _distinct_points(blank, 2 * half)
    for x, y in corners:
        patch, mask = (
            each[y - half : y + half, x - half : x + half] for each in (blank, unwritten)
        )
        around = scan[y - half - reach : y + half + reach, x - half - reach : x + half + reach]
        scores = cv2.matchTemplate(
            around, patch, cv2.TM_CCOEFF_NORMED, None, None if mask.all() else mask
        )
        scores[~(np.abs(scores) < 1.01)] = 0  # bare paper has no correlation, and gives NaN
        _, best, _, (dx, dy) = cv2.minMaxLoc(scores)
        if best >= _LEAST_MATCH and 0 < dx < 2 * reach and 0 < dy < 2 * reach:
            points.append((x - half - reach, y - half - reach))
            across, down = scores[dy, dx - 1 : dx + 2], scores[dy - 1 : dy + 2, dx]
            moves.append((dx - reach + _peak_offset(across), dy - reach + _peak_offset(down)))
    centres, shifts = (np.reshape(each, (-1, 2)) * float(search.shrink) for each in (points, moves))
    return centres, shifts, len(corners)


def _distinct_points(blank: Pixels, apart: int) -> list[tuple[int, int]]:
    """Corners in the print, whose patches cannot slide along a line."""
    corners = cv2.goodFeaturesToTrack(shrunk(blank, 2), 150, 0.02, apart / 2.5)
    return [] if corners is None else [(2 * int(x), 2 * int(y)) for x, y in corners.reshape(-1, 2)]


def _peak_offset(three: Pixels) -> float:
    """Where a parabola through three scores peaks, in pixels from the middle one."""
    before, at, after = map(float, three)
    return (after - before) / max(2 * (2 * at - before - after), 1e-6)


def _fit_field(points: Pixels, moves: Pixels, nodes: Pixels, search: _Search) -> tuple[Pixels, int]:
    """The field at the nodes, by kernel ridge regression, and how many matches agree with it."""

    def kernel(a: Pixels, b: Pixels) -> Pixels:
        squares = (a[:, :1] - b[:, 0]) ** 2 + (a[:, 1:] - b[:, 1]) ** 2
        return np.asarray(np.exp(-squares / (2 * (search.smoothness * MM) ** 2)))

    while len(points):
        inverse = np.linalg.inv(kernel(points, points) + 0.01 * np.eye(len(points)))
        weights = inverse @ moves
        # How far each match is from the field that the others give.
        errors = np.linalg.norm(weights, axis=1) / np.diag(inverse)
        if errors.max() <= search.tolerance * MM:
            return kernel(nodes, points) @ weights, len(points)
        keep = errors < max(0.7 * errors.max(), search.tolerance * MM)
        points, moves = points[keep], moves[keep]
    return np.zeros_like(nodes), 0
