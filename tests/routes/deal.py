from tests.factories import PASSWORD
from tests.routes.common import ANALYST, DAY, MANAGER, VIEWER

TERMS = {"party": "agreement", "share": "80", "measure": "leased-area"}
NEW_PASSWORD = "quite another password"
RESOURCES = "properties suites leases extracts imports documents certificates findings annotations exports"

ROLES = {
    (VIEWER, None): "overview coverage api-properties-list api-suites-list api-leases-list "
    + " ".join(f"api-{resource}-detail" for resource in RESOURCES.split()),
    (VIEWER, MANAGER): "api-acquisitions-detail",
    (ANALYST, MANAGER): "hosted-reader",
    (MANAGER, None): "activity",
    (MANAGER, MANAGER): "team settings delete-acquisition new-terms terms catalogue password-link",
    (None, MANAGER): "closing-date remove-terms cancel-link set-role remove-member",
}
WRITES = {
    "login": lambda world: {"username": world.manager.email, "password": PASSWORD},
    "logout": lambda world: {},
    "password": lambda world: {"old_password": PASSWORD, "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD},
    "link": lambda world: {"name": "New", "password": NEW_PASSWORD, "password_again": NEW_PASSWORD},
    "team": lambda world: {"email": "lender@example.com", "role": "viewer"},
    "cancel-link": lambda world: {},
    "set-role": lambda world: {"role": "viewer"},
    "remove-member": lambda world: {},
    "password-link": lambda world: {},
    "tokens": lambda world: {"name": "Another"},
    "revoke-token": lambda world: {},
    "demo": lambda world: {},
    "new-acquisition": lambda world: {"name": "Another", "review_days": 3},
    "settings": lambda world: {"name": "Renamed", "review_days": 3},
    "hosted-reader": lambda world: {"step": "on", "understood": "on"},
    "catalogue": lambda world: {"change": "entry", "entry-entry": "Ask the landlord"},
    "api-acquisitions-list": lambda world: {"name": "Another"},
    "api-acquisitions-detail": lambda world: {"name": "Renamed"},
    "closing-date": lambda world: {"closing": DAY},
    "new-terms": lambda world: TERMS,
    "terms": lambda world: TERMS | {"share": "75"},
    "remove-terms": lambda world: {},
}
