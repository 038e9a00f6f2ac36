from itertools import permutations

import pytest

from certificates.joining.grouping import returns_among
from reading.catalogue import default_catalogue
from reading.intake.pages import Origin, Page
from tests.loose_pages import first_page, last_page, middle_page, read_plainly

OAK, ELM = "Oakhurst Dental LLC", "Elmwood Tailors Inc."
RIDER = ["RIDER TO TENANT ESTOPPEL CERTIFICATE", "Landlord has not repaired the roof."]


@pytest.fixture(autouse=True)
def no_model(monkeypatch):
    read_plainly(monkeypatch)


def joined(*sheets, names=None, origin=Origin.OCR):
    names = names or [f"IMG_{number}.jpg" for number in range(9, 9 + len(sheets))]
    files = [(name, [Page(1, "\n".join(lines), origin)]) for name, lines in zip(names, sheets, strict=True)]
    return returns_among(files, default_catalogue())


def whole(tenant, suite):
    return first_page(tenant, suite) + last_page(tenant)


@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_the_pages_of_one_return_are_put_in_order_however_they_were_photographed(order):
    pages = [first_page(OAK, 110), middle_page(3), middle_page(5), last_page(OAK, 7)]
    assert joined(*(pages[n] for n in order)) == [[order.index(n) for n in range(4)]]


def test_printed_page_numbers_come_before_the_files_names():
    assert joined(first_page(OAK, 110), ["All is well.", "- 3 -"], ["So we say.", "Page 2 of 3"]) == [[0, 2, 1]]


def test_two_returns_of_one_page_are_not_joined():
    assert joined(whole(OAK, 110), whole(ELM, 120)) == []
    assert joined(first_page(OAK, 110), whole(ELM, 120)) == []
    assert joined(first_page(OAK, 110), whole(OAK, 110)) == []


def test_a_last_page_goes_to_the_tenant_that_it_names():
    assert joined(first_page(OAK, 110), last_page(ELM), first_page(ELM, 120), last_page(OAK)) == [[2, 1], [0, 3]]


def test_one_tenants_first_page_is_not_joined_to_anothers_last():
    assert joined(first_page(OAK, 110), last_page(ELM)) == []


def test_pages_that_name_nobody_go_with_the_first_page_photographed_before_them():
    assert joined(first_page(OAK, 110), last_page(), first_page(ELM, 120), last_page()) == [[0, 1], [2, 3]]


def test_they_stay_apart_where_the_photographs_are_out_of_order_or_no_series():
    sheets = [last_page(), first_page(OAK, 110), last_page(), first_page(ELM, 120)]
    assert joined(*sheets) == []
    assert joined(*sheets[1:], names=["a.jpg", "b.jpg", "c.jpg"]) == []


def test_two_endings_for_one_beginning_are_left_to_a_person():
    assert joined(first_page(OAK, 110), last_page(), last_page(number=6)) == []


@pytest.mark.parametrize("heading", [RIDER[0], "TENANT'S RIDER TO ESTOPPEL", "RIDER", "Exceptions"])
def test_a_return_that_is_signed_takes_its_rider(heading):
    rider = [heading, *RIDER[1:]]
    assert joined(rider, whole(OAK, 110), names=["rider.pdf", "estoppel.pdf"], origin=Origin.PDF) == [[1, 0]]


def test_it_takes_no_second_ending_and_no_rider_to_its_lease():
    assert joined(whole(OAK, 110), ["RIDER TO LEASE", "Parking is free."]) == []
    assert joined(whole(OAK, 110), last_page()) == []


def test_a_rider_that_names_nobody_among_several_returns_stays_apart():
    assert joined(whole(OAK, 110), whole(ELM, 120), RIDER, names=["elm.pdf", "oak.pdf", "rider.pdf"]) == []


@pytest.mark.parametrize(
    "other",
    [
        ["CERTIFICATE OF LIABILITY INSURANCE", f"Insured: {OAK}"],
        ["FIRST AMENDMENT TO LEASE", f"Tenant: {OAK}", "By: /s/ R. Vance"],
        ["Dear Ms. Reyes,", "Please find ours enclosed.", "Sincerely,", OAK],
        ["EXHIBIT C", *whole(ELM, 120), "23"],
        ["AFFIDAVIT OF OCCUPANT", "I occupy the shop and owe nothing."],
        ["Questions for our shopkeepers", "1. Do you owe anything? No."],
        ["Lease facts", "As checked.", "All is well.", "Nothing is owed.", "10. That is all.", "1"],
    ],
)
def test_another_paper_is_no_page_of_a_return(other):
    assert joined(first_page(OAK, 110), other) == []


def test_files_with_no_page_pictures_are_not_joined():
    assert joined(first_page(OAK, 110), last_page(OAK), origin=Origin.WORD) == []
