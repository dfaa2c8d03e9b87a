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
            return _pdf_page_image(opened[index])
        if index:
            opened.seek(index)
        return _picture_image(opened)


def render_pdf(pdf: bytes, index: int, pixels_per_mm: float) -> Pixels:
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return _render(document[index], pixels_per_mm * 25.4 / 72)


def shrunk(picture: Pixels, factor: int) -> Pixels:
    """The picture with each square of `factor` pixels a side averaged into one."""
    height, width = picture.shape
    size = max(1, width // factor), max(1, height // factor)
    whole = picture[: size[1] * factor, : size[0] * factor]
    return cv2.resize(whole, size, interpolation=cv2.INTER_AREA)


def at_most(picture: Pixels, side: int) -> Pixels:
    """The picture, reduced if it is more than `side` pixels wide or high."""
    if (scale := side / max(picture.shape)) >= 1:
        return picture
    size = [max(1, round(each * scale)) for each in picture.shape[::-1]]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


@contextmanager
def _opened(file: Path) -> Iterator[Any]:
    """The file as a PDF document or a Pillow image. A decoder's error becomes a `UserError`."""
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


def _pdf_page_image(page: Any) -> PageImage:
    pictures = list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    sizes = [np.prod(each.get_px_size(), dtype=float) for each in pictures]
    if max(sizes, default=0) > MAX_PIXELS:
        raise _too_many_pixels()
    # Asking for the depth decodes the picture, and a JPEG never has one bit for a pixel.
    lossless = (each for each in pictures if "DCTDecode" not in each.get_filters())
    has_one_bit = any(each.get_metadata().bits_per_pixel == 1 for each in lossless)
    return PageImage(_render(page, _PDF_SIDE / max(page.get_size())), has_one_bit)


def _render(page: Any, scale: float) -> Pixels:
    return np.array(page.render(scale, grayscale=True).to_numpy())


def _picture_image(image: Image.Image) -> PageImage:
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
    has_two_shades = image.getcolors(2) is not None
    return PageImage(at_most(np.asarray(image), _PICTURE_SIDE), has_two_shades)


def _too_many_pixels() -> UserError:
    return limits.TooLarge(
        f"It is too large: the limit is {MAX_PIXELS // 10**6} million pixels for a page. "
        "Scan at 200 or 300 dpi."
    )
