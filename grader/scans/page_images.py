"""The pages of a PDF, TIFF, JPEG, PNG or HEIC file, as grey pictures of a bounded size."""

import ctypes
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pypdfium2
from PIL import Image, ImageOps
from pillow_heif import register_heif_opener

from grader.files import limits
from problems.errors import UserError

MAX_PAGES = 5_000  # in one file
MAX_PIXELS = 120_000_000  # in one picture; A4 at 1,000 dpi has 97 million
_PDF_SIDE, _PICTURE_SIDE = 2600, 3000  # pixels along the longer side, at most
_FORMATS = ("JPEG", "PNG", "TIFF", "HEIF")

Pixels = np.ndarray[Any, Any]

register_heif_opener(thumbnails=False, decode_threads=1)
cv2.setNumThreads(1)
# libtiff prints its own line about a damaged file, under a name that is not the file's.
with suppress(AttributeError, OSError):  # Pillow does not export it on Windows
    ctypes.CDLL(Image.core.__file__).TIFFSetErrorHandler(None)  # type: ignore[attr-defined]


@dataclass(frozen=True)
class PageImage:
    grey: Pixels
    black_and_white: bool = False


def count_pages(file: Path) -> int:
    with _opened(file) as opened:
        if isinstance(opened, pypdfium2.PdfDocument):
            count = len(opened)
        else:  # a phone's JPEG or PNG may carry further frames, which are no pages
            count = opened.n_frames if opened.format in ("TIFF", "HEIF") else 1
    limits.check(count, MAX_PAGES, "pages")
    return int(count)


def page_image(file: Path, index: int) -> PageImage:
    with _opened(file) as opened:
        if isinstance(opened, pypdfium2.PdfDocument):
            return _rendered(opened[index])
        if index:
            opened.seek(index)
        return _decoded(opened)


def render_pdf(pdf: bytes, index: int, pixels_per_mm: float) -> Pixels:
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return _render(document[index], pixels_per_mm * 25.4 / 72)


@contextmanager
def _opened(file: Path) -> Iterator[Any]:
    try:
        with file.open("rb") as stream, warnings.catch_warnings(action="ignore"):
            is_pdf = b"%PDF-" in stream.read(1024)
            stream.seek(0)
            opened = pypdfium2.PdfDocument(file) if is_pdf else Image.open(stream, "r", _FORMATS)
            with closing(opened):
                if isinstance(opened, pypdfium2.PdfDocument):
                    opened.init_forms()
                yield opened
    except UserError:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except Exception as error:  # the decoders have no one type for damage
        if getattr(error, "err_code", None) == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise UserError("It is locked with a password. Save a copy without one.") from error
        raise UserError("It is damaged, or is not a scan. Scan or download it again.") from error


def _rendered(page: Any) -> PageImage:
    pictures = list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    sizes = [np.prod(each.get_px_size(), dtype=float) for each in pictures]
    if max(sizes, default=0) > MAX_PIXELS:
        raise _too_many_pixels()
    # These filters hold one bit for a pixel. Asking for the depth would decode the picture.
    bilevel = any({"CCITTFaxDecode", "JBIG2Decode"} & {*each.get_filters()} for each in pictures)
    return PageImage(_render(page, _PDF_SIDE / max(page.get_size())), bilevel)


def _render(page: Any, scale: float) -> Pixels:
    return np.array(page.render(scale, grayscale=True).to_numpy())


def _decoded(image: Image.Image) -> PageImage:
    if image.width * image.height > MAX_PIXELS:
        raise _too_many_pixels()
    image.draft("L", (_PICTURE_SIDE * 2 // 3,) * 2)
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I;16"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        white = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(white, image.convert("RGBA"))
    image = image.convert("L")
    bilevel, grey = image.getcolors(2) is not None, np.asarray(image)
    if (scale := _PICTURE_SIDE / max(grey.shape)) < 1:
        size = [max(1, round(side * scale)) for side in image.size]
        grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    return PageImage(grey, bilevel)


def _too_many_pixels() -> UserError:
    return limits.TooLarge(
        f"It is too large: the limit is {MAX_PIXELS // 10**6} million pixels for a page. "
        "Scan at 200 or 300 dpi."
    )
