"""Notices that need the file: another tenant's name, and amendments that the file or the certificate lacks."""

from collections.abc import Iterator

from abstracts.amendment_names import is_same_amendment
from abstracts.lease_file import LeaseFile
from certificates.matching import names_agree
from certificates.rulebook.file_disclosures import is_listed
from reading.catalogue import Catalogue
from reading.statements.records import Notice, Statements
from reading.topics import AMENDMENT
from reading.values.amendment import Amendment


def file_notices(statements: Statements, file: LeaseFile, catalogue: Catalogue) -> Iterator[Notice]:
    tenant = statements.header.tenant
    names = (tenant, *statements.header.other_names)
    if tenant and file.tenant and not any(names_agree(name, file.tenant, catalogue) for name in names):
        yield Notice("other-tenant", f'The certificate names "{tenant}" as tenant; the file has "{file.tenant}".')
    yield from _left_out(statements, file)
    for named in statements.amendments if file.amendments is not None else ():
        described = _described(named)
        if is_listed(named, file):
            yield Notice("amendment-in-file", f"The certificate names the {described}, which the file lists.")
        else:
            message = f"The certificate names the {described}, which the file does not list."
            # One with a pin is listed as a disclosure. Readings made by release 1.0.0 have none.
            yield Notice("amendment-not-in-file", message, needs_reading=named.pin is None)


def _left_out(statements: Statements, file: LeaseFile) -> Iterator[Notice]:
    """A certificate cannot be expected to name an amendment made after it."""
    dated = statements.header.dated
    for listed in file.amendments or () if statements.lists_amendments else ():
        is_later = dated and listed.dated and listed.dated > dated
        if not (is_later or any(_may_name(named, listed) for named in statements.amendments)):
            message = f"The file lists the {_described(listed)}, which the certificate leaves out."
            yield Notice("amendment-left-out", message, needs_reading=True, topic=AMENDMENT)


def _may_name(named: Amendment, listed: Amendment) -> bool:
    return is_same_amendment(named, listed) or (named.dated is not None and named.dated == listed.dated)


def _described(amendment: Amendment) -> str:
    return f"{amendment.name}{f' of {amendment.dated}' if amendment.dated else ''}"
