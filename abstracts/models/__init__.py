from abstracts.models.acquisitions import Acquisition, Membership, Role
from abstracts.models.files import CatalogueVersion, Extract, FileVersion, SourceFile
from abstracts.models.leases import Lease, Property, Suite
from abstracts.models.scoped import Scoped, UnscopedQuery

__all__ = [
    "Acquisition",
    "CatalogueVersion",
    "Extract",
    "FileVersion",
    "Lease",
    "Membership",
    "Property",
    "Role",
    "Scoped",
    "SourceFile",
    "Suite",
    "UnscopedQuery",
]
