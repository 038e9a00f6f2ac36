"""Files to findings with no database: the run behind `estoppel compare` and the evaluations."""

import hashlib
import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from abstracts.lease_file import LeaseFile
from certificates.alignment import beside_both
from certificates.companions import CAME_WITH, company_of, follows, lease_among
from certificates.compared import Compared, File, Found, Refusal, name_of, placed
from certificates.joining.batches import Opened, as_one, returns_in_parts
from certificates.joining.signs import can_be_joined
from certificates.matching import LeaseIndex
from certificates.packets import OWN_EXTRACT, packet_file
from certificates.rulebook import recheck
from certificates.rulebook.shared_wording import Paper, doubted_wording, shared_wording
from certificates.standing import latest_draft
from reading import readers
from reading.catalogue import Catalogue, default_catalogue
from reading.intake import Member, Refused, read_pages, unpack
from reading.intake.pages import Origin, Page
from reading.intake.refusal import check_size
from reading.statements import find_statements
from reading.statements.records import CERTIFYING, Statements, pages_of
from reading.threads import in_order, thread_count

__all__ = ["Compared", "File", "Refusal", "compare", "read_file"]

logger = logging.getLogger(__name__)
_Papers = Sequence[Found | Refusal]  # of one document


def compare(
    files: Iterable[File],
    leases: Sequence[LeaseFile] = (),
    catalogue: Catalogue | None = None,
    reader: str = "local",
    form: Sequence[Page] | None = None,
) -> Iterator[Compared | Refusal]:
    """Every certificate and every refusal, in the order of the files, with only a few files in memory at a time.

    Results come file by file, until one is a PDF or a picture, or matches a lease. Its other pages, its draft, a later
    version or another tenant's return on the same form may be in any file still to come, so from there on only the
    pages are kept, and they are compared after the last file.
    """
    catalogue = catalogue or default_catalogue()
    batch = _Batch(leases, catalogue, reader, form)
    # Only the local models gain by threads: they run outside Python's lock.
    threads = thread_count() if reader == "local" else 1
    opened = (document for file in files for document in batch.open(file))
    papers = batch.joined(in_order(lambda document: (document, batch.find(document)), opened, threads))
    found = (group for upload in _by_upload(papers) for group in _in_groups(upload))
    held: list[Found | Refusal] = []

    def until_first_match() -> Iterator[list[Found | Refusal]]:
        for group in found:
            if any(isinstance(each, Found) and id(each.file) in batch.versions for each in group):
                held.extend(chain(group, *found))
            else:
                yield group

    for results in in_order(lambda group: [*map(batch.finish, group)], until_first_match(), threads):
        yield from placed(results, catalogue)
    yield from placed(batch.less_the_form(list(in_order(batch.finish, held, threads))), catalogue)


def _by_upload(documents: Iterable[Sequence[Found | Refusal]]) -> Iterator[list[Found | Refusal]]:
    """The papers of each file given. Only a ZIP's or a mail's must wait for the next file to show that they are all."""
    members: list[Found | Refusal] = []
    for papers in filter(None, documents):
        if members and not (papers[0].part and papers[0].source == members[0].source):
            yield members
            members = []
        if papers[0].part:
            members += papers
        else:
            yield list(papers)
    if members:
        yield members


def _in_groups(upload: Sequence[Found | Refusal]) -> list[list[Found | Refusal]]:
    """Each paper alone, unless some came with others."""
    papers = list(_with_company(upload))
    is_together = any(isinstance(each, Found) and each.came_with for each in papers)
    return [papers] if is_together else [[each] for each in papers]


def _with_company(results: Sequence[Found | Refusal]) -> Iterator[Found | Refusal]:
    """The same, with each cover letter or rider on the lease of the return that it came with."""
    found = [each for each in results if isinstance(each, Found)]
    for each in results:
        if isinstance(each, Refusal) or not _follows(each):
            yield each
            continue
        upload = [other for other in found if other.given is each.given]
        company = company_of(each.part, [(other.part, _follows(other)) for other in upload])
        theirs = [upload[at] for at in company.positions]
        files = {id(paper.file): paper.file for paper in (each, *theirs) if paper.file}
        own, *others = (id(paper.file) if paper.file else None for paper in (each, *theirs))
        lease = lease_among(own, others, is_one_sending=company.is_one_sending)
        if lease and lease != own:
            each = replace(each, file=files[lease], match_reason=CAME_WITH, suggestions=())
        yield replace(each, came_with=frozenset(paper.fingerprint for paper in theirs))


def _follows(found: Found) -> bool:
    header = found.statements.header
    return follows(header.kind, header.is_kind_unsure, header.tenant)


def read_file(path: Path) -> bytes:
    """Raises Refused, before any of it is read where it is too large."""
    try:
        if path.is_file():  # a pipe has no size
            check_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise Refused(f"The file cannot be opened: {error.strerror}.") from error


