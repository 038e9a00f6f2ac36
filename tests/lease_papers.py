"""Lease abstracts for tests, made of records, and a lease with its amendment in tagged text."""

from dataclasses import replace
from datetime import date

from abstracts.folding.records import TERM_LABELS, Citation, LeaseAbstract, Link, Step, Term
from evals.training.lease_data import tagged_passages
from reading.intake.pages import Origin, Page
from reading.leases.records import PaperKind
from reading.values import Value
from tests.tagged_leases import SIGNED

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


PREAMBLE = (
    "This Lease is made as of {dated:May 9, 2021} by and between Halvern Point LLC, as landlord, and "
    "{tenant:Quillon Labs, Inc.}, as tenant, who agree to all of the terms that are set out in it."
)
LEASE = (
    f"{{title.lease:OFFICE LEASE}}\n{PREAMBLE}\n"
    "1. Premises. Landlord leases to Tenant Suite {suite:210} at {property:Alder Court}, which contains "
    "{area:2,450} rentable square feet, including without limitation the right to use the common areas.\n"
    "2. Term. The term shall commence on {start:June 1, 2021} and shall expire on {end:May 31, 2027}.\n"
    "3. Base Rent. Tenant shall pay base rent in advance on the first day of each month, as follows:\n"
    "Period\tMonthly Base Rent\n"
    "{from:June 1, 2021} to {to:May 31, 2024}\t{monthly:$4,850.00}\n"
    "{from:June 1, 2024} to {to:May 31, 2027}\t{monthly:$5,000.00}\n"
    "4. Deposit. Tenant shall deposit {deposit:$9,000.00} with Landlord as security for its performance.\n"
    "5. Purchase. {has.purchase-right:Tenant shall have a right of first refusal to purchase the Building.}\n"
    "6. Expansion. {has.expansion-right:Tenant shall have a right of first offer to lease Suite 220.}" + SIGNED
)
AMENDMENT = (
    "{title.amendment:FIRST AMENDMENT TO LEASE}\n"
    "This Amendment is made as of {dated:March 3, 2025} by and between Halvern Point LLC and "
    "{tenant:Quillon Labs, Inc.}, who are the parties to a lease dated {lease:May 9, 2021}.\n"
    "1. Term. The term of the Lease is extended, and shall now expire on {end:May 31, 2030}.\n"
    "2. Expansion. {no.expansion-right:Section 6 of the Lease (Expansion) is deleted.}" + SIGNED
)


def read_as_tagged(monkeypatch, *markups):
    """Stand a faultless reader of these texts in for the model. The list returned gathers what it was asked."""
    asked = []

    def found_locally(passages):
        asked.append(text := passages[0].whole.text)
        for markup in markups:
            tagged = tagged_passages(markup)
            if next(iter(tagged)).whole.text == text:
                return [
                    replace(each, passage=passages[each.passage.index]) for some in tagged.values() for each in some
                ]
        return []

    monkeypatch.setattr("reading.leases.reader.found_locally", found_locally)
    return asked
