import io
from datetime import date, datetime

import openpyxl
import pytest

from abstracts.rent_roll import RollRefused
from review.selectors.ledger import Ledger
from review.seller_sheet import read_seller_sheet
from tests.factories import certificate_for, lease_in

SHEET = """Estoppel tracking,,,,
Ste #,Tenant Name,Sent By,Date Sent,Due Date
Suite 0210,Café Lumen,Dana,9/14/2026,10/5/2026
,Orchard Dental,Dana,"Sep 15, 2026",
"""


@pytest.fixture
def leases(acquisition):
    return lease_in(acquisition, "210", "Café Lumen LLC"), lease_in(acquisition, "220", "Orchard Dental, Inc.")


def read(acquisition, content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_seller_sheet(Ledger(acquisition), "seller.csv", data, **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_rows_find_their_leases_by_suite_or_tenant(acquisition, leases, encoding):
    reading = read(acquisition, SHEET.replace("\n", "\r\n").encode(encoding))
    assert [reading.rows[lease.pk].changes for lease in leases] == [
        {"requested_on": date(2026, 9, 14), "due_on": date(2026, 10, 5)},
        {"requested_on": date(2026, 9, 15)},
    ]
    assert reading.warnings == []


def test_a_sheet_of_headings_alone_is_refused_and_not_called_a_success(acquisition, leases):
    with pytest.raises(RollRefused, match="no dates under the headings Suite, Date Sent"):
        read(acquisition, "Suite,Date Sent\n210,\n")


def test_a_workbooks_real_dates_and_numbers_are_read(acquisition, leases):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Unit", "Requested", "Major?"])
    book.active.append([210, datetime(2026, 9, 3), "X"])
    book.save(data)
    changes = read(acquisition, data.getvalue()).rows[leases[0].pk].changes
    assert changes == {"requested_on": date(2026, 9, 3), "is_major": True}


def test_day_and_month_are_never_guessed(acquisition, leases):
    sheet = "Suite,Sent\n210,3/4/2026\n"
    with pytest.raises(RollRefused, match=r"row 2.*day or the month first"):
        read(acquisition, sheet)
    assert read(acquisition, sheet, day_first=True).rows[leases[0].pk].changes["requested_on"] == date(2026, 4, 3)


def test_whatever_is_not_taken_is_named_with_its_cause(acquisition, leases):
    lease_in(acquisition, "210", "Another Tenant", building="Birch Plaza")
    rows = ["210,,2026-09-01,", "999,,2026-09-01,", "220,,soon,2026-09-09", "220,Café Lumen,2026-09-01,"]
    reading = read(acquisition, "\n".join(["Suite,Tenant,Sent,Received", *rows]))
    assert reading.rows == {}
    causes = ["several leases fit", "no lease in the file fits", '"soon"', "no return has been uploaded", "no lease"]
    assert all(cause in warning for cause, warning in zip(causes, reading.warnings, strict=True))


def test_a_returned_date_goes_to_the_certificate_that_was_uploaded(acquisition, leases):
    certificate = certificate_for(leases[0])
    row = read(acquisition, "Suite,Returned\n210,2020-09-09\n").rows[leases[0].pk]
    assert (row.certificate_id, row.received_on) == (certificate.pk, date(2020, 9, 9))


@pytest.mark.parametrize("content", [b"", b"%PDF-1.7", b"Suite,Rent\n210,5000\n"])
def test_a_file_with_no_tracking_table_is_refused_by_name(acquisition, content):
    with pytest.raises(RollRefused, match=r"^seller\.csv: "):
        read(acquisition, content)
