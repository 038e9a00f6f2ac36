from types import SimpleNamespace

from abstracts.services.imports import basis_of
from abstracts.services.lease_imports import preview_leases
from abstracts.services.lease_papers import papers_in_hand
from tests.lease_room import lease, store_document
from tests.packets import TENANT, packet, rent_roll
from tests.routes.common import ANALYST, DAY, MANAGER, VIEWER, file
from tests.tagged_leases import tagged_pages, tagged_papers


def another_roll():
    return file(rent_roll(deposit="1.00"), "rent-roll.csv")


def records(acquisition, manager):
    markup = lease(TENANT, "240")
    document = store_document(acquisition, "lease.txt", tagged_pages(markup), tagged_papers(markup))
    return {"digest": SimpleNamespace(public_id=document.sha256), "lease_document_id": document}


def sorting(world):
    [held] = papers_in_hand(world.acquisition)
    return {f"paper-{held.place.page}-{held.place.start}-left_out": "on"}


ROLES = {
    (VIEWER, None): "original page-image file file-lease file-template file-versions file-version api-extracts-list",
    (VIEWER, ANALYST): "uploads api-imports-list api-documents-list",
    (ANALYST, None): "file-source file-changes lease-original lease-page lease-page-image api-lease-papers-detail",
    (
        ANALYST,
        ANALYST,
    ): "join-pages import import-preview lease-papers lease-preview lease-document api-lease-papers-list",
    (None, ANALYST): "blank-form retry-document withdraw-document reinstate-document import-discard "
    "lease-read-again api-lease-papers-reread api-lease-papers-sort api-lease-papers-import",
    (MANAGER, MANAGER): "file-choices",
}
WRITES = {
    "import": lambda world: {"rolls": another_roll()},
    "import-preview": lambda world: {"store": "", "basis": basis_of(world.acquisition)},
    "import-discard": lambda world: {},
    "api-imports-list": lambda world: {"files": another_roll()},
    "lease-papers": lambda world: {"files": file(b"%PDF-1.7 torn")},
    "lease-document": sorting,
    "lease-preview": lambda world: {"basis": preview_leases(world.acquisition).basis},
    "lease-read-again": lambda world: {"digest": world.digest},
    "api-lease-papers-list": lambda world: {"file": file(b"%PDF-1.7 torn")},
    "api-lease-papers-reread": lambda world: {},
    "api-lease-papers-sort": lambda world: {"left_out": True},
    "api-lease-papers-import": lambda world: {},
    "file-choices": lambda world: {"policy-rank-base-rent": "abstract"},
    "uploads": lambda world: {"files": file(packet(dated=DAY))},
    "api-documents-list": lambda world: {"file": file(packet(dated=DAY))},
    "blank-form": lambda world: {"form": file(b"ESTOPPEL CERTIFICATE")},
    "join-pages": lambda world: {"split": ""},
    "retry-document": lambda world: {},
    "withdraw-document": lambda world: {},
    "reinstate-document": lambda world: {},
}
