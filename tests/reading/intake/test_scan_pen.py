import pytest

from evals.rendering import Style
from evals.rendering.scan import scan_pdf
from reading.intake import read_pages
from reading.intake.pages import MarkKind


def doubted(page):
    kinds = (MarkKind.STRUCK, MarkKind.UNREADABLE)
    starts = [mark.start for mark in page.marks if mark.kind in kinds]
    return sorted({page.text.count("\n", 0, start) for start in starts})


@pytest.mark.parametrize("style", [Style(skew=0.5), Style(dpi=120, bilevel=False)], ids=["office", "coarse"])
def test_a_short_stroke_a_slash_or_a_cross_on_a_negation_or_a_figure_is_never_missed(draft, style):
    rows = [
        ("1. Landlord is ", "not", " in default under the Lease.", [(3, 3.5)]),
        ("2. Tenant has ", "no", " right to buy the Property.", [(-2, 9)]),
        ("3. The deposit held is ", "$4,083.33", " in cash.", [(-1, 8)]),
        ("4. Tenant has ", "2", " options to renew.", [(-2, 9), (9, -2)]),
        ("5. Tenant has ", "not", " assigned the Lease, and pays $4,414.40.", []),
        ("6. The rent is ", "$1,141.00", " a month, and none is prepaid.", [(-2, -2)]),
    ]
    for index, (before, word, after, strokes) in enumerate(rows):
        baseline = 700 - 24 * index
        draft.lines(before + word + after, top=baseline)
        for start, end in strokes:
            draft.line(draft.after(before) - 1, baseline + start, draft.after(before + word) + 1, baseline + end)
    (page,) = read_pages("a", scan_pdf(draft.pdf(), style))
    assert doubted(page) == [0, 1, 2, 3]


def test_a_ring_chooses_an_answer_and_puts_anything_else_in_doubt(draft):
    rows = [
        ("1. Is Landlord in default?   Yes   /   ", "No", ""),
        ("2. Has Tenant sublet any space?   ", "Yes", "   /   No"),
        ("3. The monthly rent is    ", "$4,287.50", "    at present."),
    ]
    for index, (before, word, after) in enumerate(rows):
        baseline = 700 - 32 * index
        draft.lines(before + word + after, top=baseline)
        box = (draft.after(before) - 7, baseline - 6, draft.after(before + word) + 7, baseline + 14)
        draft.arc(*box, startAng=100, extent=360 - 30 * index)
    (page,) = read_pages("a", scan_pdf(draft.pdf(), Style(skew=-0.7)))
    assert [" ".join(line.split()) for line in page.text.split("\n")] == [
        "1. Is Landlord in default? [ ] Yes / [X] No",
        "2. Has Tenant sublet any space? [X] Yes / [ ] No",
        "3. The monthly rent is $4,287.50 at present.",
    ]
    assert doubted(page) == [2]
