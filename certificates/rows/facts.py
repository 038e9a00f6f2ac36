"""Whose paper a row is on, and where that paper stands."""

from dataclasses import dataclass
from datetime import date

from certificates.standing import BESIDE, Fingerprint, Standing
from reading.statements.records import CertificateKind, OtherPaper

# No tenant has said a draft. An earlier return is listed too, for the claims that were not repeated.
ON_THE_LIST = (Standing.RETURNED, Standing.SELLER, Standing.UNSIGNED, Standing.UNMATCHED, *BESIDE)
MOVED_OUT, ORDER_UNCLEAR = "Moved out", "Version, order unclear"
# Their own terms are not a tenant's statements to the buyer.
_INSTRUMENTS = (OtherPaper.LEASE, OtherPaper.AMENDMENT, OtherPaper.SNDA, OtherPaper.INSURANCE, OtherPaper.GUARANTY)


@dataclass(frozen=True, slots=True)
class Place:
    """A lease or, for a certificate that matches none, what the certificate says of itself."""

    building: str
    suite: str
    tenant: str
    lease_id: str = ""
    is_major: bool = False
    has_moved_out: bool = False  # the file no longer has the lease

    def __str__(self) -> str:
        return f"{self.tenant or 'No tenant named'} ({self.suite})" if self.suite else self.tenant or "No tenant named"


@dataclass(frozen=True, slots=True)
class CertificateFacts:
    id: str
    place: Place
    document: str
    standing: Standing
    counts: bool = False  # it is the one that the tracker shows for its lease
    order_unclear: bool = False
    dated: date | None = None
    by_ocr: bool = False
    received_on: date | None = None
    review_by: date | None = None
    kind: CertificateKind = CertificateKind.RETURN
    paper: OtherPaper | None = None
    accompanies: bool = False  # as in `Placing`
    reaffirms: date | None = None
    closing: date | None = None
    uploaded_on: date | None = None
    fingerprint: Fingerprint = ("", 0)
    is_date_unsure: bool = False  # the reader doubts `dated`, and no person has said what it is

    @property
    def date_in_words(self) -> str:
        """Empty where it has none."""
        return day_in_words(self.dated) + " (in doubt)" * self.is_date_unsure if self.dated else ""

    @property
    def label(self) -> str:
        return standing_label(self.standing, self.paper, self.order_unclear, self.place.has_moved_out)

    @property
    def is_plain_return(self) -> bool:
        """Any other is shown with its label."""
        return self.standing is Standing.RETURNED and not self.place.has_moved_out

    @property
    def is_instrument(self) -> bool:
        return self.standing is Standing.OTHER_PAPER and self.paper in _INSTRUMENTS

    @property
    def is_listed(self) -> bool:
        is_earlier_return = self.standing is Standing.SUPERSEDED and self.kind is CertificateKind.RETURN
        return is_earlier_return or self.standing in ON_THE_LIST

    @property
    def in_totals(self) -> bool:
        """A lease's amounts count once, and only where a tenant or the seller has stated them."""
        return self.counts and self.is_listed and not self.place.has_moved_out

    @property
    def order(self) -> tuple[bool, int, Fingerprint]:
        """Among its lease's papers: the one that counts, and then the latest first."""
        return not self.counts, -(self.dated or date.min).toordinal(), self.fingerprint


def standing_label(standing: Standing, paper: OtherPaper | None, order_unclear: bool, has_moved_out: bool) -> str:
    if has_moved_out and standing is not Standing.WITHDRAWN:
        return MOVED_OUT
    if standing is Standing.OTHER_PAPER and paper and paper is not OtherPaper.OTHER:
        return paper[0].upper() + paper[1:]
    return ORDER_UNCLEAR if standing is Standing.SUPERSEDED and order_unclear else standing.label


def day_in_words(day: date) -> str:
    return f"{day:%b} {day.day}, {day.year}"
