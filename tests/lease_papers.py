"""Lease abstracts for tests, made of records with no reader."""

from datetime import date

from abstracts.folding.records import TERM_LABELS, Citation, LeaseAbstract, Link, Step, Term
from reading.intake.pages import Origin, Page
from reading.leases.records import PaperKind
from reading.values import Value

AS_OF = date(2026, 8, 31)
CLAUSE = Citation("lease.pdf", "0" * 64, Page(4, "The clause that says so.", Origin.PDF).pin(0, 24))


def term(value, doubt=""):
    if isinstance(value, Term):
        return value
    return Term(_value(value), (CLAUSE,), reason=doubt, is_unsure=bool(doubt))


def _value(value):
    """A float is dollars."""
    if isinstance(value, date):
        return Value.of_day(value)
    return Value.of_cents(round(value * 100)) if isinstance(value, float) else Value.of_count(value)


def step(starts, ends, rent):
    return Step("A period", starts and date.fromisoformat(starts), ends and date.fromisoformat(ends), term(rent))


def link(name, dated, kind=PaperKind.AMENDMENT, **more):
    return Link(name, kind, date.fromisoformat(dated), CLAUSE, **more)


def abstract(tenant="Quillon Labs, Inc.", suites=("210",), terms=None, chain=(), **more):
    given = {key: term(value) for key, value in (terms or {}).items()}
    every = dict.fromkeys(TERM_LABELS, Term(reason="The papers do not give it.")) | given
    links = (link("Lease", "2021-05-09", PaperKind.LEASE), *chain)
    return LeaseAbstract(AS_OF, tenant, suites=suites, terms=every, chain=links, **more)
