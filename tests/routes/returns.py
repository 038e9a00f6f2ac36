from abstracts.models.drafts import DraftChoices
from abstracts.rent_roll import Choices
from abstracts.services.imports import hold_files
from review.selectors.ledger import Ledger
from review.seller_sheet.planning import Plan
from review.seller_sheet.reading import read_log
from tests.routes.common import ANALYST, DAY, MANAGER, VIEWER, file

LOG = f"Tenant,Requested,<x-typed>\nPellucid Optics,{DAY},<x-typed>\n<x-typed>,{DAY},".encode()


def records(acquisition, manager):
    return {"sheet_id": hold_files(acquisition, [("<x-typed>.csv", LOG)], DraftChoices((Choices(),)), manager)}


def stored_log(world):
    _, rows = read_log("log.csv", LOG, world.acquisition.catalogue, Choices())
    return {"store": "", "basis": Plan(Ledger(world.acquisition), rows).basis}


def reading(world):
    said = {"kind": "reading", "key": "security-deposit", "text": "The page says so."}
    return said | {
        "certified": "1.00",
        "certified_value": "1.00",
        "basis": "records",
        "certificate": world.certificate_id,
    }


ROLES = {
    (VIEWER, None): "certificate margins api-certificates-list",
    (VIEWER, ANALYST): "tracker lease api-annotations-list",
    (ANALYST, None): "chase page-words sentences",
    (ANALYST, ANALYST): "seller-sheet seller-sheet-preview particulars",
    (None, ANALYST): "say-kind contact annotate move-match choose-latest read-again "
    "withdraw-certificate reinstate-certificate",
    (None, MANAGER): "same-tenant",
}
WRITES = {
    "particulars": lambda world: {"kind": "draft", "dated": DAY, "received_on": DAY, "reason": "Page 1."},
    "move-match": lambda world: {"lease": "none"},
    "same-tenant": lambda world: {"new_name": "Marrow Health LLC"},
    "say-kind": lambda world: {"kind": "bring-down"},
    "choose-latest": lambda world: {},
    "read-again": lambda world: {},
    "withdraw-certificate": lambda world: {},
    "reinstate-certificate": lambda world: {},
    "annotate": reading,
    "api-annotations-list": reading,
    "lease": lambda world: {"requested_on": DAY},
    "tracker": lambda world: {"which": "all", "requested_on": DAY},
    "seller-sheet": lambda world: {"sheet": file(LOG, "s.csv")},
    "seller-sheet-preview": stored_log,
    "contact": lambda world: {"contacted_on": DAY, "text": "Left a message."},
}
