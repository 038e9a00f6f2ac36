"""The JSON that `estoppel compare` prints. Keys may be added, and never renamed or dropped."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from abstracts.lease_file import LeaseFile
from abstracts.lease_json import citation_json, side_json
from certificates.compared import Compared, Refusal, Said
from certificates.rows import Place, differences_of, said_by
from certificates.rulebook.records import Finding
from certificates.standing import Standing
from reading.intake.pages import Pin
from reading.readers.records import ItemReading
from reading.statements.records import ChangeKind, Note, Notice
from reading.topics import OTHER
from reading.values.typed import Value, cents_text

FORMAT = 1

Json = dict[str, Any]


def comparison_json(results: Iterable[Compared | Refusal], leases: Iterable[LeaseFile] = ()) -> Json:
    """`leases` are the whole file's, since a roll may differ from a lease whose certificate is not back."""
    certificates, refused = [], []
    for result in results:
        if isinstance(result, Refusal):
            refused.append({"source": result.source, "part": result.part or None, "reason": result.reason})
        else:
            certificates.append(certificate_json(result))
    differences = [difference for lease in leases for difference in _differences(lease)]
    return {"format": FORMAT, "certificates": certificates, "refused": refused, "differences": differences}


def _differences(lease: LeaseFile) -> Iterator[Json]:
    for each in differences_of(Place(lease.property, lease.suite, lease.tenant), lease):
        yield _lease(lease) | {
            "key": each.key,
            "label": each.label,
            "file_value": each.file.value.text if each.file else None,
            "file_source": each.file.source if each.file else None,
            "in_lease": side_json(each.lease),
        }


def certificate_json(compared: Compared) -> Json:
    return _identity(compared) | _outcome(compared) | _provenance(compared)


def _identity(compared: Compared) -> Json:
    header, file = compared.statements.header, compared.file
    parts = compared.joined.parts if compared.joined else ()
    return {
        "source": compared.source,
        "part": compared.part or None,
        "joined_from": [{"source": source, "part": part or None} for source, part in parts],
        "pages": [compared.statements.first_page, compared.statements.last_page],
        "property": (file.property if file else header.property) or None,
        "suite": file.suite if file else None,
        "tenant": (file and file.tenant) or header.tenant or None,
        "tenant_as_written": header.tenant or None,
        "kind": header.kind.value,
        "paper": header.paper,
        "reaffirms": header.reaffirms.isoformat() if header.reaffirms else None,
        "signed": header.signed,
        "signer": header.signer or None,
        "dated": header.dated.isoformat() if header.dated else None,
        "date_in_doubt": header.is_date_unsure,
        "superseded": compared.superseded,
        "standing": compared.placing.standing.value,
        "counts": compared.placing.counts,
        "order_unclear": compared.placing.order_unclear,
        "match": {"reason": compared.match_reason, "suggestions": [_lease(each) for each in compared.suggestions]},
    }


def _outcome(compared: Compared) -> Json:
    check = compared.check
    changes = [change for change in compared.statements.redline if change.kind is not ChangeKind.KEPT]
    notes, notices = said_by(compared.facts(), check)
    said = [*map(_note, notes), *(_note_beside(each) for each in compared.beside if _is_a_note(each))]
    return {
        "disposition": check.disposition.value,
        "exception_items": check.exception_items,
        "monthly_rent_at_issue": cents_text(check.monthly_rent_at_issue),
        "balances_at_issue": cents_text(check.balances_at_issue),
        "needs_reading": compared.needs_reading,
        "items": [_item(finding, compared) for finding in check.findings],
        "notes": [note | {"in_lease": side_json(check.in_lease.get(note["topic"]))} for note in said],
        "notices": [_notice(notice) for notice in notices],
        "from_other_papers": [_row_beside(each) for each in compared.beside if not _is_a_note(each)],
        "changes": [{"kind": c.kind.value, "text": c.text.strip(), "citation": _citation(c.pin)} for c in changes],
    }


