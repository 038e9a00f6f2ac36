"""Invented returns, as Chromium, LibreOffice and PDF editors write them."""

from pathlib import Path

import pytest

from reading.intake import needs_ocr, read_pages
from reading.intake.pages import MarkKind, Origin

FOLDER = Path(__file__).parents[2] / "data/pdfs"


def page_of(name):
    return read_pages(name, (FOLDER / f"{name}.pdf").read_bytes())[0]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("comb", "is $ 5310.00 in cash."),
        ("comb", "expires on 04/30/2030."),
        ("svg-ring", "Lease? [ ] Yes / [X] No"),
        ("footnote", "has 2 remaining options to renew the Lease. Each is for five years."),
        ("black-highlight", "is [illegible] in cash."),
        ("off-layer", "is ________ in cash."),
        ("type3", "is $5,530.00 in cash."),
        ("styled", "through May 31st, 2026"),
        ("styled", "the first office fit-out"),
        ("styled", "Shadow 1,234"),
        ("no-unicode", "is $6,120.00 in cash."),
    ],
)
def test_a_return_reads_as_it_looks(name, words):
    assert words in page_of(name).text


def test_bands_shading_highlights_and_a_watermark_hide_nothing(marked):
    page = page_of("styled")
    assert (page.origin, marked(page, MarkKind.HIDDEN), marked(page, MarkKind.BLACKED_OUT)) == (Origin.PDF, [], [])


def test_a_figure_struck_by_combining_strokes_is_one_struck_figure(marked):
    assert marked(page_of("combining"), MarkKind.STRUCK) == ["$3,180.00"]


def test_a_figure_over_a_clipped_one_whose_letters_it_shares_is_read_from_the_picture():
    assert needs_ocr((FOLDER / "clipped.pdf").read_bytes())
