"""What the lease papers say, as cells and in words. The columns' titles are public."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from abstracts.folding.records import Citation
from abstracts.lease_sides import InLease
from review.reports.cells import Cell, Column, in_words, value_cell

T = TypeVar("T")
LEASE_VALUE = "Lease value"


def lease_cell(lease: InLease) -> Cell:
    return value_cell(lease.value) if lease.value else lease.says.value


def lease_reason(lease: InLease) -> str:
    working, currency = (lease.term.working.removesuffix("."), lease.term.currency) if lease.term else ("", "")
    parts = [currency and f"The amount is in {currency}.", working and f"Working: {working}.", lease.reason]
    return " ".join(filter(None, parts))


def lease_in_words(lease: InLease) -> str:
    clauses = (f"“{clause_of(each)}” ({place_of(each)})" for each in lease.citations)
    said = f"{in_words(lease_cell(lease))}{', unsure' if lease.is_unsure else ''}."
    return " ".join(filter(None, [said, lease_reason(lease), *clauses]))


def clause_of(citation: Citation) -> str:
    return " ".join(citation.pin.quote.split())


def place_of(citation: Citation) -> str:
    return f"{citation.source}, page {citation.pin.page}"


def lines_of(each: Callable[[Citation], str], citations: Iterable[Citation]) -> str:
    """A line a citation, so that the clauses and their places stand level."""
    return "\n".join(map(each, citations))


def _unsure(lease: InLease) -> Cell:
    """Nobody is sure that what was not found is not there."""
    return "yes" if lease.is_unsure else "no" if lease.value or lease.rights else None


def lease_columns(lease_of: Callable[[T], InLease | None]) -> list[Column[T]]:
    def of(cell: Callable[[InLease], Cell]) -> Callable[[T], Cell]:
        return lambda record: cell(lease) if (lease := lease_of(record)) else None

    return [
        Column(LEASE_VALUE, 16, of(lease_cell), is_figure=True),
        Column("Lease unsure", 9, of(_unsure)),
        Column("Lease clause", 56, of(lambda lease: lines_of(clause_of, lease.citations))),
        Column("Lease source", 28, of(lambda lease: lines_of(place_of, lease.citations))),
        Column("Lease reason", 40, of(lease_reason)),
    ]
