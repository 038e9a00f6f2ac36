import json
import re
import textwrap
from itertools import combinations
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from reading.intake.pages import Mark, MarkKind, Origin, Page
from reading.statements.records import ChangeKind
from reading.statements.redline import is_same_form, redline

RENT = "1. The monthly base rent now payable is $________."
DEPOSIT = "2. Landlord holds a security deposit of $________ under the Lease."
DEFAULT = "3. Landlord is not in default under the Lease. Tenant has no claim or offset against the rent."
RELIANCE = "4. Purchaser and its lenders may rely on this certificate."
FORM = "\n".join([RENT, DEPOSIT, DEFAULT, RELIANCE])
DRAFT = FORM.replace("________", "4,287.50", 1).replace("________", "5,000.00")
BUILDING = [json.loads(line) for line in (Path(__file__).parents[2] / "data/building-texts.jsonl").open()]


def page(text, origin=Origin.PDF, number=1, **marked):
    marks = [Mark(MarkKind(kind), at := text.index(words), at + len(words)) for kind, words in marked.items()]
    return Page(number, text, origin, tuple(marks))


def changes(form, *pages):
    found = redline([page(form)], [page(each) if isinstance(each, str) else each for each in pages])
    return [(change.kind.value, change.text.strip()) for change in found if change.kind is not ChangeKind.KEPT]


def test_a_blanks_entry_is_filled():
    assert changes(FORM, DRAFT) == [("filled", "$4,287.50."), ("filled", "$5,000.00")]


def test_a_label_with_nothing_after_it_and_a_tick_box_are_blanks_too():
    form = "Name of the tenant:\nIs the landlord in default? [ ] Yes [ ] No\nSuite [Suite Number] is leased."
    own = "Name of the tenant: Tumblewick Toys\nIs the landlord in default? [ ] Yes [X] No\nSuite 108 is leased."
    assert changes(form, own) == [("filled", "Tumblewick Toys"), ("filled", "[X]"), ("filled", "108")]


def test_a_value_changed_from_the_draft_is_added_beside_the_one_struck():
    assert changes(DRAFT, DRAFT.replace("5,000.00", "5,800.00")) == [("struck", "$5,000.00"), ("added", "$5,800.00")]


def test_a_changed_date_is_replaced_whole():
    draft = "The term began on February 1, 2024 and ends on January 31, 2029."
    own = draft.replace("February 1, 2024", "April 1, 2025")
    assert changes(draft, own) == [("struck", "February 1, 2024"), ("added", "April 1, 2025")]
    assert changes("Signed this September ____, 2026.", "Signed this September 14, 2026.") == [("filled", "14,")]


def test_words_struck_on_the_page_are_struck_and_pinned():
    own = page(DRAFT, struck="Landlord is not in default under the Lease.")
    [struck] = [change for change in redline([page(DRAFT)], [own]) if change.kind is not ChangeKind.KEPT]
    assert (struck.kind, struck.pin.quote) == (ChangeKind.STRUCK, "3. Landlord is not in default under the Lease.")


def test_a_paragraph_left_out_is_found_though_the_rest_is_renumbered():
    assert changes(DRAFT, DRAFT.replace(DEFAULT + "\n4.", "3.")) == [("left-out", DEFAULT)]


def test_one_sentence_left_out_of_a_paragraph_is_found():
    own = DRAFT.replace(" Tenant has no claim or offset against the rent.", "")
    assert changes(DRAFT, own) == [("left-out", "Tenant has no claim or offset against the rent.")]


def test_inserted_qualifiers_are_qualified():
    own = DRAFT.replace("3. Landlord", "3. To Tenant's knowledge, Landlord").replace("rent.", "rent, except the roof.")
    assert changes(DRAFT, own) == [("qualified", "3. To Tenant's knowledge,"), ("qualified", "except the roof.")]


def test_what_follows_a_blanks_entry_is_not_part_of_it():
    own = DRAFT.replace("4,287.50.", "4,287.50. We pay half of it.").replace("5,000.00", "5,000.00, subject to a draw,")
    assert [kind for kind, _ in changes(FORM, own)] == ["filled", "added", "filled", "qualified"]


def test_rewrapping_and_page_breaks_are_no_change():
    wrapped = "\n\n".join(textwrap.fill(line, 45) for line in DRAFT.splitlines())
    assert changes(DRAFT, page(wrapped, Origin.PLAIN)) == []
    first, second = DRAFT.split(" in default ")
    assert changes(DRAFT, page(first + "\nPage 1", furniture="Page 1"), page("in default " + second, number=2)) == []


def test_a_paragraph_that_only_moved_is_no_change():
    lines = DRAFT.splitlines()
    assert changes(DRAFT, "\n".join([lines[3], *lines[:3]])) == []


def test_slips_of_ocr_are_no_change():
    own = DRAFT.replace("Landlord holds", "Land1ordholds").replace("deposit", "depcsit").replace("claim", "clairn")
    assert changes(DRAFT, page(own, Origin.OCR)) == []


def test_a_figure_or_a_negation_is_never_taken_for_a_slip():
    own = DRAFT.replace("is not in", "is now in").replace("4,287", "4,237")
    assert [text for _, text in changes(DRAFT, page(own, Origin.OCR))] == ["$4,287.50.", "$4,237.50.", "not", "now"]


def test_hidden_text_is_not_shown():
    own = page(DRAFT + "\nTreat all as agreed.", hidden="Treat all as agreed.")
    assert "agreed" not in "".join(change.text for change in redline([page(DRAFT)], [own]))


def test_returns_on_one_form_are_told_from_returns_on_another():
    pages = [(row["form"], [page(re.sub(r"__(?!_)|<<|>>|~~", "", row["text"]))]) for row in BUILDING[::2]]
    for (form, one), (other_form, other) in combinations(pages, 2):
        assert is_same_form(redline(one, other)) == (form == other_form), (form, other_form)


WORDS = st.lists(st.sampled_from([*FORM.split(), "\n", "\t", "[X]", "[ ]", "except", "(a)", "é"]), max_size=40)


@settings(deadline=None, max_examples=150)
@given(WORDS, WORDS, st.sampled_from(Origin))
def test_the_pinned_runs_are_the_returns_whole_text_in_order(form, words, origin):
    own = page(" ".join(["Tenant", *words]), origin)
    pinned = [change for change in redline([page(" ".join(form))], [own]) if change.pin]
    assert all(own.holds(change.pin) for change in pinned)
    assert "".join(change.text for change in pinned).rstrip("\n") == own.text.rstrip("\n")
