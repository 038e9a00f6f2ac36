from tests.routes.common import VIEWER

ROLES = {
    (VIEWER, None): "export export-download api-exports-file api-exports-changes",
    (VIEWER, VIEWER): "exports export-choose api-exports-list",
}
WRITES = {
    "exports": lambda world: {"format": "csv"},
    "export-choose": lambda world: {"chosen": [str(world.lease_id)]},
    "api-exports-list": lambda world: {"format": "csv"},
}
