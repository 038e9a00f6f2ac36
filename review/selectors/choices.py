"""What an analyst may choose for a schedule, or for comments on drafts."""

from dataclasses import dataclass, field

from abstracts.models import Property
from certificates.rows import CertificateFacts, Row
from review.reports.formats import Format
from review.reports.outgoing.choice import row_key, tenant_key
from review.selectors.ledger import Ledger


@dataclass(frozen=True)
class Offered:
    """A tenant, by its leading paper."""

    certificate: CertificateFacts
    rows: list[Row] = field(default_factory=list)

    @property
    def key(self) -> str:
        return tenant_key(self.certificate)

    @property
    def keyed_rows(self) -> list[tuple[str, Row]]:
        return [(row_key(row.certificate.id, row.key), row) for row in self.rows]


def choices_for(ledger: Ledger, kind: Format, building: Property | None) -> list[Offered]:
    """A tenant with no row is offered too, since it may have changed the form."""
    of_drafts, offered = kind is Format.DRAFT_COMMENTS, dict[str, Offered]()
    for paper in ledger.certificates(building.pk if building else None):
        rows = ledger.listed[paper.id]
        is_a_tenants = paper.counts and not paper.place.has_moved_out
        if paper.is_listed != of_drafts and (rows or is_a_tenants or of_drafts):
            offered.setdefault(tenant_key(paper), Offered(paper)).rows.extend(rows)
    return list(offered.values())
