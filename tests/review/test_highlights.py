from dataclasses import replace

from reading.intake.pages import Mark, MarkKind, Origin, Page, Word
from review.highlights import Cited, ShownPage

WORDS = (Word(0, 4, 0.1, 0.1, 0.2, 0.12), Word(5, 7, 0.3, 0.1, 0.4, 0.12), Word(8, 14, 0.1, 0.14, 0.25, 0.16))
PAGE = Page(1, "Rent is abated now", Origin.PDF, (Mark(MarkKind.STRUCK, 8, 18),), WORDS)


def test_a_quote_gets_one_patch_for_each_printed_line():
    patches = ShownPage(PAGE, [Cited("base-rent", PAGE.pin(0, 14), True)]).patches
    assert [(p.left, p.top, p.width) for p in patches] == [(0.098, 0.098, 0.304), (0.098, 0.138, 0.154)]


def test_runs_keep_the_whole_text_where_quotes_and_marks_overlap():
    runs = list(ShownPage(PAGE, [Cited("a", PAGE.pin(0, 14), False), Cited("b", PAGE.pin(5, 7), True)]).runs)
    assert "".join(run.text for run in runs) == PAGE.text
    assert [(run.keys, run.marks) for run in runs] == [
        ("a", ""),
        ("a b", ""),
        ("a", ""),
        ("a", "is-struck"),
        ("", "is-struck"),
    ]


def test_a_pin_into_another_page_highlights_nothing():
    assert ShownPage(PAGE, [Cited("a", replace(PAGE.pin(0, 4), page=2), True)]).patches == []
