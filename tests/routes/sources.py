from types import SimpleNamespace

from abstracts.services.imports import basis_of
from reading.intake.pages import Origin, Page
from tests.lease_room import store_document
from tests.packets import packet, rent_roll
from tests.routes.common import ANALYST, DAY, MANAGER, VIEWER, file


def another_roll():
    return file(rent_roll(deposit="1.00"), "rent-roll.csv")


def records(acquisition, manager):
    document = store_document(acquisition, "lease.txt", [Page(1, "OFFICE LEASE", Origin.PLAIN)], ())
    return {"digest": SimpleNamespace(public_id=document.sha256)}


ROLES = {
    (VIEWER, None): "original page-image file file-lease file-template file-versions file-version api-extracts-list",
    (VIEWER, ANALYST): "uploads api-imports-list api-documents-list",
    (ANALYST, None): "file-source file-changes lease-original lease-page lease-page-image",
    (ANALYST, ANALYST): "join-pages import import-preview",
    (None, ANALYST): "blank-form retry-document withdraw-document reinstate-document import-discard",
    (MANAGER, MANAGER): "file-choices",
}
WRITES = {
    "import": lambda world: {"rolls": another_roll()},
    "import-preview": lambda world: {"store": "", "basis": basis_of(world.acquisition)},
    "import-discard": lambda world: {},
    "api-imports-list": lambda world: {"files": another_roll()},
    "file-choices": lambda world: {"policy-rank-base-rent": "abstract"},
    "uploads": lambda world: {"files": file(packet(dated=DAY))},
    "api-documents-list": lambda world: {"file": file(packet(dated=DAY))},
    "blank-form": lambda world: {"form": file(b"ESTOPPEL CERTIFICATE")},
    "join-pages": lambda world: {"split": ""},
    "retry-document": lambda world: {},
    "withdraw-document": lambda world: {},
    "reinstate-document": lambda world: {},
}
