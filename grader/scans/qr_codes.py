"""Finding the QR codes of worksheets in a picture."""

from collections.abc import Iterator

import cv2
import numpy as np
import zxingcpp

from grader.scans.page_images import Pixels
from problems.exam.printed import PageCode, parse_page_code

MOST_CODES = 3  # of a page's four: with so many in view, most of the page is
_ENLARGED_SIDE = 3600  # pixels

Codes = dict[PageCode, Pixels]  # one page's, each with its corners, clockwise from the top left


def find_codes(grey: Pixels) -> list[Codes]:
    """The codes of each page in the picture. The page with most comes first."""
    pages: dict[tuple[str, str, int], Codes] = {}
    qr_only = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    for picture, scale in _attempts(grey):
        for found in zxingcpp.read_barcodes(picture, qr_only):
            if code := parse_page_code(found.text):
                at = found.position
                corners = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
                points = np.array([(each.x, each.y) for each in corners]) / scale
                pages.setdefault((code.sheet, code.layout, code.page), {}).setdefault(code, points)
        if any(len(codes) >= MOST_CODES for codes in pages.values()):
            break
    return sorted(pages.values(), key=len, reverse=True)


def _attempts(grey: Pixels) -> Iterator[tuple[Pixels, float]]:
    """Versions of the picture, with their scales: plain, enlarged and sharpened, and smoothed."""
    yield grey, 1
    scale = _ENLARGED_SIDE / max(grey.shape)
    if min(grey.shape) * scale < 1:
        return
    large = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    smooth = cv2.GaussianBlur(large, (0, 0), 3)
    yield cv2.addWeighted(large, 3, smooth, -2, 0), scale
    yield cv2.GaussianBlur(grey, (3, 3), 0), 1
