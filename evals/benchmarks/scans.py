"""What a scan costs beside bare OCR of the same pages."""

import time
from importlib.resources import files

from evals.benchmarks.measurement import Measurement
from reading.intake import needs_ocr, read_pages
from reading.intake.pages import Page

SCANS = 7


def scans(scale: float) -> list[Measurement]:
    returns = sorted(files("review").joinpath("demo/returns").iterdir(), key=lambda each: each.name)
    scans = [data for each in returns if needs_ocr(data := each.read_bytes())][: max(1, round(SCANS * scale))]
    read_pages("warm-up", scans[0])  # neither side is timed while it loads its models
    started = time.perf_counter()
    read = [read_pages("scan", scan) for scan in scans]
    seconds, pages = time.perf_counter() - started, sum(map(len, read))
    bare = _bare_seconds(scans, read)
    return [
        Measurement("a scanned page, from bytes to paragraphs", seconds / pages, "s"),
        Measurement("the same page through bare RapidOCR", bare / pages, "s"),
        Measurement("a scan's cost against bare OCR", seconds / bare, "x", at_most=0.9),
    ]


def _bare_seconds(scans: list[bytes], read: list[list[Page]]) -> float:
    """RapidOCR with its default settings, on pages that are already drawn."""
    from rapidocr import RapidOCR

    from reading.intake.pdf import pdf_page

    engine = RapidOCR(params={"Global.log_level": "error"})
    pictures = [pdf_page(scan, page.number) for scan, pages in zip(scans, read, strict=True) for page in pages]
    engine(pictures[0])
    started = time.perf_counter()
    for picture in pictures:
        engine(picture)
    return time.perf_counter() - started
