"""A lease whose papers differ from the rent roll, with its documents stored."""

from dataclasses import replace
from datetime import date

from abstracts.folding import fold
from abstracts.models import Extract
from foundation.records.stored import dump
from tests.factories import lease_in
from tests.lease_room import store_document
from tests.tagged_leases import SIGNED, filed, tagged_pages, tagged_papers

AS_OF = date(2026, 9, 1)
UNCITED = "Tenant shall keep no more than nine ferrets."  # on a page that is cited
RENT_CLAUSE = "$61,800.00"
PURCHASE = "Tenant has a right of first refusal to buy the Building."
EXPANSION, ITS_END = "Tenant has a right of first offer on Suite 220.", "The right of first offer is deleted."
LEASE = (
    "{title.lease:OFFICE LEASE}\n"
    "This Lease is made on {dated:May 10, 2025} by Oake LLC and {tenant:Marsh Optics, Inc.}\n"
    "1. Premises. Suite {suite:210}, of {area:2,400} square feet.\n"
    "2. Term. The Term runs from {start:July 1, 2025} to {end:June 30, 2030}.\n\f"
    "3. Rent.\nPeriod | Annual Base Rent\n"
    "{from:July 1, 2025} - {to:June 30, 2027} | {annual:$61,800.00}\n"
    "{from:July 1, 2027} - {to:June 30, 2030} | {annual:$63,852.00}\n"
    "4. Deposit. Tenant has paid a deposit of {deposit:$10,000.00}.\n"
    f"5. Animals. {UNCITED}\n"
    f"6. Purchase. {{has.purchase-right:{PURCHASE}}}\n"
    f"7. First Offer. {{has.expansion-right:{EXPANSION}}}\n"
    "8. Option. {has.renewal:Tenant has {options:one (1)} option to renew.}" + SIGNED
)
AMENDMENT = (
    "{title.amendment:FIRST AMENDMENT}\n"
    "This is made on {dated:February 1, 2026}, of the lease dated {lease:May 10, 2025}.\n"
    f"1. First Offer. {{no.expansion-right:{ITS_END}}}" + SIGNED
)
PAPERS = {"marsh-lease.txt": LEASE, "marsh-amendment.txt": AMENDMENT}


def abstract_of(papers=PAPERS):
    return fold([each for name, markup in papers.items() for each in filed(markup, name)], AS_OF)


def leased(acquisition, from_lease=(), **more):
    """The roll has $5,000.00 a month and 2,000 square feet. `from_lease` names the items that it lacks."""
    lease = lease_in(acquisition, "210", "Marsh Optics, Inc.", **more)
    for name, markup in PAPERS.items():
        store_document(acquisition, name, tagged_pages(markup), tagged_papers(markup))
    file = replace(lease.extract.lease_file, abstract=abstract_of())
    file = replace(file, values=file.values | {key: file.in_lease(key) for key in from_lease})
    lease.extract = Extract.objects.create(acquisition=acquisition, lease=lease, data=dump(file))
    lease.save()
    return lease
