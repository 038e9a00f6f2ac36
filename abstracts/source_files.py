"""The files that a team gives as the buyer's file, each read as what it is: a table, lease papers, or neither."""

import hashlib
import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date

from abstracts import sorting
from abstracts.folding.findings import name_of
from abstracts.folding.grouping import group_papers
from abstracts.folding.records import FiledPaper
from abstracts.lease_source import combine_with_leases
from abstracts.rent_roll import Choices, RollRefused, read_roll, require_leases
from abstracts.rent_roll.combining import Combined
from abstracts.rent_roll.printed.pages import check_limits, is_printed
from abstracts.rent_roll.records import NoTable, Notice, TableReading
from reading import leases
from reading.catalogue import Catalogue
from reading.encoder.verified import ModelUnavailable
from reading.intake import Member, Refused, formats, read_pages
from reading.intake.pages import Page
from reading.leases.records import LeasePaper, PaperKind

logger = logging.getLogger(__name__)

_MAILS = formats.CONTAINERS - {formats.ZIP}

# One document's papers, and what there is to say of their reading.
LeaseReader = Callable[[Sequence[Page]], tuple[Sequence[LeasePaper], str]]


@dataclass(frozen=True)
class NotRead:
    source: str
    reason: str  # which names the file


@dataclass
class Sources:
    """`add` each file, then ask for the leases."""

    catalogue: Catalogue
    choices: Choices
    read_leases: LeaseReader
    tables: list[TableReading] = field(default_factory=list)
    papers: list[FiledPaper] = field(default_factory=list)
    cited_pages: dict[str, list[Page]] = field(default_factory=dict)  # by the hash of a file of lease papers
    refused: list[NotRead] = field(default_factory=list)
    _unopened: list[str] = field(default_factory=list)
    _notices: list[Notice] = field(default_factory=list)

    def add(self, file: Member) -> bool:
        """Whether it gave anything: a refused file does not, nor a second copy of a lease."""
        before = len(self.tables), len(self.papers)
        try:
            self._read(file)
        except NoTable as refused:
            self.refused.append(NotRead(file.path, f"{_with_folder(file.path, refused)} {sorting.NEITHER}"))
        except RollRefused as refused:
            self.refused.append(NotRead(file.path, _with_folder(file.path, refused)))
            if not is_printed(file.data):  # one that is has been opened, and is a table
                self._doubt(file.path, str(refused))
        except Refused as refused:
            self._refuse(file.path, refused.reason)
        except ModelUnavailable as error:
            self._refuse(file.path, f"It cannot be read as a lease paper. {error}")
        except Exception as error:  # a fault of ours costs one file and not the data room
            logger.error("Reading %r failed", file.path, exc_info=error)
            self._refuse(file.path, f"Estoppel Desk failed on this file ({type(error).__name__}). Please report it.")
        return before != (len(self.tables), len(self.papers))

    def combined(self, as_of: date) -> Combined:
        """With every warning. A document of other papers alone that belongs with no lease joins `refused`."""
        grouping = group_papers(self.papers, self.catalogue)
        with_terms = {each.document for each in self.papers if each.paper.kind is not PaperKind.OTHER}
        notices = [*(notice for table in self.tables for notice in table.all_warnings), *self._notices]
        placed = {each.document for papers in grouping.leases for each in papers}
        for each in grouping.unplaced:
            source = each.filed.source
            if each.filed.paper.kind is not PaperKind.OTHER:
                notices.append(Notice(source, f"{name_of(each.filed)} is not used. {each.reason}"))
            elif each.filed.document not in with_terms | placed:
                self.refused.append(NotRead(source, f"{source}: {sorting.NEITHER}"))
        notices += _of_other_papers(each for papers in grouping.leases for each in papers)
        self.refused = list(dict.fromkeys(self.refused))
        abstracts = grouping.abstracts(as_of, self._unopened)
        combined = combine_with_leases(self.tables, abstracts, self.catalogue)
        for abstract in (each for each in abstracts if each not in combined.left_out):
            notices += [Notice(abstract.tenant or "A lease", notice) for notice in abstract.notices]
        return Combined(combined.leases, notices + combined.warnings, combined.left_out)

    def _refuse(self, path: str, reason: str) -> None:
        self.refused.append(NotRead(path, f"{path}: {reason}"))
        self._doubt(path, reason)

    def _doubt(self, path: str, reason: str) -> None:
        self._unopened += [path] if sorting.may_hide_a_paper(path, reason) else []

    def _read(self, file: Member) -> None:
        name, data = file.path, file.data
        if file.refusal:
            raise Refused(file.refusal)
        if formats.media_type(data) in _MAILS and not data.lstrip().lower().startswith(b"mime-version:"):
            raise Refused(sorting.A_MAIL)  # a web archive opens so, and some reports are saved as one
        digest = hashlib.sha256(data).hexdigest()
        if digest in self.cited_pages:
            return
        pages = read_pages(name, data, _RollLimits(data)) if sorting.may_be_lease(name, data) else []
        if pages and (sorting.is_prose(pages) or formats.media_type(data) in (formats.TEXT, formats.HTML)):
            self._read_papers(name, digest, pages)
            return
        if pages and is_printed(data):
            check_limits(data)
        elif pages and formats.media_type(data) in formats.WORD_PROCESSED:
            raise NoTable(f"{name}: A rent roll is read from XLSX, CSV or PDF, and not from a Word file.")
        # A folder's name must not date a roll, or make an abstract of it.
        self.tables += require_leases(
            read_roll(name.rpartition("/")[2], data, self.catalogue, self.choices, pages)
        ).tables

    def _read_papers(self, name: str, digest: str, pages: Sequence[Page]) -> None:
        papers, note = self.read_leases(pages)
        refusal = sorting.refusal_of(pages, papers)
        if refusal == sorting.FROM_A_TENANT or not papers:
            raise Refused(refusal)
        self.papers += [FiledPaper(name, digest, paper) for paper in papers]
        self._notices += [Notice(name, note)] if note else []
        numbers = {pin.page for paper in papers for pin in paper.pins()}
        self.cited_pages[digest] = [page for page in pages if page.number in numbers]


def read_locally(pages: Sequence[Page]) -> tuple[Sequence[LeasePaper], str]:
    return leases.read_lease_papers(pages), ""


def _with_folder(path: str, refused: RollRefused) -> str:
    """A roll's reader is given the file's name alone."""
    name = path.rpartition("/")[2]
    return path + str(refused).removeprefix(name) if str(refused).startswith(name) else str(refused)


def _of_other_papers(papers: Iterable[FiledPaper]) -> list[Notice]:
    others = (each for each in papers if each.paper.kind is PaperKind.OTHER)
    return [Notice(each.source, f"{name_of(each)} is no lease or amendment, and changes nothing.") for each in others]


@dataclass(frozen=True)
class _RollLimits:
    """A store that keeps no page. It refuses an overlong scanned roll after one page of OCR, and not after all."""

    data: bytes

    def get(self, number: int) -> None:
        return None

    def put(self, page: Page) -> None:
        if page.number == 1 and is_printed(self.data) and sorting.opens_as_a_roll(page):
            check_limits(self.data)
