"""The rows that are no item: disclosures and notices."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date

from certificates.rows.digests import digest_of
from certificates.rows.facts import CertificateFacts, day_in_words
from certificates.rows.row import Row
from certificates.rulebook.file_notices import AMENDMENT_DATE, AMENDMENT_NOT_NAMED, LEASE_DATE, OTHER_TENANT
from certificates.rulebook.records import Check
from certificates.standing import Standing
from certificates.topic_order import topic_of, weight_of
from reading.catalogue import Catalogue
from reading.statements.records import Note, Notice, OtherPaper
from reading.topics import AMENDMENT, OTHER
from reading.values import Value

# What the seller can still mend before a draft goes out, and so is listed on a draft. With the label of its row.
ON_A_DRAFT = {
    OTHER_TENANT: "Tenant's name",
    LEASE_DATE: "Date of the lease",
    AMENDMENT_DATE: "Date of an amendment",
    AMENDMENT_NOT_NAMED: "Amendment left out",
}
DATE_UNSURE = "date-unsure"
_LABELS = ON_A_DRAFT | {DATE_UNSURE: "Date of signing"}
_ISO_DAY = re.compile(r"(?<= )\d{4}-\d\d-\d\d(?=[,;.])")


def passages_of(certificate: CertificateFacts, check: Check, catalogue: Catalogue) -> list[Row]:
    """Disclosures, weightiest first, and then the notices that have no topic.

    Each is keyed by its words, so that what the team wrote of it outlives a recheck and a change makes it unread.
    """
    notes, notices = said_by(certificate, check)
    rows = [_disclosure(certificate, note, catalogue) for note in notes]
    rows += [_notice(certificate, notice, catalogue) for notice in notices]
    return sorted(rows, key=lambda row: (row.topic is None, weight_of(row.topic.key if row.topic else OTHER)))


def said_by(certificate: CertificateFacts, check: Check) -> tuple[Sequence[Note], Sequence[Notice]]:
    """The check's notes and notices as its paper's standing leaves them, and the notices that the standing raises."""
    notes, notices = check.notes, check.notices
    if certificate.is_instrument:
        is_amendment = certificate.paper is OtherPaper.AMENDMENT
        notes = tuple(note for note in notes if is_amendment and note.topic == AMENDMENT)
        notices = tuple(notice for notice in notices if notice.code == "read-otherwise")
    elif certificate.standing is Standing.DRAFT:
        notices = tuple(_of_a_draft(notice) if notice.code in ON_A_DRAFT else notice for notice in notices)
    else:  # few forms ask a tenant to name the amendments
        notices = tuple(notice for notice in notices if notice.code != AMENDMENT_NOT_NAMED)
    return notes, (*notices, *_standing_notices(certificate))


def _of_a_draft(notice: Notice) -> Notice:
    message = re.sub(r"(?<=^The )certificate|(?<=, which the )certificate", "draft", notice.message)
    return replace(notice, message=message, needs_reading=True)


def _standing_notices(certificate: CertificateFacts) -> Iterator[Notice]:
    standing, dated = certificate.standing, certificate.dated
    if standing is Standing.KIND_UNSURE:
        message = "The reader is unsure what kind of paper this is. It counts for nothing until a person says."
        yield Notice("kind-unsure", message, needs_reading=True)
    if standing is Standing.BRING_DOWN and not certificate.accompanies:
        named = f" It names one of {day_in_words(certificate.reaffirms)}." if certificate.reaffirms else ""
        message = "It renews no date: a bring-down must be signed and dated, and reaffirm the certificate that counts."
        yield Notice("renews-nothing", message + named, needs_reading=True)
    if dated is None or (standing.is_beside and standing is not Standing.BRING_DOWN):
        return
    if certificate.is_date_unsure:
        message = f"It was read as dated {day_in_words(dated)}, which is in doubt. Check it against the page."
        yield Notice(DATE_UNSURE, message, needs_reading=True)
        return
    is_dated = f"It is dated {day_in_words(dated)}"
    # The tenant may be a day ahead, in another time zone.
    if certificate.uploaded_on and (dated - certificate.uploaded_on).days > 1:
        yield Notice("post-dated", f"{is_dated}, which was in the future when it came in.", needs_reading=True)
    elif certificate.closing and dated > certificate.closing:
        yield Notice("after-closing", f"{is_dated}, which is after closing.", needs_reading=True)


def _disclosure(certificate: CertificateFacts, note: Note, catalogue: Catalogue) -> Row:
    said, topic = digest_of(["", note.quote.split()]), topic_of(note.topic, catalogue)
    return Row(
        certificate,
        _key(said),
        topic.label,
        note.pin,
        note.needs_reading,
        digest=digest_of([said, note.filed]) if note.filed else said,
        topic=topic,
        amount=note.amount,
        filed=note.filed,
        continued=note.continued,
    )


def _notice(certificate: CertificateFacts, notice: Notice, catalogue: Catalogue) -> Row:
    pin, message = notice.pin, notice.message
    said = digest_of([message, pin.quote.split() if pin else []])
    topic = topic_of(notice.topic, catalogue) if notice.topic else None
    label = topic.label if topic else _LABELS.get(notice.code, "Notice")
    if notice.code != "left-out":  # which quotes the form
        message = _ISO_DAY.sub(_day_in_words, message)
    row = Row(certificate, _key(said), label, pin, notice.needs_reading, message=message, code=notice.code)
    return replace(row, digest=said, topic=topic)


def _day_in_words(found: re.Match[str]) -> str:
    try:
        return day_in_words(date.fromisoformat(found[0]))
    except ValueError:  # part of an amendment's name, as the file spells it
        return found[0]


def once_each(passages: Iterable[Row]) -> Iterator[Row]:
    """The same words twice under one topic are one row, which is to be read if either is.

    The first row on some words has the words' own key, whatever its topic, so annotations follow them into a topic.
    """
    distinct: dict[tuple[str, str | None, Value | None], Row] = {}
    for row in passages:
        which = (row.key, row.topic.key if row.topic else None, row.amount)
        if which not in distinct or row.needs_reading:
            distinct[which] = row
    taken = set()
    for which, row in distinct.items():
        yield replace(row, key=_key(digest_of(which))) if row.key in taken else row
        taken.add(row.key)


def _key(digest: str) -> str:
    return f"passage-{digest[:16]}"
