"""Lease papers in an acquisition, with no model."""

from django.core.files.base import ContentFile

from abstracts.models import LeaseDocument, LeaseDocumentStatus, LeasePage, LeaseReading
from abstracts.services import lease_imports
from foundation.records.files import keep, sha256_of
from foundation.records.stored import dump
from tests.tagged_leases import SIGNED, plain_text, tagged_pages, tagged_papers


def store_document(acquisition, name, pages, papers):
    """A text file of these pages, read as these papers. Its `sha256` is what a citation names."""
    content = ContentFile("\f".join(page.text for page in pages).encode())
    original, own = keep(acquisition.public_id, content), {"acquisition": acquisition}
    document = LeaseDocument.objects.create(
        name=name, sha256=sha256_of(content), size=content.size, original=original, page_count=len(pages), **own
    )
    for page in pages:
        LeasePage.objects.create(document=document, number=page.number, sha256=page.sha256, data=dump(page), **own)
    reading = LeaseReading.objects.create(document=document, reader="test", data=dump(papers), **own)
    return document.point(status=LeaseDocumentStatus.READ, has_all_pages=True, reading=reading)


def import_leases(acquisition, markups, by, as_of=None):
    """A new version of the file, with these papers, each given as a name and its tagged text."""
    for name, markup in markups.items():
        store_document(acquisition, name, tagged_pages(markup), tagged_papers(markup))
    return lease_imports.import_leases(acquisition, by, as_of)


def lease(tenant="Pinch Bakery LLC", suite="101", deposit="$10,000.00"):
    return f"""{{title.lease:RETAIL LEASE}}
This Lease is made as of {{dated:May 4, 2020}} between Alder Court LLC ("Landlord") and {{tenant:{tenant}}} ("Tenant").
1. Premises. Landlord leases to Tenant Suite {{suite:{suite}}}, containing {{area:1,200}} rentable square feet.
2. Term. The Term shall commence on {{start:July 1, 2020}} and shall expire on {{end:June 30, 2030}}.
3. Base Rent. Tenant shall pay monthly Base Rent as follows:
From {{from:July 1, 2020}} through {{to:September 30, 2026}}, {{monthly:$5,000.00}} per month.
From {{from:October 1, 2026}} through {{to:June 30, 2030}}, {{monthly:$5,250.00}} per month.
4. Security Deposit. Tenant shall deposit with Landlord a security deposit of {{deposit:{deposit}}}.
5. Purchase. {{has.purchase-right:Tenant shall have a right of first refusal to purchase the Building.}}{SIGNED}"""


def amendment(tenant="Pinch Bakery LLC", title="FIRST AMENDMENT TO LEASE", dated="March 3, 2025", end="June 30, 2033"):
    return f"""{{title.amendment:{title}}}
This Amendment is made as of {{dated:{dated}}} between Alder Court LLC ("Landlord") and {{tenant:{tenant}}} ("Tenant").
1. Term. The Term of the Lease is extended and shall now expire on {{end:{end}}}.{SIGNED}"""


class TaggedReader:
    """Stands in for the model: it reads the tagged texts that it was shown faultlessly, and any other as untagged."""

    def __init__(self, monkeypatch):
        self.markups, self.id, self.calls = {}, "tagged-1", 0
        monkeypatch.setattr("reading.leases.read_lease_papers", self.read)
        monkeypatch.setattr("reading.leases.lease_reader_id", lambda: self.id)

    def file(self, markup):
        self.markups[plain_text(markup).strip()] = markup
        return plain_text(markup).encode()

    def read(self, pages):
        self.calls += 1
        text = "\f".join(page.text for page in pages)
        return tagged_papers(self.markups.get(text.strip(), text))
