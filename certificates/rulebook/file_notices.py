"""Notices that need the file: another tenant's name, and amendments that the file has or lacks."""

import re
from collections.abc import Iterator

from rapidfuzz import fuzz

from abstracts.lease_file import LeaseFile
from certificates.matching import names_agree
from reading.catalogue import Catalogue
from reading.statements.records import Notice, Statements
from reading.values.amendment import Amendment
from reading.values.number_words import ORDINALS

SAME_NAME = 88


def file_notices(statements: Statements, file: LeaseFile, catalogue: Catalogue) -> Iterator[Notice]:
    tenant = statements.header.tenant
    names = (tenant, *statements.header.other_names)
    if tenant and file.tenant and not any(names_agree(name, file.tenant, catalogue) for name in names):
        yield Notice("other-tenant", f'The certificate names "{tenant}" as tenant; the file has "{file.tenant}".')
    for named in statements.amendments if file.amendments is not None else ():
        described = f"{named.name}{f' of {named.dated}' if named.dated else ''}"
        if any(_is_same_amendment(named, listed) for listed in file.amendments or ()):
            yield Notice("amendment-in-file", f"The certificate names the {described}, which the file lists.")
        else:
            message = f"The certificate names the {described}, which the file does not list."
            yield Notice("amendment-not-in-file", message, needs_reading=True)


def _is_same_amendment(named: Amendment, listed: Amendment) -> bool:
    if (ours := _ordinal(named.name)) and (theirs := _ordinal(listed.name)):
        return ours == theirs
    if named.dated and listed.dated:
        return named.dated == listed.dated
    return fuzz.ratio(named.name.casefold(), listed.name.casefold()) >= SAME_NAME


def _ordinal(name: str) -> int | None:
    for word in re.findall(r"[a-z]+|\d+", name.casefold()):
        if word in ORDINALS or (word.isdecimal() and len(word) <= 2):
            return ORDINALS.get(word) or int(word)
    return None
