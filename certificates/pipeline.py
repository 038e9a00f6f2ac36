"""Files to findings with no database: the run behind `estoppel compare` and the evaluations."""

import hashlib
import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from abstracts.lease_file import LeaseFile
from certificates.matching import LeaseIndex
from certificates.packets import OWN_EXTRACT, packet_file
from certificates.rulebook import recheck
from certificates.rulebook.records import Check
from certificates.rulebook.shared_wording import Paper, doubted_wording, shared_wording
from certificates.standing import Placing, Standing, Version, latest_draft, standings, without_lease
from reading import readers
from reading.catalogue import Catalogue, default_catalogue
from reading.intake import Member, Refused, read_pages, unpack
from reading.intake.pages import Mark, Origin, Page, Pin
from reading.intake.refusal import check_size
from reading.quotes import strikes_within, struck_words
from reading.readers.records import Basis, Reading
from reading.statements import find_statements
from reading.statements.records import CertificateKind, Statements, pages_of
from reading.threads import in_order, thread_count

logger = logging.getLogger(__name__)

File = Path | tuple[str, bytes]
_UNPLACED = Placing(Standing.PENDING)


@dataclass(frozen=True)
class _Found:
    """A certificate that has its lease and is not yet read."""

    given: File
    part: str  # the member of a ZIP or mail, or empty
    fingerprint: tuple[str, int]  # its document's hash, and its place there
    pages: Sequence[Page]
    statements: Statements
    file: LeaseFile | None  # what it is compared with
    match_reason: str
    suggestions: tuple[LeaseFile, ...]  # where it matched no lease

    @property
    def version(self) -> Version:
        header = self.statements.header
        return Version(header.kind, header.signed, header.dated, self.fingerprint)


@dataclass(frozen=True)
class Compared(_Found):
    reading: Reading
    check: Check
    placing: Placing = _UNPLACED  # among the batch's certificates for the same lease
    shared: tuple[str, ...] = ()  # its doubted sentences that another tenant's paper in the batch has too

    @property
    def superseded(self) -> bool:
        return self.placing.standing is Standing.SUPERSEDED and not self.placing.is_rival

    @property
    def version(self) -> Version:
        exceptions = [finding for finding in self.check.findings if finding.is_exception]
        asserts = any(finding.basis is Basis.ASSERTS for finding in exceptions)
        return replace(super().version, has_assertion=asserts, exception_count=len(exceptions))

    @property
    def source(self) -> str:
        return _name(self.given)

    def strikes_in(self, pin: Pin | None) -> tuple[Mark, ...]:
        marks = (mark for page in self.pages if pin and page.number == pin.page for mark in page.marks)
        return strikes_within(pin, marks)

    def struck_in(self, pin: Pin | None) -> list[str]:
        return struck_words(pin, self.strikes_in(pin))


@dataclass(frozen=True)
class Refusal:
    source: str
    part: str
    reason: str


@dataclass(frozen=True)
class _Opened:
    given: File
    part: str
    sha256: str
    pages: Sequence[Page]


def compare(
    files: Iterable[File],
    leases: Sequence[LeaseFile] = (),
    catalogue: Catalogue | None = None,
    reader: str = "local",
    form: Sequence[Page] | None = None,
) -> Iterator[Compared | Refusal]:
    """Every certificate and every refusal, in the order of the files, with only a few files in memory at a time.

    Results come as they are made, until a certificate matches a lease. Its draft, a later version or another tenant's
    return on the same form may be in any file still to come, so from there on only the pages are kept, and they are
    compared after the last file.
    """
    batch = _Batch(leases, catalogue or default_catalogue(), reader, form)
    # Only the local models gain by threads: they run outside Python's lock.
    threads = thread_count() if reader == "local" else 1
    opened = (document for file in files for document in batch.open(file))
    found = chain.from_iterable(in_order(batch.find, opened, threads))
    held: list[_Found | Refusal] = []

    def until_first_match() -> Iterator[_Found | Refusal]:
        for each in found:
            if isinstance(each, _Found) and id(each.file) in batch.versions:
                held.extend([each, *found])
            else:
                yield each

    for result in in_order(batch.finish, until_first_match(), threads):
        yield from placed([result])
    yield from placed(batch.less_the_form(list(in_order(batch.finish, held, threads))))


