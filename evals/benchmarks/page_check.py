"""What the check of a PDF's text against its picture adds to ordinary text PDFs, in processor time."""

import time
from collections.abc import Callable, Sequence
from importlib.resources import files
from unittest import mock

from certificates.pipeline import compare
from evals.benchmarks.measurement import Measurement
from reading.intake import formats, needs_ocr, read_pages
from reading.intake.pdf import content
from reading.intake.pdf.page_check import Checked

ROUNDS = 3


def page_check(scale: float) -> list[Measurement]:
    demo = files("review").joinpath("demo")
    returns = [each for folder in ("returns", "heron-ridge/returns") for each in demo.joinpath(folder).iterdir()]
    contents = (each.read_bytes() for each in sorted(returns, key=lambda each: each.name))
    pdfs = [data for data in contents if formats.media_type(data) == formats.PDF and not needs_ocr(data)]
    warm_up, *pdfs = pdfs[: max(2, round(len(pdfs) * scale))]
    checked, unchecked = map(sum, zip(*map(_side_by_side, pdfs), strict=True))
    pages = sum(len(read_pages("return", data)) for data in pdfs)
    _read_whole([warm_up])  # the models are not timed while they load
    whole = _seconds(lambda: _read_whole(pdfs))
    added = checked - unchecked
    return [
        Measurement("a page of a text PDF, from bytes to paragraphs", 1000 * checked / pages, "ms"),
        Measurement("the same with the check off", 1000 * unchecked / pages, "ms"),
        Measurement("what the check adds to the pages alone", 100 * added / unchecked, "%", at_most=25),
        Measurement("what it adds to a whole reading", 100 * added / (whole - added), "%", at_most=25),
    ]


def _side_by_side(data: bytes) -> tuple[float, float]:
    """The best of some rounds with the check, and without it."""
    checked, unchecked = [], []
    for _ in range(ROUNDS):
        checked.append(_seconds(lambda: read_pages("return", data)))
        with mock.patch.object(content, "check_page", lambda *_: Checked()):
            unchecked.append(_seconds(lambda: read_pages("return", data)))
    return min(checked), min(unchecked)


def _read_whole(pdfs: Sequence[bytes]) -> None:
    list(compare([(f"{number}.pdf", data) for number, data in enumerate(pdfs)]))


def _seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started
