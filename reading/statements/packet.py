"""A packet: one certificate and its abstract extract in a single text file."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

from reading.catalogue import Catalogue, Item
from reading.claims.cues import items_named
from reading.intake.pages import Page
from reading.intake.refusal import Refused
from reading.names import split_suites
from reading.statements import packet_layout as layout
from reading.statements.amendments import named_amendments
from reading.statements.entries import non_answer, qualifier_in, without_qualifier
from reading.statements.notices import signing_notices
from reading.statements.packet_layout import Line, Row, is_packet, packet_sections, rows_of
from reading.statements.records import Box, BoxState, Header, ItemStatement, Note, Remark, Statements
from reading.values import Kind, UnreadableValue, Value, parse_value
from reading.values.dates import writes_day_first
from reading.values.figure import Shape
from reading.values.figures import find_figures

_KIND_COLUMN = re.compile(rf"(?:{'|'.join(Kind)})(?:\s+|$)", re.IGNORECASE)
_FIELD = re.compile(r"(property|suite|tenant|returned|signed\s+by|signed)(?::\s*|\s+|$)(.*)", re.IGNORECASE)
_NOTHING_TO_ADD = re.compile(r"\W*(?:none|n/a|nil|no remarks?)?\W*", re.IGNORECASE)


def packet_statements(pages: Sequence[Page], catalogue: Catalogue) -> Statements:
    sections = packet_sections(pages)
    day_first = any(writes_day_first(page.text) for page in pages)
    rows, strays = _rows_by_item(sections[layout.BOXES], catalogue)
    remarks, notes = _remarks(sections, {row.number: key for key in rows for row, _ in rows[key]}, catalogue)
    items = {
        item.key: _statement(item, rows[item.key], remarks[item.key], catalogue, day_first) for item in catalogue.items
    }
    header = _header(sections, day_first)
    return Statements(
        pages[0].number,
        pages[-1].number,
        header,
        items,
        notes=(*(Note(row.line.pin) for row in strays), *notes),
        notices=tuple(signing_notices(header)),
        amendments=named_amendments((remark.text, remark.pin) for said in remarks.values() for remark in said),
    )


@dataclass(frozen=True)
class PacketExtract:
    header: Header
    premises: str
    rows: dict[str, tuple[int | None, Value]]  # by item key, each with its row's number


def packet_extract(pages: Sequence[Page], catalogue: Catalogue) -> PacketExtract | None:
    """The extract that a packet carries, or None for any other document."""
    if not is_packet(pages) or layout.EXTRACT not in (sections := packet_sections(pages)):
        return None
    day_first = any(writes_day_first(page.text) for page in pages)
    values = {}
    for key, rows in _rows_by_item(sections[layout.EXTRACT], catalogue)[0].items():
        stated = {_file_value(catalogue.item(key), row, entry, catalogue, day_first) for row, entry in rows}
        if len(stated) > 1:
            raise Refused(f'The abstract extract gives two values for "{catalogue.item(key).label}".')
        if value := stated.pop():
            values[key] = rows[0][0].number, value
    premises = _fields(sections.get(layout.HEADER, [])).get("suite", "")
    return PacketExtract(_header(sections, day_first), premises, values)


def _file_value(item: Item, row: Row, entry: str, catalogue: Catalogue, day_first: bool) -> Value | None:
    entry = entry[match.end() :] if (match := _KIND_COLUMN.match(entry)) else entry
    try:
        return None if non_answer(entry, catalogue) else parse_value(item.kind, entry, day_first=day_first)
    except UnreadableValue as error:
        raise Refused(f"Row {row.number} of the abstract extract cannot be read: {error}.") from error


@cache
def _label(item: Item) -> re.Pattern[str]:
    return re.compile(r"\s+".join(map(re.escape, item.label.split())) + r":?\s*", re.IGNORECASE)


def _rows_by_item(lines: Sequence[Line], catalogue: Catalogue) -> tuple[dict[str, list[tuple[Row, str]]], list[Row]]:
    """Each item's rows with their entries, and the numbered rows that name no item."""
    found: defaultdict[str, list[tuple[Row, str]]] = defaultdict(list)
    strays = []
    for row in (row for row in rows_of(lines) if row.number is not None):
        body = row.body
        label, entry = [*re.split(r"\s{2,}|\t", body, maxsplit=1), ""][:2]
        if exact := next(((item, m) for item in catalogue.items if (m := _label(item).match(body))), None):
            found[exact[0].key].append((row, body[exact[1].end() :]))
        elif len(keys := items_named(label, catalogue)) == 1:
            found[keys[0]].append((row, entry.strip()))
        else:
            strays.append(row)
    return found, strays


