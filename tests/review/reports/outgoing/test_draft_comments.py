from datetime import date

import pytest

from reading.values.amendment import Amendment
from review.selectors.ledger import Ledger
from review.services.annotations import set_comment
from tests.deal import exported
from tests.factories import certificate_for, lease_in
from tests.outgoing import DRAFT, LEASE, NO_DEFAULT, NO_OFFSET, on_the_form, with_file, word_text

MAY_1 = LEASE.replace("________", "May 1, 2020")
AMENDMENTS = (Amendment("First Amendment", date(2021, 2, 3)), Amendment("Second Amendment", date(2024, 5, 4)))


def comments(acquisition, user, **options):
    return word_text(exported(acquisition, user, "draft-comments", **options))


def test_it_has_each_drafts_differences_and_comments_and_nothing_of_any_return(deal, manager, analyst):
    draft = certificate_for(lease_in(deal.acquisition, "160", "Hazel Hats"), {"security-deposit": None}, **DRAFT)
    set_comment(draft, "security-deposit", analyst, "The ledger shows the deposit.")
    certificate_for(lease_in(deal.acquisition, "170", "Ivy Inks", values={"renewal-options": None}), **DRAFT)
    text = comments(deal.acquisition, manager)
    assert "Of 3 drafts compared, 2 have comments." in text
    assert "Draft: $1.00 / File: $5,000.00 (rent-roll.csv, row 2, as of Sep 1, 2026) / Difference: -$4,999.00" in text
    assert "The draft leaves this blank." in text and "Comment: The ledger shows the deposit." in text
    assert "No comment (1): Ivy Inks" in text and "No draft in hand (1): Elm Tailors" in text
    assert "Wording was not compared for 3 drafts" in text
    assert "Anchor" not in text


@pytest.mark.parametrize("lists_amendments", [True, False])
def test_an_amendment_left_out_or_misdated_and_a_wrong_lease_date_are_each_said_once(
    acquisition, manager, lists_amendments
):
    lease = with_file(lease_in(acquisition), amendments=AMENDMENTS, dated=date(2020, 3, 1))
    exhibit = "2. First Amendment to Lease dated February 3, 2022"
    on_the_form(lease, MAY_1, NO_DEFAULT, NO_OFFSET, exhibit, lists_amendments=lists_amendments, **DRAFT)
    text = comments(acquisition, manager)
    assert text.count("The file lists the Second Amendment of May 4, 2024, which the draft") == 1
    assert "The draft dates the lease May 1, 2020; the file has Mar 1, 2020. / “Lease dated May 1, 2020”" in text
    assert "The draft dates the First Amendment Feb 3, 2022; the file has Feb 3, 2021." in text
    assert text.count(" / Difference | ") == 3 and "Change to the form" not in text


def test_what_the_document_says_of_a_draft_is_a_row_that_can_be_chosen_and_commented_on(acquisition, manager):
    lease = with_file(lease_in(acquisition), amendments=AMENDMENTS, dated=date(2020, 3, 1))
    exhibit = "2. First Amendment to Lease dated February 3, 2022"
    draft = on_the_form(lease, MAY_1, NO_DEFAULT, NO_OFFSET, exhibit, **DRAFT)
    rows = {row.label: row for row in Ledger(acquisition).rows(drafts=True)}
    assert list(rows) == ["Date of the lease", "Amendment left out", "Date of an amendment"]
    key = rows["Date of the lease"].key
    set_comment(draft, key, manager, "See the first page of the lease.")
    text = comments(acquisition, manager, chosen=[f"{draft.public_id}/{key}"])
    assert "Comment: See the first page of the lease." in text and "Amendment" not in text


def test_a_return_that_names_no_amendment_and_was_not_asked_to_gains_no_row(acquisition):
    on_the_form(with_file(lease_in(acquisition), amendments=AMENDMENTS), MAY_1, NO_DEFAULT, NO_OFFSET)
    assert Ledger(acquisition).rows() == []


def test_an_amendment_whose_name_holds_an_impossible_day_is_printed_as_the_file_spells_it(acquisition, manager):
    lease = with_file(lease_in(acquisition), amendments=(Amendment("Letter of 2021-02-31"),))
    on_the_form(lease, MAY_1, NO_DEFAULT, NO_OFFSET, lists_amendments=True, **DRAFT)
    assert "the Letter of 2021-02-31, which the draft leaves out" in comments(acquisition, manager)


def test_a_draft_that_fits_the_file_and_the_form_has_no_comment(acquisition, manager):
    lease = with_file(lease_in(acquisition), amendments=AMENDMENTS[:1], dated=date(2020, 5, 1))
    exhibit = "2. First Amendment to Lease dated February 3, 2021"
    on_the_form(lease, "DRAFT", MAY_1, NO_DEFAULT, NO_OFFSET, exhibit, **DRAFT)
    text = comments(acquisition, manager)
    assert "Of 1 draft compared, 0 have comments." in text and "not compared" not in text


def test_with_no_lease_date_in_the_file_it_says_so_and_still_finds_a_draft_at_odds_with_itself(acquisition, manager):
    on_the_form(lease_in(acquisition), MAY_1, NO_DEFAULT, NO_OFFSET, "1. Lease dated May 7, 2020", **DRAFT)
    text = comments(acquisition, manager)
    assert "The draft dates the lease May 7, 2020; on page 1 it gives May 1, 2020." in text
    assert "The lease's date was not compared for 1 draft" in text


def test_a_change_to_the_sellers_template_is_said_once_and_one_drafts_own_is_said_under_it(acquisition, manager):
    known = f"To Tenant's knowledge, {NO_DEFAULT}"
    for suite in ("101", "102", "103"):
        on_the_form(lease_in(acquisition, suite), MAY_1, known, NO_OFFSET, **DRAFT)
    on_the_form(lease_in(acquisition, "104"), MAY_1, known, **DRAFT)
    common, own = comments(acquisition, manager).split("1. Tenant of 104 LLC")
    assert f"In all 4 drafts. / “[+To Tenant's knowledge, +]{NO_DEFAULT}”" in common
    assert NO_DEFAULT not in own and f"Paragraph left out / Change to the form | “[-{NO_OFFSET}-]”" in own
    assert "See also A.1" in own and "Only A.1 (3)" in own


def test_a_draft_of_no_lease_is_not_passed_over_and_stays_out_of_a_propertys_comments(deal, manager):
    certificate_for(None, acquisition=deal.acquisition, **DRAFT)
    assert "It matches no lease in the file" in comments(deal.acquisition, manager)
    assert "Nobody Known" not in comments(deal.acquisition, manager, building=deal.clear.lease.property)


def test_only_the_chosen_rows_of_drafts_go_to_the_seller(deal, manager):
    boxes = {"base-rent": "4321.00", "security-deposit": "8765.00"}
    draft = certificate_for(lease_in(deal.acquisition), boxes, **DRAFT)
    text = comments(deal.acquisition, manager, chosen=[f"{draft.public_id}/base-rent"])
    assert [words in text for words in ("1 of the 3 rows", "$4,321", "$8,765", "Fig")] == [True, True, False, False]
