"""The labelled remarks and free-standing paragraphs in `data/`.

A line is `suite|returned|labels|text`. A label is `item:box>certified:basis`, where `=` keeps the box and `-`
certifies nothing; several are joined by `;`. A paragraph about no item is labelled `note` or `none`.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from evals.training.tags import ITEM_KEYS
from reading.catalogue import default_catalogue
from reading.readers.records import Basis
from reading.readers.remark_case import RemarkCase
from reading.values import Kind, UnreadableValue, Value, parse_value

DATA = Path(__file__).with_name("data")
# The remark adapter sees only these writers' forms, so that more forms do not call for training it again.
REMARK_FORMS = ("chains", "institutions", "lenders", "letters", "mixed", "prose", "questionnaires", "schedules")
TEXT_OF = {
    "leases": ("leases/*",),
    "claims": ("forms/*", "clauses/*", "remarks/*", "paragraphs/*"),
    "remarks": (*(f"forms/{writer}" for writer in REMARK_FORMS), "remarks/*", "paragraphs/*"),
}
_BASES = {basis.value[0]: basis for basis in Basis}


@dataclass(frozen=True)
class LabelledRemark:
    case: RemarkCase
    certified: Value | None
    basis: Basis


@dataclass(frozen=True)
class LabelledText:
    writer: str
    text: str
    items: dict[str, LabelledRemark]  # by short item name
    is_note: bool


def text_digest(task: str) -> str:
    """Of the text that an adapter learns from. Each records the one that it was trained on."""
    paths = sorted(path for pattern in TEXT_OF[task] for path in DATA.glob(f"{pattern}.txt"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def load_texts(folder: str) -> Iterator[LabelledText]:
    for path in sorted((DATA / folder).glob("*.txt")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            try:
                yield _labelled_text(path.stem, line)
            except (ValueError, KeyError) as error:
                raise ValueError(f"{path.name} line {number} is not a labelled text: {error!r}") from error


def _labelled_text(writer: str, line: str) -> LabelledText:
    suite, returned, labels, text = line.split("|")
    items = {}
    for label in [] if labels in ("note", "none") else labels.split(";"):
        name, values, basis = label.split(":")
        box_entry, certified_entry = values.rsplit(">", 1)
        item = default_catalogue().item(ITEM_KEYS[name])
        box = _box(item.kind, box_entry)
        unchanged = {"=": box, "-": None}
        certified = (
            unchanged[certified_entry] if certified_entry in unchanged else parse_value(item.kind, certified_entry)
        )
        case = RemarkCase(item, box, text, (suite,), date.fromisoformat(returned))
        items[name] = LabelledRemark(case, certified, _BASES[basis])
    return LabelledText(writer, text, items, labels == "note")


def _box(kind: Kind, entry: str) -> Value | None:
    try:
        return parse_value(kind, entry)
    except UnreadableValue:
        return None
