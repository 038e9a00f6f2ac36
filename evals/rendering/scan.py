"""A PDF as it comes back from an office scanner: askew, grainy, and with no text in it."""

import io

import numpy as np
from PIL import Image, ImageFilter

from evals.rendering.styles import Style
from reading.intake.pdf.opening import held_page, opened, page_numbers
from reading.intake.pdf.scanned import render


def scan_pdf(pdf: bytes, style: Style) -> bytes:
    first, *rest = scan_pages(pdf, style)
    stream = io.BytesIO()
    first.save(stream, "PDF", save_all=True, append_images=rest, resolution=style.dpi, creationDate=None, modDate=None)
    return stream.getvalue()


def scan_pages(pdf: bytes, style: Style) -> list[Image.Image]:
    grain = np.random.default_rng(abs(style.seed))
    pictures = []
    with opened(pdf) as document:
        for number in page_numbers(document):
            with held_page(document, number) as page:
                clean = render(page, round(max(page.get_size()) * style.dpi / 72))
            pictures.append(_scanned(clean, style, grain))
    return pictures


def _scanned(page: Image.Image, style: Style, grain: np.random.Generator) -> Image.Image:
    askew = page.convert("L").rotate(style.skew, Image.Resampling.BICUBIC, fillcolor=255)
    levels = np.asarray(askew.filter(ImageFilter.GaussianBlur(0.5)), np.float32)
    levels = levels + grain.standard_normal(levels.shape, np.float32) * style.noise
    picture = Image.fromarray(levels > 160 if style.bilevel else levels.clip(0, 255).astype(np.uint8))
    return picture.rotate(style.turn, expand=True)
