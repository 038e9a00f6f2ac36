import pytest

from reading.statements.records import CertificateKind
from review.reports.formats import Format
from tests.deal import all_text, exported
from tests.factories import certificate_for, lease_in


# The others hold the originals, which stay as they came, beside these same documents. The abstract needs leases.
@pytest.mark.parametrize("kind", [each for each in Format if not each.holds_originals and each != "abstract"])
def test_an_override_in_a_name_or_a_quote_reverses_nothing(acquisition, manager, kind):
    for paper in (CertificateKind.RETURN, CertificateKind.DRAFT):
        lease = lease_in(acquisition, tenant="Evil \u202eTrading LLC", is_major=True)
        certificate_for(lease, {"base-rent": "4100.00"}, note="The \u202eroof leaks.", kind=paper)
    text = all_text(exported(acquisition, manager, kind))
    assert "Evil Trading LLC" in text
    assert "\u202e" not in text and "skael" not in text
