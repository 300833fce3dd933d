"""Reads a PNG or a JPEG as a scan of one page."""

import io
import math

from PIL import Image, ImageOps, UnidentifiedImageError

from grounded.knowledge.formats import ocr
from grounded.knowledge.formats.layout.document import laid_out
from grounded.knowledge.formats.transcriber import Transcriber
from grounded.knowledge.types import Extract, UnreachedError, UnreadableError

MOST_PIXELS = 100_000_000
MOST_PIXELS_READ = 25_000_000
LONGEST_SIDE_READ = 32_000
# Tesseract misreads letters as small as a screen's.
BEST_WIDTH = 3000
MOST_ENLARGED = 3


def read_picture(data: bytes, transcriber: Transcriber) -> Extract:
    picture = opened(data)
    if not ocr.engine():
        raise UnreachedError(f"It is a picture. {ocr.NO_ENGINE}")
    scan = ocr.recognised(picture.convert("L"))
    if not scan.words:
        raise UnreadableError("OCR found no text that it could read in the picture.")
    extract = laid_out([ocr.sheet_of(scan, transcriber)])
    return transcriber.finished(extract.model_copy(update={"scanned_pages": (1,)}))


def opened(data: bytes) -> Image.Image:
    """Upright, on white, and at a size that suits OCR."""
    too_large = UnreadableError(f"The picture has more than {MOST_PIXELS // 10**6} million pixels. Make it smaller.")
    try:
        picture: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise UnreadableError("This is not a PNG or a JPEG, whatever its name. Save it again as one.") from error
    if picture.width * picture.height > MOST_PIXELS:
        raise too_large
    picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith("I"):
        picture = picture.point(lambda level: level / 257)
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    scale = bounded_scale(min(max(BEST_WIDTH / picture.width, 1), MOST_ENLARGED), *picture.size)
    return ImageOps.scale(picture.convert("RGB"), scale, Image.Resampling.LANCZOS)


def bounded_scale(wanted: float, width: float, height: float) -> float:
    return min(wanted, math.sqrt(MOST_PIXELS_READ / (width * height)), LONGEST_SIDE_READ / max(width, height))