def _remarks(
    sections: dict[str, list[Line]], keys: dict[int | None, str], catalogue: Catalogue
) -> tuple[dict[str, list[Remark]], list[Note]]:
    remarks: defaultdict[str, list[Remark]] = defaultdict(list)
    notes = []
    free = [Row(None, row.line) for name in (layout.TO_LANDLORD, layout.END) for row in rows_of(sections.get(name, []))]
    for row in [*rows_of(sections.get(layout.REMARKS, [])), *free]:
        remark = Remark(row.line.pin, " ".join(row.body.split()))
        if row.number in keys and remark.text:
            remarks[keys[row.number]].append(remark)
        elif not _NOTHING_TO_ADD.fullmatch(remark.text):
            notes.append(Note(remark.pin))
            for key in items_named(remark.text, catalogue):
                remarks[key].append(remark)
    return remarks, notes


def _statement(
    item: Item, rows: Sequence[tuple[Row, str]], remarks: Sequence[Remark], catalogue: Catalogue, day_first: bool
) -> ItemStatement:
    if not rows:
        return ItemStatement(
            item.key, Box(BoxState.NOT_STATED, doubts=("The packet has no row for this item.",)), tuple(remarks)
        )
    read = [_box(item, row, entry, catalogue, day_first) for row, entry in rows]
    box = read[0][0]
    if any((other.state, other.value) != (box.state, box.value) for other, _ in read):
        box = Box(BoxState.CONFLICT, pin=box.pin, others=tuple(row.line.pin for row, _ in rows[1:]))
    return ItemStatement(item.key, box, (*(remark for _, remark in read if remark), *remarks))


def _box(item: Item, row: Row, entry: str, catalogue: Catalogue, day_first: bool) -> tuple[Box, Remark | None]:
    """The box, and the entry again as a remark where it holds words beside its figure."""
    box = Box(BoxState.VALUE, pin=row.line.pin, qualifier=qualifier_in(entry))
    if state := non_answer(entry, catalogue):
        return replace(box, state=state), None
    try:
        return replace(box, value=parse_value(item.kind, without_qualifier(entry), day_first=day_first)), None
    except UnreadableValue:
        figures = find_figures(entry, day_first=day_first)
    if any(figure.conflict for figure in figures):
        return replace(box, state=BoxState.CONFLICT), None
    leading = figures[0].as_value(item.kind) if figures and figures[0].start == 0 else None
    if item.kind is Kind.YES_NO and (answer := re.match(r"(?i)(yes|no)\b", entry)):
        leading = parse_value(item.kind, answer[0])
    if leading is None or any(figure.shape is Shape.GARBLED for figure in figures):
        return replace(box, state=BoxState.UNREADABLE), None
    return replace(box, value=leading), Remark(row.line.pin, " ".join(entry.split()))


def _fields(lines: Sequence[Line]) -> dict[str, str]:
    matches = filter(None, (_FIELD.match(line.text) for line in reversed(lines)))
    return {" ".join(match[1].lower().split()): " ".join(match[2].split()) for match in matches}


def _header(sections: dict[str, list[Line]], day_first: bool) -> Header:
    fields = _fields([*sections.get(layout.HEADER, []), *sections.get(layout.EXECUTION, [])])
    signature = fields.get("signed", "")
    signer = fields.get("signed by", "").split(",")[0].strip("-_ ")
    return Header(
        property=fields.get("property", ""),
        suites=split_suites(fields.get("suite", "")),
        tenant=fields.get("tenant", ""),
        signer=signer,
        signed=any(map(str.isalpha, signature or signer)),
        dated=_day_in(signature, day_first) or _day_in(fields.get("returned", ""), day_first),
    )


def _day_in(text: str, day_first: bool) -> date | None:
    return next((each.day for each in find_figures(text, day_first=day_first) if each.shape is Shape.DATE), None)
