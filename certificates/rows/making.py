"""A check's rows."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from certificates.rows.facts import CertificateFacts
from certificates.rows.passages import once_each, passages_of
from certificates.rows.row import Row
from certificates.rulebook.records import Check
from certificates.standing import Standing
from reading.catalogue import Catalogue, default_catalogue
from reading.statements.records import BoxState, Statements


def rows_of(
    certificate: CertificateFacts, check: Check, unmentioned: Collection[str] = (), catalogue: Catalogue | None = None
) -> list[Row]:
    """A row for all that a person can annotate, listed or not. `unmentioned` is from `never_mentioned`."""
    items = [
        Row(
            certificate,
            finding.key,
            finding.label,
            finding.parts[0] if finding.parts else finding.citation,
            finding.needs_reading,
            finding,
            continued=finding.parts[1:],
            never_mentioned=finding.key in unmentioned,
        )
        for finding in check.findings
    ]
    passages = list(once_each(passages_of(certificate, check, catalogue or default_catalogue())))
    if certificate.standing.is_beside:
        items = [_said_beside(row, passages) for row in items]
    return with_lease([*items, *passages], check)


def with_lease(rows: Sequence[Row], check: Check) -> list[Row]:
    """Each with what the lease papers say of its item or topic."""
    return [replace(row, lease=lease) if (lease := check.in_lease.get(row.subject)) else row for row in rows]


def _said_beside(row: Row, passages: Sequence[Row]) -> Row:
    """An item on a paper that certifies none. It is to be read only where its words are at odds with the file."""
    certificate, pin = row.certificate, row.citation
    assert row.finding
    is_at_odds = pin is not None and (row.finding.is_exception or row.needs_reading) and not certificate.is_instrument
    if not is_at_odds or certificate.standing in (Standing.BRING_DOWN, Standing.KIND_UNSURE):
        return replace(row, needs_reading=is_at_odds, never_mentioned=row.never_mentioned and not is_at_odds)
    is_quoted = any(pin and pin.overlaps(each) for other in passages if other.needs_reading for each in other.pins)
    message = "These words bear on this item. Only a certificate gives it a value."
    said = Row(certificate, row.key, row.label, pin, not is_quoted, message=message, digest=row.said)
    return replace(said, continued=row.continued)


def never_mentioned(check: Check, statements: Statements) -> list[str]:
    """The keys of the items for which the document has no words."""
    stated = {key for key, it in statements.items.items() if it.box.state is not BoxState.NOT_STATED or it.remarks}
    return [finding.key for finding in check.findings if finding.key not in stated]
