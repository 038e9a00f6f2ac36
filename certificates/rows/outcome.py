"""What a certificate's rows come to."""

from collections.abc import Iterable
from enum import StrEnum

from certificates.rows.row import Row


class Outcome(StrEnum):
    """A disposition, with the CLEAR certificates that hold something to read kept apart from the plain ones."""

    CLEAR = "CLEAR"
    CLEAR_TO_READ = "CLEAR, to read"
    EXCEPTIONS = "EXCEPTIONS"

    @classmethod
    def of(cls, has_exception: bool, has_more_to_read: bool) -> "Outcome":
        return cls.EXCEPTIONS if has_exception else cls.CLEAR_TO_READ if has_more_to_read else cls.CLEAR


def outcome_of(rows: Iterable[Row], *, with_analysts: bool = False, says_more: bool = False) -> Outcome:
    """Of one certificate's rows. `says_more` is for a lease that has something else to read beside them."""
    listed = [row for row in rows if row.is_listed]
    findings = filter(None, (row.finding_by(analysts=with_analysts) for row in listed))
    # A row that only an analyst's reading put on the list is none of the machine's.
    to_read = says_more or any(with_analysts or row.needs_reading for row in listed)
    return Outcome.of(any(finding.is_exception for finding in findings), to_read)
