from datetime import date

import pytest

from reading.catalogue import default_catalogue
from reading.intake.pages import Mark, MarkKind, Origin, Page
from reading.statements.lease_dates import lease_dates
from reading.statements.returns import return_statements

RETURN = """TENANT ESTOPPEL CERTIFICATE

Tenant: Oak LLC

Suite: 100

1. The date of the lease is January 12, 2019.

2. The monthly base rent is $1,000.00.

By: /s/ R. Vance, President

Date: {}
"""


@pytest.mark.parametrize(
    ("words", "is_the_leases"),
    [
        ("under the Shopping Center Lease dated\nMay 1, 2020, as amended", True),
        ("that certain Lease Agreement (the “Lease”), dated as of 5/1/2020", True),
        ("Date of Lease:\tMay 1, 2020", True),
        ("The date of the lease is __May 1, 2020__.", True),
        ("First Amendment to Shopping Center Lease dated May 1, 2020", False),
        ("Amendment No. 2 to the Lease dated May 1, 2020", False),
        ("3. Guaranty of Lease dated May 1, 2020", False),
        ("the Sublease dated May 1, 2020", False),
        ("Lease dated ______ and begun May 1, 2020", False),
    ],
)
def test_only_the_leases_own_date_is_taken_for_it(words, is_the_leases):
    assert [each.day for each in lease_dates([Page(1, words, Origin.PLAIN)])] == [date(2020, 5, 1)] * is_the_leases


@pytest.mark.parametrize(
    ("written", "is_unclear", "is_doubted"),
    [
        ("12/10/2026", False, False),
        ("12/10/26 10:45 AM", False, False),
        ("12/10/2026", True, True),
        ("12/10/2016", False, True),
        ("12-10-20 2 6", False, True),
    ],
)
def test_a_signing_date_is_doubted_if_unclear_cut_short_or_before_the_lease(written, is_unclear, is_doubted):
    text = RETURN.format(written)
    marks = (Mark(MarkKind.UNREADABLE, len(text) - 2, len(text) - 1),) * is_unclear
    (statements,) = return_statements([Page(1, text, Origin.OCR, marks=marks)], default_catalogue(), None)
    assert statements.header.dated and statements.header.is_date_unsure is is_doubted
