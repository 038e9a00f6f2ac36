"""The statements of a return on any form."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reading.catalogue import Catalogue
from reading.claims.cues import items_named
from reading.claims.finding import find_claims
from reading.claims.records import LIKELY, Claims
from reading.clauses.paragraphs import paragraphs_of
from reading.clauses.passages import Passage
from reading.clauses.records import in_context
from reading.intake.pages import MarkKind, Page, Pin
from reading.intake.refusal import Refused
from reading.statements import notices
from reading.statements.amendments import named_amendments
from reading.statements.answers import answers_to
from reading.statements.boxes import box_for
from reading.statements.disclosures import find_disclosures
from reading.statements.header import find_header, is_mail
from reading.statements.records import (
    Box,
    CertificateKind,
    Header,
    ItemStatement,
    Note,
    Notice,
    Particular,
    Statements,
)
from reading.statements.redline import is_same_form, redline
from reading.statements.remarks import Remarks
from reading.statements.removals import left_out_notices, struck_notices, with_removal
from reading.statements.said import Said
from reading.statements.splitting import Bundle, split_certificates
from reading.topics import shipped_topics
from reading.values.dates import writes_day_first

# One certificate with its exhibits is far shorter. This keeps a lease sent alone from tying up a worker.
MOST_PARAGRAPHS = 600

_ABOUT_A_LEASE = re.compile(r"\b(?:estoppel|certificate|lease|tenant|lessee|landlord|rent)", re.IGNORECASE)


def return_statements(pages: Sequence[Page], catalogue: Catalogue, form: Sequence[Page] | None) -> list[Statements]:
    text = "\n".join(page.text for page in pages)
    if not (_ABOUT_A_LEASE.search(text) or is_mail(pages) or len(items_named(text, catalogue)) > 1):
        raise Refused("It is not an estoppel certificate: nothing in it speaks of a lease, a tenant or rent.")
    return [_statements(bundle, catalogue, form) for bundle in split_certificates(pages, catalogue)]


def _statements(bundle: Bundle, catalogue: Catalogue, form: Sequence[Page] | None) -> Statements:
    pages = bundle.pages
    passages = paragraphs_of(pages)
    if len(passages) > MOST_PARAGRAPHS:
        where = f"Pages {pages[0].number} to {pages[-1].number}"
        raise Refused(f"{where} are too long for one certificate. Save the certificate's own pages as a file.")
    changes = redline(form, pages) if form else ()
    changes = changes if is_same_form(changes) else ()
    day_first = writes_day_first("\n".join(page.text for page in pages))
    struck = [(at, each.as_printed) for at, each in enumerate(passages) if each.has(MarkKind.STRUCK)]
    as_printed = find_claims(in_context(struck, passages, day_first=day_first), catalogue)
    said = Said(_standing_claims(passages, catalogue, day_first), as_printed, changes)
    items, notes = _items(said, catalogue), find_disclosures(said, catalogue)
    left_out: list[Notice] = []
    if form and changes:
        printed = _standing_claims(paragraphs_of(form), catalogue, day_first)
        items = [with_removal(item, printed, catalogue) for item in items]
        left_out += left_out_notices(changes, printed, catalogue)
    header = find_header(pages, said.standing, items)
    if header.kind is CertificateKind.COVER_LETTER:  # it has no findings to carry its remarks
        remarks = dict.fromkeys(remark.pin for item in items for remark in item.remarks if not remark.is_loose)
        notes += [Note(pin) for pin in remarks if not any(pin.quote in note.quote for note in notes)]
    shown = [*(item.box.pin for item in items if item.box.pin), *(note.pin for note in notes)]
    return Statements(
        first_page=pages[0].number,
        last_page=pages[-1].number,
        header=header,
        items={item.key: item for item in items},
        notes=tuple(notes),
        notices=(*struck_notices(passages, shown), *left_out, *_notices(bundle, said, header, items)),
        amendments=named_amendments(_naming_amendments(said)),
        redline=changes,
        particulars=tuple(_particulars(said)),
        wording=tuple(sorted({each.digest for each in said.standing.sentences})),
    )


def _standing_claims(passages: Sequence[Passage], catalogue: Catalogue, day_first: bool) -> Claims:
    live = enumerate(each.live for each in passages)
    return find_claims(in_context(live, passages, day_first=day_first), catalogue)


def _items(said: Said, catalogue: Catalogue) -> list[ItemStatement]:
    remarks = Remarks(said, catalogue)
    by_item, doubts = remarks.by_item(), tuple(dict.fromkeys(remarks.untraced_refusals()))
    boxes: dict[str, Box] = {}
    for item in catalogue.items:
        boxes[item.key] = box_for(item, said, boxes)
    return [ItemStatement(key, replace(box, doubts=(*box.doubts, *doubts)), by_item[key]) for key, box in boxes.items()]


def _naming_amendments(said: Said) -> Iterator[tuple[str, Pin]]:
    for paragraph in said.standing.paragraphs:
        for words in dict.fromkeys(paragraph.statement_at(each.start) for each in paragraph.clauses):
            yield words.text, paragraph.pin_at(words.start)


def _particulars(said: Said) -> Iterator[Particular]:
    for topic in shipped_topics():
        for answer in answers_to(topic.figure, topic.kind, said.standing, LIKELY) if topic.kind else ():
            if answer.value and not said.is_scheduled(answer):
                yield Particular(topic.key, answer.value, answer.claim.pin)


def _notices(bundle: Bundle, said: Said, header: Header, items: Sequence[ItemStatement]) -> Iterator[Notice]:
    yield from notices.hidden_text_notices(bundle.pages)
    yield from notices.unsure_layout_notices(bundle.pages)
    if not said.standing.by_model:
        yield Notice("not-read", "No model was available, so nothing looked for disclosures.", needs_reading=True)
    if header.kind is not CertificateKind.COVER_LETTER:
        yield from notices.signing_notices(header)
        yield from notices.blank_form_notices(items)
        yield from notices.reliance_notices([paragraph.text for paragraph in said.standing.paragraphs])
    if bundle.attached:
        pages = f"Pages {bundle.attached[0].number} to {bundle.attached[-1].number}"
        yield Notice("lease-attached", f"{pages} look like lease papers, and were not read as the tenant's statements.")
