"""The backup archive's format: a ZIP that any later release, on either database, can restore.

manifest.json               this module's Manifest
records/<app.model>.jsonl   one JSON array a row
files/<name>                originals and exports, by their names in storage
data/<name>                 keys and whatever else the data directory holds
"""

from dataclasses import dataclass, field
from datetime import datetime

FORMAT = 1
MANIFEST = "manifest.json"


class BadArchive(Exception):
    """The archive cannot be restored, or not here."""


@dataclass
class Manifest:
    format: int
    release: str
    created_at: datetime
    migrations: list[tuple[str, str]]  # the last applied of each app: the shape that the rows are in
    columns: dict[str, list[str]] = field(default_factory=dict)  # by model
    members: dict[str, str] = field(default_factory=dict)  # the SHA-256 of each
    missing: list[str] = field(default_factory=list)  # files that a row names and storage did not have
