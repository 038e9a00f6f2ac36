from datetime import date

from review.selectors.ledger import Ledger
from review.selectors.queue import neighbours_of, queue_of
from review.services.annotations import mark_read
from tests.factories import certificate_for, lease_in

ASSERTED = {"base-rent": ("Rent is abated to $3,800.00.", "3800.00", "asserts")}


def order(acquisition):
    return [queued.certificate.place.tenant for queued in queue_of(Ledger(acquisition))]


def test_reading_comes_first_then_assertions_and_within_each_majors_then_the_nearest_deadline(acquisition):
    def add(tenant, day, is_major=False, **said):
        certificate_for(lease_in(acquisition, tenant=tenant, is_major=is_major), received_on=date(2026, 9, day), **said)

    add("clear", 1, True)
    add("clerical", 1, True, boxes={"base-rent": "4900.00"})
    add("later assertion", 10, remarks=ASSERTED)
    add("earlier assertion", 8, remarks=ASSERTED)
    add("major's assertion", 14, True, remarks=ASSERTED)
    add("to read", 21, note="The roof leaks.")
    expected = ["to read", "major's assertion", "earlier assertion", "later assertion", "clerical", "clear"]
    assert order(acquisition) == expected


def test_what_has_been_read_goes_to_the_end(acquisition, analyst):
    first = certificate_for(lease_in(acquisition, tenant="first"), remarks=ASSERTED)
    second = certificate_for(lease_in(acquisition, tenant="second"), {"base-rent": "4900.00"})
    mark_read(first, "base-rent", analyst)
    assert order(acquisition) == ["second", "first"]
    previous, following, others_unread = neighbours_of(str(second.public_id), queue_of(Ledger(acquisition)))
    assert (previous.id, following, others_unread) == (str(first.public_id), None, 0)


def test_the_next_is_the_nearest_unread_one_wherever_reading_has_moved_this_one(acquisition, analyst):
    papers = {name: certificate_for(lease_in(acquisition, name, name), remarks=ASSERTED) for name in "ABCD"}
    for name in "BD":
        mark_read(papers[name], "base-rent", analyst)
    queue = queue_of(Ledger(acquisition))
    following = [neighbours_of(str(each.public_id), queue).next.place.tenant for each in papers.values()]
    assert following == list("CCAA")
