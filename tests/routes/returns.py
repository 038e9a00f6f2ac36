from tests.routes.common import ANALYST, DAY, MANAGER, VIEWER, file


def reading(world):
    said = {"kind": "reading", "key": "security-deposit", "text": "The page says so."}
    return said | {
        "certified": "1.00",
        "certified_value": "1.00",
        "basis": "records",
        "certificate": world.certificate_id,
    }


ROLES = {
    (VIEWER, None): "tracker certificate margins api-certificates-list",
    (VIEWER, ANALYST): "lease api-annotations-list",
    (ANALYST, ANALYST): "seller-sheet particulars",
    (None, ANALYST): "say-kind track-many contact annotate move-match choose-latest read-again "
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
    "track-many": lambda world: {"which": "all", "requested_on": DAY},
    "seller-sheet": lambda world: {
        "sheet": file(f"Suite,Tenant,Requested\n310,Pellucid Optics,{DAY}".encode(), "s.csv")
    },
    "contact": lambda world: {"contacted_on": DAY, "text": "Left a message."},
}
