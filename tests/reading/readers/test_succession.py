from datetime import date

import pytest

from reading.readers.succession import with_earlier_standing
from reading.statements.records import CertificateKind, Header, OtherPaper, Statements

RETURN = Header(signed=True, dated=date(2026, 9, 14))


def renewed(now, was=RETURN):
    return with_earlier_standing(Statements(1, 1, now), Statements(1, 1, was))


@pytest.mark.parametrize(
    "now",
    [
        Header(CertificateKind.OTHER_PAPER, paper=OtherPaper.SNDA),
        Header(CertificateKind.BRING_DOWN, dated=date(2026, 9, 30), reaffirms=date(2026, 9, 14)),
    ],
)
def test_a_paper_first_taken_for_a_return_is_put_right_and_a_person_is_told(now):
    statements = renewed(now)
    assert statements.header == now
    assert [(notice.code, notice.needs_reading) for notice in statements.notices] == [("read-otherwise", True)]


@pytest.mark.parametrize("kind", [CertificateKind.RETURN, CertificateKind.DRAFT])
def test_a_return_keeps_the_signature_and_date_that_it_was_first_read_with(kind):
    assert renewed(Header(kind)).header == RETURN


def test_a_return_first_taken_for_a_draft_becomes_a_return():
    assert renewed(Header(), was=Header(CertificateKind.DRAFT)).header.kind == "tenant-return"
