"""Whether two names are one, as people, reports and OCR spell them."""

import re

from rapidfuzz import fuzz

from reading.catalogue import Catalogue
from reading.names import as_scanned, tenant_key, tenant_names

SAME = 1.0
ALIKE = 0.88
# One name holds the other whole: "Meridale Drug" and "Meridale Drug Stores of Ohio".
WITHIN = 0.9
# In a shorter name, one wrong letter makes another name.
LETTERS_FOR_A_SLIP = 8


def likeness(one: str, other: str) -> float:
    """How surely two names in plain words are the same, or 0."""
    first, second = as_scanned(one), as_scanned(other)
    if first.replace(" ", "") == second.replace(" ", ""):
        return SAME if first else 0.0
    shorter, longer = sorted((first, second), key=len)
    if len(shorter) >= 4 and f" {shorter} " in f" {longer} " and (" " in shorter or longer.startswith(shorter)):
        return WITHIN
    if len(shorter) < LETTERS_FOR_A_SLIP or numbers_in(one) != numbers_in(other):
        return 0.0
    return fuzz.ratio(first.replace(" ", ""), second.replace(" ", ""), score_cutoff=ALIKE * 100) / 100


def numbers_in(name: str) -> list[str]:
    return re.findall(r"\b\d+\b", name)


def spellings(tenant: str, catalogue: Catalogue) -> set[str]:
    """The whole, legal and trading names, each as written and as an alias declares it."""
    names = tenant_names(tenant)
    return {key for name in names for key in (tenant_key(name), catalogue.tenant_key(name)) if key}


def names_agree(one: str, other: str, catalogue: Catalogue) -> bool:
    """Whether two spellings name one tenant, allowing for company forms, a trading name, aliases and slips."""
    return any(likeness(first, second) for first in spellings(one, catalogue) for second in spellings(other, catalogue))
