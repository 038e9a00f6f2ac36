"""The rows of the exception list. Screens, exports, the API and the command all draw on `rows_of`."""

from certificates.rows.differences import Sides, differences_of, three_ways
from certificates.rows.digests import fingerprint_of
from certificates.rows.facts import MOVED_OUT, ON_THE_LIST, CertificateFacts, Place, standing_label
from certificates.rows.making import never_mentioned, rows_of, with_lease
from certificates.rows.outcome import Outcome, outcome_of
from certificates.rows.passages import passages_of, said_by
from certificates.rows.row import Row, TeamNote, TeamNotes

__all__ = [
    "MOVED_OUT",
    "ON_THE_LIST",
    "CertificateFacts",
    "Outcome",
    "Place",
    "Row",
    "Sides",
    "TeamNote",
    "TeamNotes",
    "differences_of",
    "fingerprint_of",
    "never_mentioned",
    "outcome_of",
    "passages_of",
    "rows_of",
    "said_by",
    "standing_label",
    "three_ways",
    "with_lease",
]
