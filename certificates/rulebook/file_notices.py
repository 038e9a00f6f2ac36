"""Notices that need the file: the tenant's name, the lease's date, and its amendments."""

from collections.abc import Iterator

from abstracts.amendment_names import is_same_amendment
from abstracts.lease_file import LeaseFile
from certificates.matching import names_agree
from certificates.rulebook.file_disclosures import is_listed
from reading.catalogue import Catalogue
from reading.statements.records import Notice, Statements
from reading.topics import AMENDMENT
from reading.values.amendment import Amendment

OTHER_TENANT, LEASE_DATE, AMENDMENT_DATE = "other-tenant", "lease-date", "amendment-date"
AMENDMENT_LEFT_OUT, AMENDMENT_NOT_NAMED = "amendment-left-out", "amendment-not-named"


def file_notices(statements: Statements, file: LeaseFile, catalogue: Catalogue) -> Iterator[Notice]:
    tenant = statements.header.tenant
    names = (tenant, *statements.header.other_names)
    if tenant and file.tenant and not any(names_agree(name, file.tenant, catalogue) for name in names):
        yield Notice(OTHER_TENANT, f'The certificate names "{tenant}" as tenant; the file has "{file.tenant}".')
    yield from _lease_dates(statements, file)
    yield from _left_out(statements, file)
    yield from _misdated(statements, file)
    for named in statements.amendments if file.amendments is not None else ():
        described = _described(named)
        if is_listed(named, file):
            yield Notice("amendment-in-file", f"The certificate names the {described}, which the file lists.")
        else:
            message = f"The certificate names the {described}, which the file does not list."
            # One with a pin is listed as a disclosure. Readings made by release 1.0.0 have none.
            yield Notice("amendment-not-in-file", message, needs_reading=named.pin is None)


def _lease_dates(statements: Statements, file: LeaseFile) -> Iterator[Notice]:
    """Where the file has no date, the first that the paper gives is what the others must fit."""
    stated = statements.lease_dates
    for each in stated:
        if each.day != (expected := file.dated or stated[0].day):
            other = "the file has" if file.dated else f"on page {stated[0].pin.page} it gives"
            yield Notice(LEASE_DATE, f"The certificate dates the lease {each.day}; {other} {expected}.", each.pin)


def _left_out(statements: Statements, file: LeaseFile) -> Iterator[Notice]:
    """A certificate cannot be expected to name an amendment made after it."""
    dated = statements.header.dated
    for listed in file.amendments or ():
        is_later = dated and listed.dated and listed.dated > dated
        if is_later or any(_may_name(named, listed) for named in statements.amendments):
            continue
        has = f"The file lists the {_described(listed)}, which the certificate"
        if statements.lists_amendments:
            yield Notice(AMENDMENT_LEFT_OUT, f"{has} leaves out.", needs_reading=True, topic=AMENDMENT)
        else:
            yield Notice(AMENDMENT_NOT_NAMED, f"{has} does not name.")


def _misdated(statements: Statements, file: LeaseFile) -> Iterator[Notice]:
    for listed in file.amendments or ():
        if listed.dated and all(named.dated != listed.dated for named in statements.amendments):
            for named in (each for each in statements.amendments if each.dated and is_same_amendment(each, listed)):
                message = f"The certificate dates the {listed.name} {named.dated}; the file has {listed.dated}."
                yield Notice(AMENDMENT_DATE, message, named.pin)


def _may_name(named: Amendment, listed: Amendment) -> bool:
    return is_same_amendment(named, listed) or (named.dated is not None and named.dated == listed.dated)


def _described(amendment: Amendment) -> str:
    return f"{amendment.name}{f' of {amendment.dated}' if amendment.dated else ''}"
