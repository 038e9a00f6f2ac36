"""A lease or an amendment, read for its terms: pages -> passages -> the few worth reading -> facts -> papers.

The reader is imported on first use, so that whatever needs only the records starts without the encoder's runtime.
"""

from collections.abc import Sequence

from reading.intake.pages import Page
from reading.leases.records import LeasePaper


def lease_reader_id() -> str:
    from reading.leases.reader import reader_id

    return reader_id()


def read_lease_papers(pages: Sequence[Page]) -> tuple[LeasePaper, ...]:
    """The papers in one document, or none where it has no live words. Raises ModelUnavailable."""
    from reading.leases.reader import read

    return read(pages)
