"""Picture files, a page at a time, and a page picture's size and turn."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from PIL import Image, ImageOps

from reading.intake import formats
from reading.intake.opener import opened_apart
from reading.intake.refusal import MAX_PIXELS, Refused, check_page_count, check_pixels

LONG_SIDE = 2200  # a letter page at 200 dpi
_FORMATS = ("JPEG", "PNG", "TIFF", "GIF", "BMP", "WEBP", "AVIF")
_FAULTS = (OSError, ValueError, EOFError, SyntaxError, TypeError, KeyError, IndexError, RuntimeError, struct.error)


@contextmanager
def _opened(data: bytes, kinds: tuple[str, ...] = _FORMATS) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=kinds) as image:
            yield image
    except Image.DecompressionBombError as error:
        limit = MAX_PIXELS // 1_000_000
        raise Refused(f"The picture is over the limit of {limit} megapixels. Scan it at 200 to 300 dpi.") from error
    except _FAULTS as error:
        raise Refused("The picture is damaged or cut short. Ask for it again, or save it as JPEG or PNG.") from error


def pixel_size(data: bytes) -> tuple[int, int]:
    """From the header alone; nought by nought for anything that is not a sound picture."""
    with suppress(Refused), _opened(data) as image:
        return image.size
    return 0, 0


def count_pages(data: bytes) -> int:
    """Only a TIFF's frames are pages: a phone's JPEG may carry a preview or a depth map as a second one."""
    if formats.signature(data) == formats.HEIC:
        return 1
    with _opened(data) as image:
        count: int = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        check_page_count(count)
        for frame in range(count):
            image.seek(frame)
            check_pixels(*image.size)
        return count


def picture_page(data: bytes, number: int) -> Image.Image:
    if formats.signature(data) == formats.HEIC:
        return opened_apart("HEIC photo", _heic_page, data)
    with _opened(data) as image:
        image.seek(number - 1)
        return _page(image)


def _heic_page(data: bytes) -> Image.Image:
    import pi_heif

    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    with _opened(data, ("HEIF", "AVIF")) as image:
        return _page(image)


def _page(image: Image.Image) -> Image.Image:
    check_pixels(*image.size)
    image.draft("RGB", (LONG_SIDE, LONG_SIDE))
    across, down = (float(dots) or 1.0 for dots in image.info.get("dpi", (1, 1)))
    page = _on_white(ImageOps.exif_transpose(image))
    # A fax has half as many lines down the page as dots across it.
    height = page.height * (across / down if 1.5 < across / down < 2.5 else 1)
    # A photo has a desk around its page, and so needs more pixels; a small picture is enlarged.
    scale = min(max(page.width, height, LONG_SIDE), 1.2 * LONG_SIDE) / max(page.width, height)
    scale = min(scale, 2.5)
    return page.resize((max(round(page.width * scale), 1), max(round(height * scale), 1)), Image.Resampling.LANCZOS)


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # sixteen bits, which a plain conversion would clip to white
        image = image.convert("I").point(lambda level: level / 256).convert("L")
    if not image.has_transparency_data:
        return image.convert("RGB")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")


def turned(image: Image.Image, degrees: float) -> Image.Image:
    """Counter-clockwise. The page keeps its size, unless it is so askew that it would lose its corners."""
    quarters = round(degrees / 90)
    skew = degrees - 90 * quarters
    upright = image.rotate(90 * quarters, expand=True)
    return upright.rotate(skew, Image.Resampling.BICUBIC, expand=abs(skew) > 3, fillcolor="white")


def fewest_bands(image: Image.Image) -> Image.Image:
    """Most pages have no colour, and one band is turned and encoded in half the time."""
    first, *others = image.split()
    return first if all(band.tobytes() == first.tobytes() for band in others) else image


def as_png(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=3)
    return stream.getvalue()
