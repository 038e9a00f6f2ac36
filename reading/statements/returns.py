"""The statements of a return on any form."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reading.catalogue import Catalogue
from reading.claims.cues import items_named
from reading.claims.finding import find_claims
from reading.claims.records import FAINT, LIKELY, Claims
from reading.clauses.paragraphs import paragraphs_of
from reading.clauses.passages import Passage
from reading.clauses.records import in_context
from reading.intake.pages import MarkKind, Page
from reading.intake.refusal import Refused
from reading.papers.bundles import Bundle, find_bundles
from reading.statements import notices
from reading.statements.amendment_lists import amendments_named_in, lists_amendments, with_those_in_hand
from reading.statements.answers import answers_to
from reading.statements.boxes import box_for
from reading.statements.disclosures import find_disclosures
from reading.statements.filed import filed_header, is_only_filed
from reading.statements.header import find_header, has_empty_signature, is_mail, with_doubt_of_its_date
from reading.statements.joinder import guarantor_notices
from reading.statements.lease_dates import lease_dates
from reading.statements.letters import letter_notes, with_letters_remarks
from reading.statements.paper_kind import with_kind
from reading.statements.records import (
    CERTIFYING,
    Box,
    BoxState,
    CertificateKind,
    Change,
    Header,
    ItemStatement,
    Notice,
    OtherPaper,
    Particular,
    Statements,
)
from reading.statements.redline import is_same_form, redline
from reading.statements.remarks import Remarks
from reading.statements.removals import left_out_notices, struck_notices, with_removal
from reading.statements.said import Said
from reading.topics import shipped_topics
from reading.values.dates import writes_day_first

# One certificate with its exhibits is far shorter. This keeps any other long text from tying up a worker.
MOST_PARAGRAPHS = 600

_ABOUT_A_LEASE = re.compile(r"\b(?:estoppel|certificate|lease|tenant|lessee|landlord|rent|suite)", re.IGNORECASE)
_ESTOPPELS = (*CERTIFYING, CertificateKind.DRAFT)


def return_statements(pages: Sequence[Page], catalogue: Catalogue, form: Sequence[Page] | None) -> list[Statements]:
    text = "\n".join(page.text for page in pages)
    if not (_ABOUT_A_LEASE.search(text) or is_mail(pages) or len(items_named(text, catalogue)) > 1):
        raise Refused("It is not an estoppel certificate: nothing in it speaks of a lease, a tenant or rent.")
    bundles = find_bundles(pages, catalogue)
    return [_with_the_rest(_own_statements(bundle, catalogue, form), bundle, catalogue) for bundle in bundles]


def _own_statements(bundle: Bundle, catalogue: Catalogue, form: Sequence[Page] | None) -> Statements:
    pages = bundle.own
    first, last = pages[0].number, pages[-1].number
    if bundle.chances and is_only_filed(bundle):
        unstated = {key: ItemStatement(key, Box(BoxState.NOT_STATED)) for key in catalogue.keys}
        notice = Notice("not-read", "It holds terms and no statements, so it was read only for its parties.")
        return Statements(first, last, filed_header(pages, bundle.chances, catalogue), unstated, notices=(notice,))
    passages = paragraphs_of(pages)
    if len(passages) > MOST_PARAGRAPHS:
        where = f"Pages {first} to {last}"
        raise Refused(f"{where} are too long for one certificate. Save the certificate's own pages as a file.")
    changes = redline(form, pages) if form else ()
    changes = changes if is_same_form(changes) else ()
    said = _said(pages, passages, catalogue, changes)
    items, notes = _items(said, catalogue), find_disclosures(said, catalogue)
    header = with_kind(find_header(pages, said.standing), bundle.chances, pages, said.standing, items)
    of_the_lease = lease_dates(pages)
    header = with_doubt_of_its_date(header, said.standing, of_the_lease)
    left_out: list[Notice] = []
    if form and changes:
        printed = _standing_claims(paragraphs_of(form), catalogue, _writes_day_first(pages))
        items = [with_removal(item, printed, catalogue) for item in items]
        left_out += left_out_notices(changes, printed, catalogue)
    if header.kind is CertificateKind.COVER_LETTER or header.paper is OtherPaper.NOTICE:
        notes = letter_notes(said.standing, items, notes)
    shown = [*(item.box.pin for item in items if item.box.pin), *(note.pin for note in notes)]
    amendments = amendments_named_in(said.standing)
    return Statements(
        first_page=first,
        last_page=last,
        header=header,
        items={item.key: item for item in items},
        notes=tuple(notes),
        notices=(*struck_notices(passages, shown), *left_out, *_notices(pages, said, header, items)),
        amendments=amendments,
        redline=changes,
        particulars=tuple(_particulars(said)),
        wording=tuple(sorted({each.digest for each in said.standing.sentences})),
        lists_amendments=header.kind in _ESTOPPELS and lists_amendments(said.standing, amendments),
        lease_dates=of_the_lease,
    )


def _with_the_rest(own: Statements, bundle: Bundle, catalogue: Catalogue) -> Statements:
    """What came with a paper adds disclosures. It gives no value, date or signer."""
    notes, found, amendments = list(own.notes), list(own.notices), list(own.amendments)
    items = dict(own.items)
    unread = [page for paper in bundle.attached for page in paper.pages]
    for paper in bundle.enclosures:
        passages = paragraphs_of(paper.pages)
        if len(passages) > MOST_PARAGRAPHS:
            found.append(notices.unread_notice(paper.pages))
            continue
        said = _said(paper.pages, passages, catalogue)
        remarked = _items(said, catalogue)
        notes += letter_notes(said.standing, remarked, find_disclosures(said, catalogue))
        items |= {each.key: with_letters_remarks(items[each.key], each.remarks) for each in remarked}
        found += notices.page_notices(paper.pages)
        amendments += amendments_named_in(said.standing)
    titled = [*bundle.own[: own.header.paper is OtherPaper.AMENDMENT], *(each.pages[0] for each in bundle.amendments)]
    read, numbers = bundle.pages_read, {page.number for page in bundle.own}
    return replace(
        own,
        first_page=read[0].number,
        last_page=read[-1].number,
        items=items,
        notes=tuple(notes),
        notices=(*found, *notices.attached_notices(unread)),
        amendments=with_those_in_hand(amendments, titled),
        enclosed_pages=tuple(at for at in range(read[0].number, read[-1].number + 1) if at not in numbers),
    )


def _said(
    pages: Sequence[Page], passages: Sequence[Passage], catalogue: Catalogue, changes: Sequence[Change] = ()
) -> Said:
    day_first = _writes_day_first(pages)
    struck = [(at, each.as_printed) for at, each in enumerate(passages) if each.has(MarkKind.STRUCK)]
    as_printed = find_claims(in_context(struck, passages, day_first=day_first), catalogue)
    return Said(_standing_claims(passages, catalogue, day_first), as_printed, changes)


def _writes_day_first(pages: Sequence[Page]) -> bool:
    return writes_day_first("\n".join(page.text for page in pages))


def _standing_claims(passages: Sequence[Passage], catalogue: Catalogue, day_first: bool) -> Claims:
    live = enumerate(each.live for each in passages)
    return find_claims(in_context(live, passages, day_first=day_first), catalogue)


def _items(said: Said, catalogue: Catalogue) -> list[ItemStatement]:
    remarks = Remarks(said, catalogue)
    by_item, doubts = remarks.by_item(), tuple(dict.fromkeys(remarks.untraced_refusals()))
    boxes: dict[str, Box] = {}
    for item in catalogue.items:
        boxes[item.key] = box_for(item, said, boxes)
    items = (
        ItemStatement(key, replace(box, doubts=(*box.doubts, *doubts)), by_item[key]) for key, box in boxes.items()
    )
    return [replace(item, run_ons=tuple(filter(item.is_quoted_in, said.run_ons))) for item in items]


def _particulars(said: Said) -> Iterator[Particular]:
    for topic in shipped_topics():
        answers = answers_to(topic.figure, topic.kind, said.standing, FAINT) if topic.kind else []
        # One sentence may give rentable and usable area, and the model favours only one of them.
        sentences = {each.claim.sentence for each in answers if each.probability >= LIKELY}
        for answer in (each for each in answers if each.claim.sentence in sentences):
            if answer.value and not said.is_scheduled(answer):
                yield Particular(topic.key, answer.value, answer.claim.pin)


def _notices(pages: Sequence[Page], said: Said, header: Header, items: Sequence[ItemStatement]) -> Iterator[Notice]:
    yield from notices.page_notices(pages)
    if not said.standing.by_model:
        yield Notice("not-read", "No model was available, so nothing looked for disclosures.", needs_reading=True)
    if header.kind in (*_ESTOPPELS, CertificateKind.BRING_DOWN):
        yield from notices.signing_notices(header)
    if header.kind in _ESTOPPELS:
        yield from notices.blank_form_notices(items)
        yield from notices.reliance_notices([paragraph.text for paragraph in said.standing.paragraphs])
    if header.kind is CertificateKind.RETURN:
        yield from guarantor_notices(said.standing.paragraphs)
        if not (header.signed or has_empty_signature(said.standing) or is_mail(pages)):
            message = "It has no signature and no place for one, so a page may be missing."
            yield Notice("no-signature-page", message, needs_reading=True)