class _Batch:
    def __init__(
        self, leases: Sequence[LeaseFile], catalogue: Catalogue, reader: str, form: Sequence[Page] | None
    ) -> None:
        self._leases, self._catalogue, self._reader, self._form = leases, catalogue, reader, form
        self.versions: dict[int, list[Found]] = {id(lease): [] for lease in leases}
        self._scans: dict[str, list[Page]] = {}
        self._index = LeaseIndex(leases, catalogue)

    def open(self, file: File) -> Iterator[Opened | Refusal]:
        try:
            members = _members(file)
        except Exception as error:
            yield _refusal(file, "", error)
            return
        for member in members:
            try:
                yield self._opened(file, member)
            except Exception as error:
                yield _refusal(file, member.path, error)

    def find(self, document: Opened | Refusal) -> Sequence[Found | Refusal]:
        if isinstance(document, Refusal):
            return [document]
        try:
            certificates = find_statements(document.pages, self._catalogue, self._form)
            found = [self._with_file(document, statements, place) for place, statements in enumerate(certificates)]
        except Exception as error:
            return [_refusal(document.given, document.part, error)]
        for each in found:
            self.versions.get(id(each.file), []).append(each)
        return found

    def joined(self, read: Iterator[tuple[Opened | Refusal, _Papers]]) -> Iterator[_Papers]:
        """What was found in each document, with one return in the place of the files that are its pages."""
        for document, found in read:
            if isinstance(document, Opened) and can_be_joined(document.pages):
                yield from self._with_returns_whole([(document, found), *read])
            else:
                yield found

    def _with_returns_whole(self, read: Sequence[tuple[Opened | Refusal, _Papers]]) -> Iterator[_Papers]:
        wholes, taken = dict[int, _Papers](), set[str]()
        for parts in returns_in_parts([each for each, _ in read if isinstance(each, Opened)], self._catalogue):
            try:
                wholes[id(parts[0])] = whole = self.find(as_one(parts, _members))
            except Exception as error:
                wholes[id(parts[0])] = whole = [_refusal(parts[0].given, parts[0].part, error)]
            if isinstance(whole[0], Found):  # or the parts speak for themselves
                taken.update(part.sha256 for part in parts)
        for versions in self.versions.values():
            versions[:] = [each for each in versions if each.fingerprint[0] not in taken]
        for document, found in read:
            yield wholes.get(id(document), ())
            if isinstance(document, Refusal) or document.sha256 not in taken:
                yield found

    def finish(self, found: Found | Refusal) -> Compared | Refusal:
        if isinstance(found, Refusal):
            return found
        try:
            found = replace(found, statements=self._beside_draft(found))
            reading = readers.read(found.statements, found.pages, self._catalogue, self._reader)
            check = recheck(found.statements, reading, found.file, self._catalogue)
        except Exception as error:
            return _refusal(found.given, found.part, error)
        return Compared(**vars(found), reading=reading, check=check)

    def less_the_form(self, results: Sequence[Compared | Refusal]) -> list[Compared | Refusal]:
        """The same results, each rechecked where it shares doubted wording with another tenant's."""
        read = {n: each for n, each in enumerate(results) if isinstance(each, Compared)}
        papers = [self._paper(each) for each in read.values()]
        rechecked = list(results)
        for (n, each), shared in zip(read.items(), shared_wording(papers, self._catalogue), strict=True):
            if shared:
                check = recheck(each.statements, each.reading, each.file, self._catalogue, shared)
                rechecked[n] = replace(each, check=check, shared=shared)
        return rechecked

    def _paper(self, found: Found) -> Paper:
        tenant = found.file.tenant if found.file and id(found.file) in self.versions else ""
        return Paper(tenant, found.statements.wording, doubted_wording(found.statements))

    def _with_file(self, document: Opened, statements: Statements, place: int) -> Found:
        own = pages_of(statements, document.pages)
        carried, match = packet_file(own, self._catalogue), self._index.match(statements, own)
        file = carried if match.index is None else self._leases[match.index]
        reason = OWN_EXTRACT if carried and file is carried else match.reason
        likely = () if file else tuple(self._leases[index] for index in match.suggestions)
        given, part, fingerprint = document.given, document.part, (document.sha256, place)
        return Found(given, part, fingerprint, own, statements, file, reason, likely, joined=document.joined)

    def _opened(self, given: File, member: Member) -> Opened:
        """A scan that comes twice, loose and in a mail, goes through OCR once."""
        if member.refusal:
            raise Refused(member.refusal)
        digest = hashlib.sha256(member.data).hexdigest()
        pages = self._scans.get(digest) or read_pages(member.path or name_of(given), member.data)
        if any(page.origin is Origin.OCR for page in pages):
            self._scans[digest] = pages
        return Opened(given, member.path, digest, pages)

    def _beside_draft(self, found: Found) -> Statements:
        """Its statements, found again beside its lease's draft where the batch has one."""
        versions = self.versions.get(id(found.file), [])
        latest = latest_draft([each.version for each in versions])
        if latest is None or found.statements.header.kind not in CERTIFYING:
            return found.statements
        again = find_statements(found.pages, self._catalogue, versions[latest].pages)
        if len(again) != 1:  # it shares a page with another certificate
            return found.statements
        return beside_both(found.statements, again[0])


def _members(file: File) -> list[Member]:
    return unpack(name_of(file), read_file(file) if isinstance(file, Path) else file[1])


def _refusal(file: File, part: str, error: Exception) -> Refusal:
    source = name_of(file)
    if isinstance(error, Refused):
        return Refusal(source, part, error.reason)
    # A fault of ours costs one file and not the batch.
    logger.error("Reading %r failed", part or source, exc_info=error)
    return Refusal(source, part, f"Estoppel Desk failed on this file ({type(error).__name__}). Please report it.")
