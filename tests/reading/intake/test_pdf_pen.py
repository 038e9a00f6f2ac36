import math

import pytest

from reading.intake import read_pages
from reading.intake.pages import MarkKind
from tests.reading.intake.test_pdf_markup import NO_DEFAULT, RENT, annotated

QUESTION = "Is Landlord in default? Yes / No"


def ink(*points):
    xs, ys = points[::2], points[1::2]
    return {"Subtype": "/Ink", "Rect": [min(xs), min(ys), max(xs), max(ys)], "InkList": [list(points)]}


def loop(x, y, across, down, turns=1.15):
    angles = (step * math.tau / 20 for step in range(round(20 * turns)))
    return [edge for a in angles for edge in (x + (across + a / 5) * math.cos(a), y + down * math.sin(a))]


@pytest.mark.parametrize("answer", ["Yes", "No"])
@pytest.mark.parametrize("way", ["path", "outline", "/Ink", "/Circle", "/Square"])
def test_a_ring_round_one_of_two_answers_chooses_it(draft, way, answer):
    left = draft.after(QUESTION[: QUESTION.index(answer)]) - 3
    right = left + draft.stringWidth(answer) + 6
    annotations = [{"Subtype": way, "Rect": [left, 696, right, 712]}] if way in ("/Circle", "/Square") else []
    if way == "path":
        draft.ellipse(left, 696, right, 712)
    elif way == "outline":
        path = draft.beginPath()
        path.ellipse(left, 696, right - left, 16)
        path.ellipse(left - 1, 695, right - left + 2, 18)
        draft.drawPath(path, stroke=0, fill=1)
    elif way == "/Ink":
        annotations = [ink(*loop((left + right) / 2, 704, (right - left) / 2, 7))]
    boxes = "[X] Yes / [ ] No" if answer == "Yes" else "[ ] Yes / [X] No"
    assert annotated(draft.lines(QUESTION), *annotations).text == f"Is Landlord in default? {boxes}"


def test_a_scribble_over_an_answer_does_not_choose_it(draft):
    x = draft.after(QUESTION) - 7
    scribble = [*loop(x, 704, 9, 7), *loop(x, 704, 2, 2), x - 9, 700]
    page = annotated(draft.lines(QUESTION), ink(*scribble))
    assert "[X]" not in page.text
    assert {mark.kind for mark in page.marks} & {MarkKind.STRUCK, MarkKind.UNREADABLE}


@pytest.mark.parametrize("word", ["not", "$3,640.00"])
@pytest.mark.parametrize("way", ["ring", "slash", "upright", "underline", "dot", "long"])
def test_any_other_stroke_on_or_beside_a_negation_or_a_figure_leaves_a_mark(draft, marked, way, word):
    line = NO_DEFAULT if word == "not" else RENT
    x, half = draft.after(line[: line.index(word)]) + draft.stringWidth(word) / 2, draft.stringWidth(word) / 2
    points = {
        "ring": loop(x, 704, half + 3, 8),
        "slash": [x - 3, 697, x + 3, 711],
        "upright": [x, 696, x, 712],
        "underline": [x - half, 698, x + half, 698],
        "dot": [x, 700, x + 0.5, 700.5],
        "long": [x - 10, 600, x + 5, 760],
    }
    page = annotated(draft.lines(line), ink(*points[way]))
    assert any(word in words for words in marked(page, MarkKind.UNREADABLE))
    assert "[illegible]" in page.text.split("\n")[0] or way == "long"


def test_a_line_through_one_digit_leaves_its_figure_in_doubt_even_with_no_picture_of_its_own(draft, marked):
    line = {"Subtype": "/Line", "Rect": [124, 702, 131, 705], "L": [124, 703.5, 131, 703.5]}
    assert "$3,640.00" in marked(annotated(draft.lines(RENT), line), MarkKind.UNREADABLE)


def test_a_tick_box_with_a_bright_fill_is_not_ticked(draft):
    draft.lines("No", left=150).setFillColor("yellow")
    draft.rect(136, 699, 10, 10, fill=1)
    assert read_pages("a", draft.pdf())[0].text == "[ ] No"


def test_a_rounded_frame_of_the_forms_own_leaves_no_mark(draft):
    draft.lines(RENT, NO_DEFAULT).roundRect(66, 600, 300, 113, 6)
    assert read_pages("a", draft.pdf())[0].marks == ()
