"""Notices that need the file: another tenant's name, and amendments that the file has or lacks."""

from collections.abc import Iterator

from abstracts.lease_file import LeaseFile
from certificates.matching import names_agree
from certificates.rulebook.file_disclosures import is_listed
from reading.catalogue import Catalogue
from reading.statements.records import Notice, Statements


def file_notices(statements: Statements, file: LeaseFile, catalogue: Catalogue) -> Iterator[Notice]:
    tenant = statements.header.tenant
    names = (tenant, *statements.header.other_names)
    if tenant and file.tenant and not any(names_agree(name, file.tenant, catalogue) for name in names):
        yield Notice("other-tenant", f'The certificate names "{tenant}" as tenant; the file has "{file.tenant}".')
    for named in statements.amendments if file.amendments is not None else ():
        described = f"{named.name}{f' of {named.dated}' if named.dated else ''}"
        if is_listed(named, file):
            yield Notice("amendment-in-file", f"The certificate names the {described}, which the file lists.")
        else:
            message = f"The certificate names the {described}, which the file does not list."
            # One with a pin is listed as a disclosure. Readings made by release 1.0.0 have none.
            yield Notice("amendment-not-in-file", message, needs_reading=named.pin is None)
