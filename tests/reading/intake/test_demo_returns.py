import re

import pytest

from evals.rendering import printed_text
from reading.intake import needs_ocr, read_pages
from reading.intake.pages import MarkKind

SCANS = (4, 9, 14, 19, 24, 29, 34)
RUNS_OVER_A_PAGE = 6


@pytest.mark.parametrize("number", [number for number in range(1, 37) if number not in SCANS])
def test_a_return_gives_the_paragraphs_rows_and_marks_of_its_source(number, demo_return, marked):
    data, source = demo_return(number)
    pages = read_pages("a", data)
    text = (" " if number == RUNS_OVER_A_PAGE else "\n").join(page.text for page in pages)
    assert text == re.sub("_{5,}", "________", printed_text(source))
    for kind, pattern in ((MarkKind.STRUCK, "~~(.+?)~~"), (MarkKind.ADDED, "<<(.+?)>>")):
        assert " ".join(words for page in pages for words in marked(page, kind)) == " ".join(
            re.findall(pattern, source)
        )


def test_only_the_scans_need_ocr(demo_return):
    assert tuple(number for number in range(1, 37) if needs_ocr(demo_return(number)[0])) == SCANS


def test_a_scan_that_is_upside_down_keeps_its_table_and_its_strike_out(demo_return, marked):
    data, source = demo_return(14)
    first, _ = read_pages("a", data)
    assert 178 < first.rotation < 182
    assert "\nAug. 1, 2026 to July 31, 2028\t$111,000.00\t$9,250.00\n" in first.text
    assert marked(first, MarkKind.STRUCK) == re.findall("~~(.+?)~~", source)
    assert first.text.endswith("obligations is $9,000.00.")