def placed(results: Sequence[Compared | Refusal]) -> Iterator[Compared | Refusal]:
    """Each certificate with its standing among those of its lease. The same one given twice is one."""
    leases: dict[int, dict[tuple[str, int], Version]] = defaultdict(dict)
    for result in results:
        if isinstance(result, Compared) and result.file:
            leases[id(result.file)][result.fingerprint] = result.version
    placings = {key: dict(zip(own, standings([*own.values()]), strict=True)) for key, own in leases.items()}
    for result in results:
        if isinstance(result, Refusal):
            yield result
        elif result.file:
            yield replace(result, placing=placings[id(result.file)][result.fingerprint])
        else:
            yield replace(result, placing=without_lease(result.version))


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
        self.versions: dict[int, list[_Found]] = {id(lease): [] for lease in leases}
        self._scans: dict[str, list[Page]] = {}
        self._index = LeaseIndex(leases, catalogue)

    def open(self, file: File) -> Iterator[_Opened | Refusal]:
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

    def find(self, document: _Opened | Refusal) -> Sequence[_Found | Refusal]:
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

    def finish(self, found: _Found | Refusal) -> Compared | Refusal:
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

    def _paper(self, found: _Found) -> Paper:
        tenant = found.file.tenant if found.file and id(found.file) in self.versions else ""
        return Paper(tenant, found.statements.wording, doubted_wording(found.statements))

    def _with_file(self, document: _Opened, statements: Statements, place: int) -> _Found:
        own = pages_of(statements, document.pages)
        carried, match = packet_file(own, self._catalogue), self._index.match(statements, own)
        file = carried if match.index is None else self._leases[match.index]
        reason = OWN_EXTRACT if carried and file is carried else match.reason
        likely = () if file else tuple(self._leases[index] for index in match.suggestions)
        return _Found(document.given, document.part, (document.sha256, place), own, statements, file, reason, likely)

    def _opened(self, given: File, member: Member) -> _Opened:
        """A scan that comes twice, loose and in a mail, goes through OCR once."""
        if member.refusal:
            raise Refused(member.refusal)
        digest = hashlib.sha256(member.data).hexdigest()
        pages = self._scans.get(digest) or read_pages(member.path or _name(given), member.data)
        if any(page.origin is Origin.OCR for page in pages):
            self._scans[digest] = pages
        return _Opened(given, member.path, digest, pages)

    def _beside_draft(self, found: _Found) -> Statements:
        """Its statements, found again beside its lease's draft where the batch has one."""
        header = found.statements.header
        versions = self.versions.get(id(found.file), [])
        latest = latest_draft([each.version for each in versions])
        if latest is None or header.kind in (CertificateKind.DRAFT, CertificateKind.COVER_LETTER):
            return found.statements
        again = find_statements(found.pages, self._catalogue, versions[latest].pages)
        if len(again) != 1:  # it shares a page with another certificate
            return found.statements
        return replace(again[0], header=replace(again[0].header, kind=header.kind))


def _name(file: File) -> str:
    """A name that is not UTF-8 must still print."""
    return os.fsencode(file.name).decode(errors="replace") if isinstance(file, Path) else file[0]


def _members(file: File) -> list[Member]:
    return unpack(_name(file), read_file(file) if isinstance(file, Path) else file[1])


def _refusal(file: File, part: str, error: Exception) -> Refusal:
    source = _name(file)
    if isinstance(error, Refused):
        return Refusal(source, part, error.reason)
    # A fault of ours costs one file and not the batch.
    logger.error("Reading %r failed", part or source, exc_info=error)
    return Refusal(source, part, f"Estoppel Desk failed on this file ({type(error).__name__}). Please report it.")
