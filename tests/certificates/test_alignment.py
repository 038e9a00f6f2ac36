"""A return is compared with both the blank form and its lease's draft."""

from dataclasses import replace

from certificates.alignment import beside_both
from reading.statements.records import Box, BoxState, CertificateKind, Change, ChangeKind, ItemStatement, Notice
from tests.factories import as_read

_, PLAIN, _ = as_read("100", {"prepaid-rent": ...}, note="The roof leaks.")
ALIGNED = replace(
    PLAIN,
    redline=(Change(ChangeKind.KEPT, "Estoppel"),),
    items=PLAIN.items | {"prepaid-rent": ItemStatement("prepaid-rent", Box(BoxState.NOT_STATED))},
)


def left_out(words):
    return Notice("left-out", f'The return leaves out these words of the form: "{words}"', needs_reading=True)


def test_what_the_draft_dropped_from_the_form_is_still_to_be_read_and_nothing_twice():
    by_seller, by_tenant = left_out("Tenant has no option to purchase."), left_out("The rent of ____ is paid in full.")
    filled_in, from_draft = left_out("The rent of $500 is paid in full."), left_out("No broker is owed a commission.")
    both = beside_both(
        replace(ALIGNED, notices=(by_seller, by_tenant)), replace(ALIGNED, notices=(filled_in, from_draft))
    )
    assert both.notices == (by_seller, by_tenant, from_draft)


def test_an_item_that_the_draft_dropped_was_removed_and_a_claim_that_it_printed_is_kept():
    removed = ItemStatement("prepaid-rent", Box(BoxState.STRUCK))
    both = beside_both(replace(ALIGNED, items=ALIGNED.items | {"prepaid-rent": removed}), replace(ALIGNED, notes=()))
    assert (both.items["prepaid-rent"], both.notes) == (removed, ALIGNED.notes)


def test_a_draft_changes_no_papers_kind():
    beside_draft = replace(ALIGNED, header=replace(ALIGNED.header, kind=CertificateKind.DRAFT))
    assert {beside_both(each, beside_draft).header.kind for each in (PLAIN, ALIGNED)} == {CertificateKind.RETURN}
