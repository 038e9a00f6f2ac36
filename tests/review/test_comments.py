"""A comment is for outsiders and a note is not, whether it is on a row or on a lease's value."""

from datetime import date

import pytest
from django.urls import reverse

from review.selectors.lease_notes import lease_notes_of
from review.selectors.ledger import Ledger
from review.services.annotations import add_note, set_comment
from review.services.entered import AnnotationRefused
from review.services.lease_notes import add_lease_note
from tests.deal import all_text, api_client_of, csv_rows, exported
from tests.factories import certificate_for, lease_in

SHORT = {"base-rent": "4800.00"}


@pytest.fixture
def oak(acquisition):
    return certificate_for(lease_in(acquisition, "100", "Oak LLC"), SHORT)


def comments(acquisition):
    return [(row.comment, row.comment_by) for row in Ledger(acquisition).rows()]


def test_outsiders_get_the_latest_comment_and_neither_a_note_nor_an_earlier_comment(
    acquisition, oak, analyst, viewer, client_of
):
    add_note(oak, "base-rent", analyst, "INTERNAL")
    set_comment(oak, "base-rent", analyst, "MISTAKEN")
    set_comment(oak, "base-rent", analyst, "=See the third amendment.")
    (row,) = csv_rows(exported(acquisition, analyst, "csv"))
    assert row["Comment"] == "'=See the third amendment."
    seen = [all_text(exported(acquisition, analyst, "pack", with_notes=False))]
    for route, records in (("certificate", [oak]), ("lease", [oak.lease]), ("exceptions", [])):
        address = reverse(route, args=[each.public_id for each in (acquisition, *records)])
        seen.append(client_of(viewer).get(address).text)
    for route in ("api-annotations-list", "api-exceptions-list"):
        seen.append(api_client_of(viewer).get(reverse(route, args=[acquisition.public_id])).text)
    assert "See the third amendment." in seen[-1]
    assert not [text for text in seen if "INTERNAL" in text or "MISTAKEN" in text]


def test_an_empty_comment_takes_the_last_one_off(acquisition, oak, analyst):
    with pytest.raises(AnnotationRefused, match="The comment is empty"):
        set_comment(oak, "base-rent", analyst, " ")
    set_comment(oak, "base-rent", analyst, "It is $200 short.")
    set_comment(oak, "base-rent", analyst, "")
    assert comments(acquisition) == [("", "")]


def test_a_comment_follows_its_row_to_a_new_version_only_while_the_row_is_the_same(acquisition, oak, analyst):
    set_comment(oak, "base-rent", analyst, "It is $200 short.")
    certificate_for(oak.lease, SHORT, dated=date(2026, 9, 20))
    assert comments(acquisition) == [("It is $200 short.", "Anil Analyst")]
    certificate_for(oak.lease, {"base-rent": "4000.00"}, dated=date(2026, 9, 21))
    assert comments(acquisition) == [("", "")]


def test_a_row_that_is_not_listed_takes_no_comment(oak, analyst):
    with pytest.raises(AnnotationRefused, match="not on the exception list"):
        set_comment(oak, "security-deposit", analyst, "All is well.")


def test_a_note_on_a_leases_value_is_kept_under_its_term_and_is_in_no_copy_for_outsiders(acquisition, oak, analyst):
    add_lease_note(oak.lease, "base-rent", analyst, "Really 4,812.34.")
    with pytest.raises(AnnotationRefused, match="no such term"):
        add_lease_note(oak.lease, "weather", analyst, "Fine.")
    assert {key: [note.text for note in notes] for key, notes in lease_notes_of(oak.lease).items()} == {
        "base-rent": ["Really 4,812.34."]
    }
    assert "4,812.34" not in all_text(exported(acquisition, analyst, "pack", with_notes=False))
