from dataclasses import replace

import pytest

from abstracts.lease_file import FileValue, LeaseFile
from certificates.rulebook import recheck
from reading import readers
from reading.catalogue import Item, default_catalogue, ready_items
from reading.statements import find_statements
from reading.values import Kind, Value

EARLY = Item("early", "Early termination right", Kind.YES_NO, words=("early termination",))
PARKING = Item("parking", "Parking spaces", Kind.COUNT, words=("parking spaces",))
ALLOWANCE = ready_items()["unpaid-allowance"]


@pytest.fixture
def finding(pages_from):
    def find(item, words):
        catalogue = replace(default_catalogue(), items=(*default_catalogue().items, item))
        pages = pages_from(f"TENANT ESTOPPEL CERTIFICATE\nThe monthly base rent is $4,100.00.\n{words}")
        (statements,) = find_statements(pages, catalogue)
        file = LeaseFile("Mill", ("4",), "Tenant", values={item.key: FileValue(Value.nil(item.kind), "the roll")})
        return recheck(statements, readers.read(statements, pages, catalogue), file, catalogue).findings[-1]

    return find


@pytest.mark.parametrize(
    ("item", "words"),
    [
        (EARLY, "Tenant has not yet used its early termination right."),
        (EARLY, "Tenant has no early termination right except under Section 9."),
        (EARLY, "Tenant keeps the early termination right in Section 9."),
        (ALLOWANCE, "Landlord has not paid the allowance."),
    ],
)
def test_a_stray_not_is_no_denial(finding, item, words):
    found = finding(item, words)
    assert (found.certified, found.needs_reading, found.is_exception) == (None, True, True)


@pytest.mark.parametrize(
    ("item", "words"),
    [
        (EARLY, "Tenant has no right of early termination."),
        (EARLY, "Early termination right? | [ ] Yes [X] No"),
        (PARKING, "Parking spaces reserved: 0"),
        (ALLOWANCE, "Unpaid allowance: None"),
    ],
)
def test_what_no_trained_model_has_read_is_flagged_even_where_it_agrees(finding, item, words):
    found = finding(item, words)
    assert (found.verdict, found.needs_reading, found.confidence) == ("AGREES", True, "LOW")
    assert "No trained model read this item" in found.reason
