"""The sets that are read from files: labelled remarks, a building's sources, and a folder with a key."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import msgspec
from msgspec.structs import replace

from evals.keys import BasisName, KeyCase, KeyDisclosure, KeyItem, load_key
from evals.packets import Rows, packet_text
from evals.refusal import Unusable, json_lines
from evals.rendering import SUFFIXES, render
from evals.rules import LABELS, squeezed
from evals.sets import ABSTRACT_FILE, KEY_FILE, ROLL_FILE, Document, EvalSet, RollRow, loaded, rent_roll
from reading.catalogue import default_catalogue
from reading.values import Value

_COMMENCEMENT = "commencement-date"
# Five, so that the media do not fall in step with the four returns of each form.
_MEDIA = ("pdf", "docx", "pdf", "scan", "pdf")
# What the five items beside a labelled remark carry, in the file and in their boxes alike.
_QUIET_VALUES = dict(zip(LABELS, ("5480.00", "10960.00", "0.00", "2032-03-31", "1", "No"), strict=True))


class _Remark(msgspec.Struct, frozen=True):
    id: str
    item: str
    suite: str
    returned: date
    file: str
    box: str
    remark: str
    certified: str | None
    basis: BasisName
    family: str = ""

    def __post_init__(self) -> None:
        if self.item not in LABELS:
            raise ValueError(f'"{self.item}" is not one of {", ".join(LABELS)}')
        KeyItem(_QUIET_VALUES[self.item], self.file, self.basis)  # refuses a value of another kind
        KeyItem(self.file, self.certified, self.basis)


class Source(msgspec.Struct, frozen=True):
    id: str
    property: str
    suite: str
    tenant: str
    text: str
    items: dict[str, KeyItem]
    area: int | None = None
    commencement: date | None = None
    form: str = ""
    must_flag: bool = False
    disclosures: tuple[KeyDisclosure, ...] | None = None
    allowed: tuple[str, ...] = ()


def remarks_set(path: Path) -> EvalSet:
    """Each remark in a packet of its own. Only the remark's item is scored."""
    remarks = json_lines(path, _Remark)
    _refuse_repeats(path, [remark.id for remark in remarks])
    written = [_remark_packet(remark) for remark in remarks]
    return EvalSet(
        f"{len(remarks)} remarks of {path.name}", [document for document, _ in written], [case for _, case in written]
    )


def building_set(path: Path, *, scans: bool = True) -> EvalSet:
    """Marked-up certificates drawn as PDFs, Word files and scans, with a rent roll made from their key."""
    sources = json_lines(path, Source)
    _refuse_repeats(path, [source.id for source in sources])
    documents, key = [], []
    for place, source in enumerate(sources):
        medium = _MEDIA[place % len(_MEDIA)]
        medium = medium if scans or medium != "scan" else "pdf"
        name = source.id + SUFFIXES[medium]
        documents.append((name, render(source.text, medium, place)))
        case = KeyCase(name, source.items, suite=source.suite, must_flag=source.must_flag)
        key.append(
            replace(case, form=source.form, medium=medium, disclosures=source.disclosures, allowed=source.allowed)
        )
    leases = {(source.property, source.suite): _roll_row(source) for source in sources}
    labels = LABELS | ({_COMMENCEMENT: "Commencement Date"} if any(source.commencement for source in sources) else {})
    name = f"building {path.stem}{'' if scans else ', no scans'}"
    return EvalSet(name, documents, key, [rent_roll(leases.values(), labels)])


def folder_set(
    folder: Path,
    key_path: Path | None = None,
    rolls: Sequence[Path] = (),
    form: Path | None = None,
    *,
    scans: bool = True,
) -> EvalSet:
    """The documents that the key names, wherever they lie under the folder."""
    key = [case for case in load_key(key_path or folder / KEY_FILE) if scans or "scan" not in case.medium]
    by_name = defaultdict(list)
    for path in folder.rglob("*"):
        if path.is_file():
            by_name[path.name].append(path)
    documents = [_only(name, by_name[name], folder) for name in dict.fromkeys(case.source for case in key)]
    files = [loaded(path) for path in rolls or [*folder.glob(ROLL_FILE), *folder.glob(ABSTRACT_FILE)]]
    # Not the folder's name, which may be a deal's: every user can open the board.
    return EvalSet(f"folder of {len(key)} certificates", documents, key, files, loaded(form) if form else None)


def _remark_packet(remark: _Remark) -> tuple[Document, KeyCase]:
    rows = {}
    for key, text in (_QUIET_VALUES | {remark.item: remark.file}).items():
        file = Value(default_catalogue().item(key).kind, text)
        box, words = (remark.box, remark.remark) if key == remark.item else (file.display, "")
        rows[key] = Rows.of(key, file, squeezed(box), squeezed(words))
    header = {
        "Property": "Larkspur Exchange",
        "Suite": squeezed(remark.suite),
        "Tenant": "Sample Tenant LLC",
        "Returned": remark.returned.isoformat(),
        "Signed by": "R. Adeyemi, for the Tenant",
    }
    name = f"{remark.id}.txt"
    item = KeyItem(
        remark.file, remark.certified, remark.basis, remark.family, remark.box, rows=rows[remark.item].written
    )
    return (name, packet_text(header, rows).encode()), KeyCase(name, {remark.item: item})


def _roll_row(source: Source) -> RollRow:
    values = {_COMMENCEMENT: source.commencement.isoformat() if source.commencement else None}
    values |= {key: item.file for key, item in source.items.items()}
    return RollRow(source.property, source.suite, source.tenant, source.area, values)


def _refuse_repeats(path: Path, ids: Sequence[str]) -> None:
    repeated, count = Counter(ids).most_common(1)[0]
    if count > 1:
        raise Unusable(f'{path} has {count} lines with the id "{repeated}".')


def _only(name: str, paths: Sequence[Path], folder: Path) -> Path:
    if len(paths) != 1:
        found = f"{len(paths)} files" if paths else "no file"
        raise Unusable(f"The key names {name}, and there {'are' if paths else 'is'} {found} of that name in {folder}.")
    return paths[0]
