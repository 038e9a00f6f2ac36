from tests.routes.common import ANALYST, VIEWER

ROLES = {
    (VIEWER, None): (
        "queue exceptions disclosures lease-differences "
        "api-findings-list api-exceptions-list api-exceptions-summary api-lease-differences-list"
    ),
    (ANALYST, None): "call",
    (None, ANALYST): "read-never-mentioned lease-note",
    (ANALYST, ANALYST): "api-lease-notes-list",
}
WRITES = {
    "read-never-mentioned": lambda world: {"item": "prepaid-rent", "newest_check": 10**9},
    "lease-note": lambda world: {"key": "area", "text": "A note"},
    "api-lease-notes-list": lambda world: {"lease": world.lease_id, "key": "area", "text": "A note"},
}
