"""What a reader is measured on: documents, the buyer's file and a key."""

import csv
import hashlib
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from evals.keys import KeyCase, key_bytes
from evals.refusal import Unusable, bytes_of
from evals.rules import LABELS

KEY_FILE, ROLL_FILE, ABSTRACT_FILE, RETURNS = "key.jsonl", "rent-roll.csv", "abstract.csv", "returns"

Document = tuple[str, bytes]


@dataclass(frozen=True)
class EvalSet:
    name: str
    documents: Sequence[Document | Path]
    key: Sequence[KeyCase]
    rolls: Sequence[Document] = ()  # none for packets, which carry their own extract
    form: Document | None = None  # the deal's blank form

    def digest(self) -> str:
        files = map(loaded, [*self.documents, *self.rolls, *([self.form] if self.form else [])])
        digest = hashlib.sha256(key_bytes(self.key))
        for name, data in files:
            digest.update(name.encode(errors="replace") + hashlib.sha256(data).digest())
        return digest.hexdigest()[:12]

    def write(self, folder: Path) -> None:
        """In the layout that `estoppel eval folder` reads."""
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise Unusable(f"{folder} already holds something. Name a new or empty folder.")
        try:
            (folder / RETURNS).mkdir(parents=True)
            for name, data in map(loaded, self.documents):
                (folder / RETURNS / name).write_bytes(data)
            for name, data in (*self.rolls, (KEY_FILE, key_bytes(self.key))):
                (folder / name).write_bytes(data)
        except OSError as error:
            raise Unusable(f"{folder} cannot be written: {error.strerror}.") from error


@dataclass(frozen=True)
class RollRow:
    property: str
    suite: str
    tenant: str
    area: int | None
    values: Mapping[str, str | None]


def loaded(document: Document | Path) -> Document:
    return (document.name, bytes_of(document)) if isinstance(document, Path) else document


def rent_roll(rows: Iterable[RollRow], labels: Mapping[str, str] = LABELS) -> Document:
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(["Property", "Suite", "Tenant", "Area", *labels.values()])
    for row in rows:
        names = map(_as_text, (row.property, row.suite, row.tenant))
        writer.writerow([*names, row.area, *(row.values.get(key) for key in labels)])
    return ROLL_FILE, table.getvalue().encode()


def _as_text(name: str) -> str:
    """Someone may open the roll in a spreadsheet, where these signs would begin a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name
