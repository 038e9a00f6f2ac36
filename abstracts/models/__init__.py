from abstracts.models.acquisitions import Acquisition, Membership, Role
from abstracts.models.drafts import DraftFile, ImportDraft
from abstracts.models.files import CatalogueVersion, Extract, FileVersion, SourceFile
from abstracts.models.lease_papers import (
    LeaseDocument,
    LeaseDocumentStatus,
    LeasePage,
    LeaseReading,
    LeaseUsage,
    PaperSorting,
)
from abstracts.models.leases import Lease, Property, Suite
from abstracts.models.prints import PrintedRoll
from foundation.records.scoped import Scoped

__all__ = [
    "Acquisition",
    "CatalogueVersion",
    "DraftFile",
    "Extract",
    "FileVersion",
    "ImportDraft",
    "Lease",
    "LeaseDocument",
    "LeaseDocumentStatus",
    "LeasePage",
    "LeaseReading",
    "LeaseUsage",
    "Membership",
    "PaperSorting",
    "PrintedRoll",
    "Property",
    "Role",
    "Scoped",
    "SourceFile",
    "Suite",
]
