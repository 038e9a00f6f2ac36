"""One certificate among its lease's papers: every row of each, with what people have added."""

from functools import cached_property

from certificates.lease_rows import on_the_list
from certificates.models import Certificate, Check
from certificates.rows import Row
from review.selectors.ledger import facts_of
from review.selectors.margins import Margins
from review.selectors.strikes import struck_in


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

    def listed(self, but: Certificate | None = None) -> list[Row]:
        """The rows that the papers have on the exception list, with what is struck out in their quotes."""
        papers = (each for each in self.certificates if each != but)
        cited = [(each.document_id, row) for each in papers for row in on_the_list(self.rows.get(each.pk, ()))]
        rows = struck_in(self._certificate.acquisition, [pair for pair in cited if pair[1].certificate.is_listed])
        return sorted(rows, key=lambda row: row.certificate.order)
