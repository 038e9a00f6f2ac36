"""The lease papers' own values in what goes out."""

import pytest
from django.urls import reverse

from review.models import Export
from tests.deal import export_of, exported, pdf_text, workbook_in
from tests.disclosing import disclosing
from tests.factories import certificate_for
from tests.outgoing import DRAFT, word_text
from tests.three_ways import PURCHASE, UNCITED, leased

THREE_WAYS = "$5,000.00 / File: $5,000.00 (rent-roll.csv, row 2, as of Sep 1, 2026) / Lease: $5,150.00"


@pytest.mark.parametrize(("kind", "paper"), [("schedule", {}), ("draft-comments", DRAFT)])
def test_a_paper_that_agrees_with_the_roll_is_still_shown_against_the_lease(acquisition, manager, kind, paper):
    certificate_for(leased(acquisition), **paper)
    text = word_text(exported(acquisition, manager, kind))
    assert THREE_WAYS in text and "$61,800.00” (marsh-lease.txt, page 2)" in text
    assert UNCITED not in text


def test_a_row_has_the_leases_value_or_right_with_its_clause_and_is_not_said_twice(acquisition, manager):
    disclosing(leased(acquisition), ("purchase-right", "Tenant may buy.", None), boxes={"base-rent": "4000.00"})
    text = word_text(exported(acquisition, manager, "schedule"))
    assert text.count("Lease: $5,150.00") == 1 and "Difference: -$1,000.00 (from the file)" in text
    assert f"Right in the lease: stands / “Tenant may buy.” / Lease: “{PURCHASE}” (marsh-lease.txt, page 2)" in text


def test_a_difference_goes_out_before_any_certificate_is_back(acquisition, manager):
    leased(acquisition)
    assert "Marsh Optics, Inc. (Suite 210): Area in square feet" in word_text(
        exported(acquisition, manager, "schedule")
    )
    assert "Area in square feet 2,000 2,400" in pdf_text(exported(acquisition, manager, "summary"))
    memo = pdf_text(exported(acquisition, manager, "pdf"))
    assert "differs from the lease papers in 2 places" in memo and "(marsh-lease.txt, page 2)" in memo
    assert len(export_of(acquisition, manager, "csv").snapshot.rows) == 2


def test_the_lease_abstract_is_made_for_the_team_alone(acquisition, client_of, manager, viewer):
    leased(acquisition)
    address = reverse("exports", args=[acquisition.public_id])
    for user, more in ((viewer, {}), (manager, {"for_seller": "on"})):
        assert "only as a team copy" in client_of(user).post(address, {"format": "abstract", **more}).text
    assert not Export.objects.of(acquisition).exists()
    assert "Terms" in workbook_in(exported(acquisition, manager, "abstract")).sheetnames
