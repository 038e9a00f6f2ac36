from tests.routes.common import ANALYST, VIEWER

ROLES = {
    (VIEWER, None): "queue exceptions disclosures api-findings-list api-exceptions-list api-exceptions-summary",
    (ANALYST, None): "call",
    (None, ANALYST): "read-never-mentioned",
}
WRITES = {
    "read-never-mentioned": lambda world: {"item": "prepaid-rent", "newest_check": 10**9},
}
