"""A reading that nobody asked for takes over from an earlier one. No claim may leave the list unseen."""

from dataclasses import replace

from reading.readers.hosted import reader as hosted
from reading.readers.records import ItemReading, Reading
from reading.statements.records import CERTIFYING, CertificateKind, Header, Notice, Statements

EARLIER = "An earlier reading had"


def with_hosted_answers(local: Reading, earlier: Reading) -> Reading:
    """What a hosted model was paid for stays, beside the new local reading. Nothing is asked again."""
    if earlier.reader != hosted.NAME:
        return local
    unasked = hosted.without_hosted(local, "was not asked again").items
    answered = {key: item for key, item in earlier.items.items() if item.reader == hosted.NAME}
    items = {
        key: hosted.beside_local(replace(answered[key], second=None), item, "") if key in answered else unasked[key]
        for key, item in local.items.items()
    }
    return replace(
        local, reader=hosted.NAME, model=earlier.model, items=items, notes=earlier.notes, notices=earlier.notices
    )


def with_changes_flagged(reading: Reading, earlier: Reading) -> Reading:
    """A reader cannot see the file, so any other value or basis may be an exception turned into agreement."""
    items = {key: _flagged(item, earlier.items.get(key, item)) for key, item in reading.items.items()}
    return replace(reading, items=items)


def with_earlier_passages(statements: Statements, earlier: Statements) -> Statements:
    """Each note and notice that was to be read still is, unless a new note quotes its words."""
    quoted = [pin for note in statements.notes if note.needs_reading for pin in (note.pin, *note.continued)]
    kept = [note for note in earlier.notes if note.needs_reading and not any(map(note.pin.overlaps, quoted))]
    sure = [note.pin for note in earlier.notes if note.needs_reading and not note.doubted]
    notes = [replace(note, doubted=()) if any(map(note.pin.overlaps, sure)) else note for note in statements.notes]
    notices = dict.fromkeys((*statements.notices, *(notice for notice in earlier.notices if notice.needs_reading)))
    return replace(statements, notes=(*notes, *kept), notices=tuple(notices))


def with_earlier_standing(statements: Statements, earlier: Statements) -> Statements:
    """Its kind is put right. Signature and date rank a lease's returns, so only a person changes them."""
    now, was = statements.header, earlier.header
    kept, messages = now, []
    if now.kind is CertificateKind.DRAFT and was.kind in CERTIFYING:  # that turns on the signature too
        kept = replace(now, kind=was.kind)
    if kept.kind in CERTIFYING and was.kind in CERTIFYING:
        kept = replace(kept, signed=was.signed, dated=was.dated)
    if kept != now:
        messages.append(f"Read again, it seems to be {_standing(now)}. It counts as first read: {_standing(kept)}.")
    if was.kind in CERTIFYING and kept.kind is not was.kind:
        messages.append(f"It was first read as {_standing(was)}. Read again, it is {_standing(kept)}.")
    notices = (Notice("read-otherwise", message, needs_reading=True) for message in messages)
    return replace(statements, header=kept, notices=(*statements.notices, *notices))


def _flagged(item: ItemReading, earlier: ItemReading) -> ItemReading:
    doubts = [doubt for doubt in earlier.doubts if doubt.startswith(EARLIER)]
    if hosted.said_by(item) != hosted.said_by(earlier):
        doubts.append(f"{EARLIER} {hosted.said_by(earlier)}.")
    return replace(item, doubts=tuple(dict.fromkeys((*item.doubts, *doubts))))


def _standing(header: Header) -> str:
    signature, day = "signed" if header.signed else "unsigned", f"dated {header.dated}" if header.dated else "undated"
    kind = f"another paper ({header.paper})" if header.paper else f"a {header.kind.replace('-', ' ')}"
    return f"{kind}, {signature} and {day}"
