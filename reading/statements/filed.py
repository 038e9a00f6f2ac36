"""A lease or other long instrument. It states nothing, so only its opening is read, for whose it is."""

from collections.abc import Sequence
from dataclasses import replace

from reading.catalogue import Catalogue
from reading.claims.finding import find_claims
from reading.clauses.paragraphs import paragraphs_of
from reading.clauses.records import in_context
from reading.intake.pages import Page
from reading.papers.bundles import Bundle
from reading.papers.kinds import INSTRUMENTS, Chances, PageKind
from reading.statements.header import find_header, with_labelled_suite
from reading.statements.paper_kind import with_likeliest_kind
from reading.statements.records import Header

OPENING_LETTERS, OPENING_PARAGRAPHS = 3000, 20
LONGEST_READ = 20_000  # letters
SURE = 0.9


def is_only_filed(bundle: Bundle) -> bool:
    """A short one is always read in full: what it states may show that it is a return after all."""
    is_long = sum(len(page.text) for page in bundle.own) > LONGEST_READ
    unread = {*INSTRUMENTS, PageKind.OTHER} - {PageKind.SNDA}  # an estoppel may lie anywhere in an SNDA
    return is_long and bundle.chances is not None and bundle.chances.of(*sorted(unread)) >= SURE


def filed_header(pages: Sequence[Page], chances: Chances, catalogue: Catalogue) -> Header:
    opening = [replace(page, text=page.text[:OPENING_LETTERS]) for page in pages[:3]]
    passages = paragraphs_of(opening)[:OPENING_PARAGRAPHS]
    claims = find_claims(in_context(enumerate(each.live for each in passages), passages, day_first=False), catalogue)
    header = with_labelled_suite(find_header([], claims), claims)
    return with_likeliest_kind(replace(header, signer="", signed=False, dated=None), chances)
