"""Joining files into one return, and splitting it again. Every original stays a document of its own."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.db import transaction

from abstracts.services.acquisitions import locked
from certificates.companions import folder_of
from certificates.joining.composing import joined_hash, joined_name
from certificates.joining.grouping import returns_among
from certificates.models import Arrival, Document, DocumentStatus
from certificates.services.arrivals import arrivals_in
from certificates.services.withdrawal import settle_view
from foundation.accounts.models import User
from foundation.activity import log
from foundation.jobs.attempt import Attempt
from foundation.jobs.queue import enqueue

WITHOUT_PAGES_YET = (DocumentStatus.QUEUED, DocumentStatus.SCANNING)


class CannotJoin(Exception):
    """The message names the cause, for the person who asked."""


def obstacle_in(document: Document) -> str:
    """Why it cannot be a part of a joined return, or nothing."""
    if document.withdrawn or document.withdrawn_places:
        return f"{document.name} is withdrawn. Bring it back first."
    if document.status in WITHOUT_PAGES_YET:
        return f"{document.name} has not been read yet."
    if document.is_form or document.part_ids or not document.has_page_pictures:
        return f"{document.name} cannot be joined: only the PDFs, scans and photos of a return can."
    return ""


@transaction.atomic
def join(parts: Sequence[Document], by: User | None) -> Document:
    """In this order. Any other joined return that one of them was in is split. Raises CannotJoin."""
    if len(set(parts)) != len(parts) or len(parts) < 2:
        raise CannotJoin("Choose two or more different files.")
    acquisition = locked(parts[0].acquisition_id)
    for part in parts:
        part.refresh_from_db()
        if obstacle := obstacle_in(part):
            raise CannotJoin(obstacle)
    joined = _document_of(parts, by)
    former = {part.joined_into for part in parts}
    if by is None and former == {joined}:
        return joined
    for each in former:
        if each and each != joined:
            _undo(each, by)
    parts_now = Document.objects.of(acquisition).filter(pk__in=joined.part_ids)
    parts_now.update(joined_into=joined, arranged_by_person=by is not None)
    if by:
        joined.point(withdrawn_itself=False, withdrawn_places=[])
    settle_view(joined, by, f"Joined as {joined.name}")
    log.record(acquisition, by, "document.joined", f"Joined {', '.join(part.name for part in parts)}", joined)
    return joined


@transaction.atomic
def split(document: Document, by: User) -> None:
    """A joined return, or the one that this file is in. Each file stands alone, and the machine leaves it so."""
    acquisition = locked(document.acquisition_id)
    document.refresh_from_db()
    if joined := document if document.part_ids else document.joined_into:
        _undo(joined, by)
    else:
        document.point(arranged_by_person=True)
        log.record(acquisition, by, "document.split", f"Kept {document.name} apart", document)


def join_what_came_together(attempt: Attempt) -> None:
    """It waits for the last of the files, which asks for it again."""
    arrivals = arrivals_in(attempt.subject).select_related("document__acquisition__catalogue_version")
    is_ready = not arrivals.filter(document__status__in=WITHOUT_PAGES_YET).exists()
    free = [each for each in arrivals.order_by("id") if _is_free(each.document)] if is_ready else []
    returns = list(_returns_in(free))
    with attempt.finishing():
        if not free:
            return
        locked(free[0].acquisition_id)
        now = Document.unscoped.in_bulk({each.document_id for each in free})
        for parts in returns:
            if all(_is_free(now[part.pk]) for part in parts):
                join(parts, None)
        # A file that came later may have put an earlier join in doubt.
        others = now.keys() - {part.pk for parts in returns for part in parts}
        for joined in Document.unscoped.filter(pk__in=Document.unscoped.filter(pk__in=others).values("joined_into")):
            is_only_here = not Arrival.unscoped.filter(document__in=joined.part_ids).exclude(pk__in=arrivals).exists()
            if is_only_here and all(map(_is_free, joined.load_parts())):
                _undo(joined, None)


def _is_free(document: Document) -> bool:
    return not (document.arranged_by_person or obstacle_in(document))


def _returns_in(arrivals: Sequence[Arrival]) -> Iterator[list[Document]]:
    folders: dict[str, dict[Document, str]] = defaultdict(dict)
    for arrival in arrivals:
        folders[folder_of(arrival.path)].setdefault(arrival.document, arrival.path)
    for paths in (each for each in folders.values() if len(each) > 1):
        documents = list(paths)
        # Where each word stands is most of a page's bulk.
        files = [(paths[each], [replace(page, words=()) for page in each.load_pages()]) for each in documents]
        for places in returns_among(files, documents[0].acquisition.catalogue):
            yield [documents[place] for place in places]


def _document_of(parts: Sequence[Document], by: User | None) -> Document:
    """One that was joined so before comes back, with whatever was said of it."""
    acquisition = parts[0].acquisition
    sha256 = joined_hash([part.sha256 for part in parts])
    if earlier := Document.objects.of(acquisition).filter(sha256=sha256, original="").first():
        return earlier
    joined = Document.objects.create(
        acquisition=acquisition,
        name=joined_name([part.name for part in parts])[-500:],
        sha256=sha256,
        size=sum(part.size for part in parts),
        received_on=max(part.received_on for part in parts),
        uploaded_by=by or parts[0].uploaded_by,
        part_ids=[part.pk for part in parts],
    )
    enqueue("certificates.read", joined.pk, acquisition.public_id)
    return joined


def _undo(joined: Document, by: User | None) -> None:
    if Document.unscoped.filter(joined_into=joined).update(joined_into=None, arranged_by_person=by is not None):
        settle_view(joined, by, "Split")
        log.record(joined.acquisition, by, "document.split", f"Split {joined.name}", joined)