def _provenance(compared: Compared) -> Json:
    reading, check = compared.reading, compared.check
    return {
        "reader": reading.reader,
        "model": reading.model or None,
        "usage": asdict(reading.usage) if reading.usage else None,
        "rulebook": check.rulebook_version,
        "catalogue": check.catalogue_version,
    }


def _item(finding: Finding, compared: Compared) -> Json:
    reading = compared.reading.items.get(finding.key)
    return {
        "item": finding.number,
        "key": finding.key,
        "label": finding.label,
        "file_value": finding.file.value.text if finding.file else None,
        "file_source": finding.file.source if finding.file else None,
        "file_citations": [*map(citation_json, finding.file.citations)] if finding.file else [],
        "in_lease": side_json(compared.check.in_lease.get(finding.key)),
        "certified_value": _text(finding.certified),
        "remark_basis": finding.basis.value,
        "verdict": finding.verdict.value if finding.verdict else None,
        "term": finding.term,
        "amount_at_issue": cents_text(finding.amount_at_issue or 0) if finding.verdict else None,
        "citation": _citation(finding.citation),
        "parts": [_quoted(pin) for pin in finding.parts],
        "struck_out": compared.struck_in(finding.citation),
        "needs_reading": finding.needs_reading,
        "confidence": finding.confidence.value,
        "reason": finding.reason,
        "working": finding.working or None,
        "qualifier": finding.qualifier or None,
        "compared": finding.compared,
        "reader": reading.reader if reading else None,
        "step_downs": list(finding.step_downs),
        "second_reading": _second(reading.second) if reading and reading.second else None,
    }


def _note(note: Note) -> Json:
    """`quote` is the whole sentence. Where that crosses a page break, `parts` pins each page's share of it."""
    return _quoted(note.pin) | {
        "quote": note.quote,
        "parts": [_quoted(pin) for pin in (note.pin, *note.continued)],
        "needs_reading": note.needs_reading,
        "topic": note.topic,
        "amount": _text(note.amount),
        "file_value": _text(note.filed),
    }


def _is_a_note(said: Said) -> bool:
    """The words of a return's cover letter, rider or bring-down are among its own notes."""
    placing = said.paper.placing
    belongs = placing.accompanies or (said.paper.file is None and placing.standing is Standing.COVER_LETTER)
    return belongs and said.row.citation is not None


def _note_beside(said: Said) -> Json:
    row = said.row
    assert row.citation
    note = Note(row.citation, True, row.topic.key if row.topic else OTHER, row.amount, row.continued, filed=row.filed)
    return _note(note) | {"paper": _paper(said.paper)}


def _row_beside(said: Said) -> Json:
    row = said.row
    return {
        "paper": _paper(said.paper),
        "key": row.key,
        "reason": row.reason,
        "not_repeated": row.not_repeated,
        "quote": row.quote or None,
        "parts": [_quoted(pin) for pin in row.pins],
        "struck_out": [words for pin in row.pins for words in said.paper.struck_in(pin)],
        "topic": row.topic.key if row.topic else None,
        "amount": _text(row.amount),
    }


def _paper(compared: Compared) -> Json:
    """The paper whose pages a quote's pins point into."""
    identity = _identity(compared)
    return {key: identity[key] for key in ("source", "part", "kind", "dated")}


def _notice(notice: Notice) -> Json:
    return {
        "code": notice.code,
        "message": notice.message,
        "citation": _citation(notice.pin),
        "needs_reading": notice.needs_reading,
        "topic": notice.topic or None,
    }


def _second(reading: ItemReading) -> Json:
    return {
        "reader": reading.reader,
        "certified_value": _text(reading.certified),
        "remark_basis": reading.basis.value,
        "citation": _citation(reading.remark or reading.box),
    }


def _lease(lease: LeaseFile) -> Json:
    return {"property": lease.property or None, "suite": lease.suite, "tenant": lease.tenant}


def _text(value: Value | None) -> str | None:
    return value.text if value else None


def _citation(pin: Pin | None) -> Json | None:
    return _quoted(pin) if pin else None


def _quoted(pin: Pin) -> Json:
    return {"quote": pin.quote, "page": pin.page, "start": pin.start, "end": pin.end, "sha256": pin.sha256}
