"""The tenants and rows that an analyst chose for a document. The list itself is untouched."""

from collections.abc import Iterable

from certificates.rows import CertificateFacts, Row


class NotOnTheList(ValueError):
    def __init__(self) -> None:
        super().__init__("Some of what was chosen is not on the list as it now stands. Choose again.")


def tenant_key(certificate: CertificateFacts) -> str:
    """A paper that matches no lease stands for itself."""
    return certificate.place.lease_id or certificate.id


def row_key(certificate_id: str, key: str) -> str:
    return f"{certificate_id}/{key}"


def is_chosen(row: Row, chosen: frozenset[str] | None) -> bool:
    return chosen is None or tenant_key(row.certificate) in chosen or row_key(row.certificate.id, row.key) in chosen


def check_choice(chosen: frozenset[str] | None, papers: Iterable[CertificateFacts], rows: Iterable[Row]) -> None:
    """A document that silently lacked a chosen row would be sent as if it held it."""
    known = {*map(tenant_key, papers), *(row_key(row.certificate.id, row.key) for row in rows)}
    if chosen and not chosen <= known:
        raise NotOnTheList
