"""One certificate among its lease's papers: every row of each, with what people have added."""

from functools import cached_property

from certificates.lease_rows import on_the_list
from certificates.models import Certificate, Check
from certificates.rows import Row
from review.selectors.ledger import facts_of
from review.selectors.margins import Margins


class LeasePapers:
    """`check` gives the certificate other findings than its present ones. One with no lease stands alone."""

    def __init__(self, certificate: Certificate, check: Check | None = None, *, with_notes: bool) -> None:
        self._certificate, self._check = certificate, check
        self.margins = Margins(certificate.acquisition, certificate, with_notes=with_notes)

    @cached_property
    def certificates(self) -> list[Certificate]:
        """As they are now stored, the withdrawn ones too."""
        own = self._certificate
        every = Certificate.objects.of(own.acquisition_id).select_related("document", "lease", "current_check")
        return list(every.filter(lease=own.lease_id) if own.lease_id else every.filter(pk=own.pk))

    @cached_property
    def rows(self) -> dict[int, list[Row]]:
        """By the primary key of each paper that has been checked."""
        own, acquisition = self._certificate, self._certificate.acquisition
        checks = ((each, (each == own and self._check) or each.current_check) for each in self.certificates)
        return self.margins.rows([(each, facts_of(each, acquisition), check) for each, check in checks if check])

    def listed_beside(self, certificate: Certificate) -> list[Row]:
        """The rows that the other papers have on the exception list."""
        others = (row for pk, rows in self.rows.items() if pk != certificate.pk for row in on_the_list(rows))
        return sorted((row for row in others if row.certificate.is_listed), key=lambda row: row.certificate.order)
