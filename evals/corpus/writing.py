"""A drawn building as documents, a rent roll and a key."""

from collections.abc import Sequence

from msgspec.structs import replace

from evals.corpus.drawing import PROPERTY, Return
from evals.corpus.entries import Entry
from evals.keys import KeyCase, KeyItem
from evals.packets import Rows, packet_text
from evals.rendering import render
from evals.rules import LABELS
from evals.sets import Document, RollRow, rent_roll
from reading.catalogue import default_catalogue
from reading.readers.records import Basis

PACKET, PDF = "packet", "pdf"


def roll_of(returns: Sequence[Return]) -> Document:
    return rent_roll(
        RollRow(PROPERTY, each.suite, each.tenant, None, {key: each.entries[key].file.text for key in LABELS})
        for each in returns
    )


def write_return(each: Return, medium: str) -> tuple[Document, KeyCase]:
    entries = {key: each.entries[key] for key in LABELS}
    if medium == PACKET:
        rows = {key: Rows.of(key, entry.file, entry.box, entry.remark) for key, entry in entries.items()}
        document = f"EC-{each.number:04}.txt", packet_text(_header(each), rows, each.to_landlord).encode()
        items = {key: replace(_key_item(entries[key], r.box, r.remark), rows=r.written) for key, r in rows.items()}
    else:
        document = f"EC-{each.number:04}.pdf", render(form_text(each), PDF, each.number)
        items = {key: _key_item(entry, _statement(key, entry.box), entry.remark) for key, entry in entries.items()}
    return document, KeyCase(document[0], items, suite=each.suite)


def _header(each: Return) -> dict[str, str]:
    return {
        "Certificate": f"EC-{each.number:04}",
        "Property": PROPERTY,
        "Suite": each.suite,
        "Tenant": each.tenant,
        "Returned": each.returned.isoformat(),
        "Signed by": f"{each.signer}, for the Tenant",
    }


def _statement(key: str, entry: str) -> str:
    return f"{default_catalogue().number(key)}. {LABELS[key]}: {entry}"


def form_text(each: Return) -> str:
    lines = [
        "# TENANT ESTOPPEL CERTIFICATE",
        f"Premises: __{each.suite}__, {PROPERTY}",
        f"Tenant: __{each.tenant}__",
        "Tenant certifies the following about its lease of the Premises, as of the date below.",
    ]
    for key in LABELS:
        entry = each.entries[key]
        lines.append(_statement(key, "________" if entry.box == "--" else f"__{entry.box}__"))
        lines += [f"Comment: __{entry.remark}__"] if entry.remark else []
    closing = "The purchaser of the property and its lender may rely on this certificate."
    return "\n".join([*lines, closing, f"By: __{each.signer}__", f"Date: __{each.returned.isoformat()}__"])


def _key_item(entry: Entry, box_row: str, remark_row: str) -> KeyItem:
    certified = entry.certified
    remark_decides = entry.basis is not Basis.RECORDS or (certified is not None and certified.display != entry.box)
    return KeyItem(
        file=entry.file.text,
        certified=certified.text if certified else None,
        basis=entry.basis.value,
        family=entry.family,
        box=entry.box,
        cites=((remark_row if remark_decides else box_row).strip(),),
    )
