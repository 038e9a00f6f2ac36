from tests.routes.common import VIEWER

ROLES = {
    (VIEWER, None): "export export-download api-exports-file api-exports-changes",
    (VIEWER, VIEWER): "exports api-exports-list",
}
WRITES = {
    "exports": lambda world: {"format": "csv"},
    "api-exports-list": lambda world: {"format": "csv"},
}
