import textwrap

import pytest

from abstracts.rent_roll import RollRefused, read_roll
from abstracts.sorting import may_be_lease
from reading.catalogue import default_catalogue
from tests.factories import DATA
from tests.lease_papers import AMENDMENT, LEASE
from tests.tagged_leases import plain_text

TEXT = plain_text(LEASE)
CLAUSE = "Tenant shall have the right to extend the term for a period of five years on notice to the Landlord"
ROWS = [f"{suite},Tenant {suite},5000.00,{CLAUSE}" for suite in (110, 120, 130)]
LETTER = """Re: Commencement Letter
Tenant: Quillon Labs, Inc.
Suite: 210
Commencement Date: June 1, 2021
Expiration Date: May 31, 2027
Monthly Rent: $4,850.00
In accordance with the terms of the Lease, Tenant accepts possession of the Premises and agrees to these dates.
"""
WITH_A_TABLE = plain_text(AMENDMENT) + "\nSuite\tArea\tMonthly Rent\n210\t2,450\t$5,000\n220\t900\t$900\n230\t90\t$90"


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "\n\n".join(textwrap.fill(line, 30, initial_indent=" " * 8) for line in TEXT.splitlines()),
        "<html><body>" + "".join(f"<p><font>{textwrap.fill(line, 20)}</font></p>" for line in TEXT.splitlines()),
        f"<DOCUMENT>\n<TEXT>\n{TEXT}",
        LETTER,
        pytest.param("DEMISE, PREMISES, TERM, RENTS\n" + TEXT * 20, id="contents like a header"),
        f"Suites | 104 (3,120 RSF) and 105 (2,880 RSF)\n{TEXT}",
        "COMMENCEMENT CERTIFICATE\nLandlord: Halvern Point\nTenant: Quillon Labs\nSuite: 210\nExpiration: 5/31/2027",
        WITH_A_TABLE,
    ],
)
def test_a_lease_paper_in_any_layout_is_never_read_as_a_roll(text):
    assert may_be_lease("roll.csv", text.encode())
    with pytest.raises(RollRefused, match="it is sentences"):
        read_roll("roll.csv", text.encode(), default_catalogue())


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(["Suite,Tenant,Monthly Rent,Options", *ROWS]),
        "\n".join([f"{CLAUSE}.", "Suite,Tenant,Monthly Rent,Options", *ROWS]),
        f"Lease Abstract\nTenant: Quillon Labs\nSuite: 210\nRenewal options: {CLAUSE}\nNotes: {CLAUSE}",
        "Lease Summary\nLandlord: Halvern Point\nTenant: Quillon Labs\nSuite: 210\nExpiration: 5/31/2027",
        pytest.param("Suite,Tenant,Options" + f'\n110,Pinch,"{CLAUSE}.\n{CLAUSE}.\n{CLAUSE}."' * 99, id="long cells"),
        "<table><tr><td>Suite</td><td>Tenant</td><td>Rent</td><td>Notes</td></tr>"
        + "".join(f"<tr><td><p>{'</p></td><td><p>'.join(row.split(','))}</p></td></tr>" for row in ROWS),
    ],
)
def test_a_table_with_wordy_cells_or_notes_is_no_lease(text):
    assert not may_be_lease("lease.txt", text.encode())


def test_no_sample_spreadsheet_or_export_may_be_a_lease():
    rolls = [path for path in (DATA / "rent-rolls").iterdir() if path.suffix in (".csv", ".txt", ".xls", ".xlsx")]
    assert rolls and not [path.name for path in rolls if may_be_lease("lease.pdf", path.read_bytes())]
