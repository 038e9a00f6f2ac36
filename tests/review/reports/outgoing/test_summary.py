import re
from datetime import date
from decimal import Decimal

import pytest

from reading.statements.records import Notice
from review.models import DeliveryTerms, Measure, Party
from review.reports.outgoing.naming import abridged
from review.reports.outgoing.words import Ink, Words
from review.services.added_rows import add_row
from review.services.annotations import set_comment
from tests.deal import export_of, exported, pdf_text
from tests.disclosing import ALLOWANCE, LEAVES, LETTER, disclosing
from tests.factories import certificate_for, lease_in
from tests.outgoing import NO_OFFSET, pdf_pages

BANKRUPT = ("bankruptcy", "Tenant filed under Chapter 11 in May.", None)
OVERBILLED = ("expenses", "Tenant was overbilled by $1,000.50.", "1000.50")
COURTESY = ("other", "Happy holidays, and thank you.", None)


@pytest.mark.parametrize("kind", ["summary", "pdf"])
def test_the_first_page_has_the_weightiest_first_and_the_stated_sums_apart_from_the_totals(deal, manager, kind):
    disclosing(lease_in(deal.acquisition, "160", "Hazel Hats"), COURTESY, OVERBILLED, ALLOWANCE, LETTER)
    disclosing(lease_in(deal.acquisition, "170", "Ivy Inks"), LEAVES, BANKRUPT)
    first = pdf_pages(exported(deal.acquisition, manager, kind))[0]
    places = [first.index(words) for _, words, _ in (BANKRUPT, LEAVES, ALLOWANCE, OVERBILLED)]
    assert places == sorted(places)
    assert "Sums that tenants state $23,500.50 Monthly rent at issue -$950.00 Balances at issue -$540.00" in first
    assert "Analysts: -$440.00" in first and "held and not claimed: $50,000.00" in first
    assert "Purchase agreement: 75% of leased area" in first
    assert "Happy holidays" not in first and "Other (2)" in first


@pytest.mark.parametrize("kind", ["summary", "pdf"])
def test_the_first_page_of_one_propertys_copy_says_that_it_is(deal, manager, kind):
    copy = exported(deal.acquisition, manager, kind, building=deal.elsewhere.lease.property)
    assert "Birch Row only" in pdf_pages(copy)[0]


def test_it_speaks_plainly_with_one_line_of_run_quality(deal, manager):
    text = pdf_text(exported(deal.acquisition, manager, "summary"))
    assert re.findall(r"(?i)reader|confiden|unsure|CLERICAL|NOT-CERTIFIED", text) == []
    assert "has 14 rows, of which 12 await a person's reading. The picture is incomplete: 2 outstanding" in text


def test_only_the_lenders_copy_has_the_lenders_terms_and_no_viewer_has_it(deal, manager, viewer):
    DeliveryTerms.objects.create(acquisition=deal.acquisition, party=Party.LENDER, share=97, measure=Measure.RENT)
    secrets = ("Lender: 97% of monthly base rent", "9,000", "$8,950.00", "Not for the seller")
    assert all(words in pdf_text(exported(deal.acquisition, manager, "summary")) for words in secrets)
    assert "lender copy summary.pdf" in export_of(deal.acquisition, manager, "summary").file_name
    for copy in (
        exported(deal.acquisition, viewer, "summary"),
        exported(deal.acquisition, manager, "summary", with_notes=False),
    ):
        assert [words for words in secrets if words in pdf_text(copy)] == []


def test_it_names_the_major_tenants_the_outstanding_and_those_going_stale(acquisition, manager):
    acquisition.closing_date = date(2026, 10, 1)
    acquisition.save()
    DeliveryTerms.objects.create(acquisition=acquisition, share=Decimal(75), fresh_days=30)
    disclosing(lease_in(acquisition, "100", "Oak LLC", is_major=True), LEAVES, dated=date(2026, 8, 31))
    certificate_for(lease_in(acquisition, "110", "Pine LLC"), dated=date(2026, 9, 1))
    lease_in(acquisition, "120", "Rowan LLC", due_on=date(2020, 1, 2))
    text = pdf_text(exported(acquisition, manager, "summary"))
    assert "Oak LLC (Suite 100) Signed Aug 31, 2026 Right to leave early" in text
    assert "Overdue (1) Rowan LLC (Suite 120)" in text
    assert (
        "1 for a closing on Oct 1, 2026: Oak LLC (Suite 100) Next, for a closing on or after Oct 2, 2026: Pine" in text
    )


def test_with_no_terms_it_gives_the_usual_shares_and_the_oldest_returns(acquisition, manager):
    certificate_for(lease_in(acquisition, "100", "Oak LLC", area=3000), dated=date(2026, 8, 31))
    certificate_for(lease_in(acquisition, "110", "Pine LLC", area=500), dated=None)
    lease_in(acquisition, "120", area=500)
    text = pdf_text(exported(acquisition, manager, "summary"))
    assert "by number 66.6% By leased area 87.5%" in text
    assert "Returned undated (1) Pine LLC" in text and "Oldest returns Oak LLC (Suite 100), Aug 31, 2026" in text


def test_a_denial_that_was_left_out_is_not_given_as_the_tenants_words(acquisition, manager):
    left_out = Notice("left-out", f'The return leaves out these words of the form: "{NO_OFFSET}"', None, True, "offset")
    disclosing(lease_in(acquisition), notices=[left_out])
    assert f"removed from the form “{NO_OFFSET}”" in pdf_text(exported(acquisition, manager, "summary"))


@pytest.mark.parametrize("kind", ["summary", "pdf"])
def test_it_carries_comments_and_what_an_analyst_added_even_under_no_topic(deal, manager, analyst, kind):
    set_comment(deal.asserted, "base-rent", analyst, "We have no Second Amendment.")
    add_row(deal.clear, analyst, "Renewal options remaining: 1", "other")
    pages = pdf_pages(exported(deal.acquisition, manager, kind))
    assert "added by Anil Analyst “Renewal options remaining: 1”" in pages[0]
    assert "We have no Second Amendment." in " ".join(pages)


def test_long_names_and_quotes_under_many_topics_and_terms_still_make_two_pages(acquisition, manager):
    topics = [topic.key for topic in acquisition.catalogue.all_topics]
    for number in range(12):
        lease = lease_in(acquisition, None, f"{number} Very Long " * 20, building=f"House {number} " * 9, is_major=True)
        said = [(key, f"{'Many words. ' * 90}Except ${at + 1}.00.", str(at + 1)) for at, key in enumerate(topics)]
        disclosing(lease, *said, boxes={"base-rent": "1.00"})
    for party in Party:
        DeliveryTerms.objects.create(acquisition=acquisition, party=party, share=80, each_property=True, fresh_days=9)
    first, _ = pdf_pages(exported(acquisition, manager, "summary"))
    assert all(words in first for words in ("Bankruptcy", "[…]", "Except $1.00.", "of 12 properties", "All topics"))


def test_a_deal_with_nothing_back_shows_no_zero_that_would_read_as_agreement(acquisition, manager):
    lease_in(acquisition)
    (page,) = pdf_pages(exported(acquisition, manager, "summary"))
    assert "$0.00" not in page and "Leases returned 0 of 1" in page


def test_a_quote_that_is_cut_keeps_its_end_and_its_strikes():
    quote = [Words("word " * 100), Words("except this", Ink.STRUCK)]
    *_, cut, before, last = abridged(quote, 100)
    assert (cut.text, before.text[:4], last) == (" […] ", "word", quote[1])
