"""Whether a certificate names the deal's buyer and lender. Asked when it is shown, since the names can be edited."""

from collections.abc import Sequence

from certificates.matching.names import Wording, live_text
from reading.intake.pages import Page
from reading.names import tenant_key


def unnamed_party_notices(pages: Sequence[Page], buyer: str, lender: str) -> list[str]:
    wording = Wording(live_text(pages))
    return [
        f'The certificate does not name the {party}, "{name}".'
        for party, name in (("buyer", buyer), ("lender", lender))
        if tenant_key(name) and not wording.mentions(tenant_key(name))
    ]
