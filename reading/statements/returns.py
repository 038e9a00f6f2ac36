"""The statements of a return on any form."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reading.catalogue import Catalogue
from reading.intake.pages import MarkKind, Page
from reading.intake.refusal import Refused
from reading.statements import notices
from reading.statements.amendments import named_amendments
from reading.statements.boxes import BoxFinder
from reading.statements.cues import items_named
from reading.statements.header import find_header, is_mail, signing_date
from reading.statements.own_words import find_own_words
from reading.statements.paragraphs import paragraphs_of
from reading.statements.passages import Passage
from reading.statements.records import (
    CertificateKind,
    Change,
    Header,
    ItemStatement,
    Note,
    Notice,
    Remark,
    Statements,
)
from reading.statements.redline import is_same_form, redline
from reading.statements.removals import removal_notices, with_removals
from reading.statements.routing import route, untraced_refusals
from reading.statements.splitting import Bundle, split_certificates
from reading.statements.tagged import tag_passages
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
    standing = tag_passages({at: each.live for at, each in enumerate(passages)}, passages, catalogue, day_first)
    struck = {at: each.as_printed for at, each in enumerate(passages) if each.has(MarkKind.STRUCK)}
    own_words = find_own_words(standing, changes)
    finder = BoxFinder(
        standing, tag_passages(struck, passages, catalogue, day_first), own_words, signing_date(standing)
    )
    remarks, notes = route(finder, changes, catalogue)
    items = _items(finder, remarks, catalogue)
    if form and changes:
        items = with_removals(items, form, catalogue)
    header = find_header(pages, standing, items)
    if header.kind is CertificateKind.COVER_LETTER:
        noted = {note.pin for note in notes}
        notes += map(Note, dict.fromkeys(r.pin for item in items for r in item.remarks if r.pin not in noted))
    return Statements(
        first_page=pages[0].number,
        last_page=pages[-1].number,
        header=header,
        items={item.key: item for item in items},
        notes=tuple(notes),
        notices=tuple(_notices(bundle, passages, header, items, changes)),
        amendments=named_amendments(each.text for each in standing),
        redline=changes,
    )


def _items(finder: BoxFinder, remarks: dict[str, list[Remark]], catalogue: Catalogue) -> list[ItemStatement]:
    doubts = untraced_refusals(finder, catalogue)
    boxes = {item.key: finder.box(item) for item in catalogue.items}
    return [
        ItemStatement(key, replace(box, doubts=(*box.doubts, *doubts)), tuple(remarks[key]))
        for key, box in boxes.items()
    ]


def _notices(
    bundle: Bundle,
    passages: Sequence[Passage],
    header: Header,
    items: Sequence[ItemStatement],
    changes: Sequence[Change],
) -> Iterator[Notice]:
    yield from notices.hidden_text_notices(bundle.pages)
    yield from removal_notices(passages, items, changes)
    if header.kind is not CertificateKind.COVER_LETTER:
        yield from notices.signing_notices(header)
        yield from notices.blank_form_notices(items)
        yield from notices.reliance_notices([passage.live.text for passage in passages])
    if bundle.attached:
        pages = f"Pages {bundle.attached[0].number} to {bundle.attached[-1].number}"
        yield Notice("lease-attached", f"{pages} look like lease papers, and were not read as the tenant's statements.")
