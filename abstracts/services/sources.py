"""The files that go into a version: new uploads, and the earlier sources that stay."""

from dataclasses import dataclass, replace
from functools import lru_cache

from django.db.models import Min

from abstracts.file_version import SourceSummary
from abstracts.lease_file import LeaseFile
from abstracts.models import Acquisition, SourceFile
from abstracts.rent_roll import Choices, RollReading, SourceKind, read_roll
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.pairing import LeaseRegister
from abstracts.rent_roll.reading import HEADER_OF_LAYOUT, HEADER_OF_SHEET
from abstracts.services.prints import stored_pages
from foundation.records.files import read_kept
from foundation.records.stored import dump, load
from reading.catalogue import Catalogue
from reading.intake.pages import Page


@dataclass(frozen=True)
class Source:
    data: bytes
    choices: Choices
    reading: RollReading
    stored: SourceFile | None = None  # None until it is imported

    @property
    def leases(self) -> list[LeaseFile]:
        return [lease for table in self.reading.tables for lease in table.leases]

    @property
    def lasting_choices(self) -> Choices:
        """The choices, with those made for a sheet or for every layout kept under their own layout too."""
        said = self.choices.answers
        answers = dict(said)
        for table in self.reading.tables:
            if rows := said.get(HEADER_OF_SHEET.format(sheet=table.sheet)):
                answers[HEADER_OF_LAYOUT.format(layout=table.layout)] = rows
            answers |= {question.key: question.answer for question in table.questions if question.topic in said}
        return replace(self.choices, answers=answers)

    @property
    def summary(self) -> SourceSummary:
        tables = self.reading.tables
        is_roll = any(table.kind is SourceKind.RENT_ROLL and not table.supplement for table in tables)
        as_of = max((table.as_of for table in tables if table.as_of), default=None)
        kind = SourceKind.RENT_ROLL if is_roll else SourceKind.ABSTRACT
        return SourceSummary(
            self.reading.name, kind, as_of, len({(e.property, e.suite, e.tenant) for e in self.leases})
        )


def read_source(acquisition_id: int, name: str, data: bytes, choices: Choices, catalogue: Catalogue) -> Source:
    """Raises RollRefused, and StillReading for a scan."""
    pages = stored_pages(acquisition_id, name, data)
    return Source(data, choices, _reading(name, data, pages, dump(choices), catalogue))


@lru_cache(maxsize=4)
def _reading(name: str, data: bytes, pages: str, choices: str, catalogue: Catalogue) -> RollReading:
    """A preview is drawn several times, and then imported."""
    return read_roll(name, data, catalogue, load(choices, Choices), load(pages, list[Page]) if pages else ())


def sources_in_force(acquisition: Acquisition, catalogue: Catalogue) -> list[Source]:
    """Read again from their originals, so that an item or an alias added since then applies to them."""
    version = acquisition.file_version
    if version is None:
        return []
    rows = SourceFile.objects.of(acquisition).filter(public_id__in=list(version.record.sources))
    stored = {str(row.public_id): row for row in rows.annotate(first=Min("versions__number"))}
    return [_read_again(stored[key], stored[key].first, catalogue) for key in version.record.sources]


def _read_again(stored: SourceFile, imported_in: int, catalogue: Catalogue) -> Source:
    source = read_source(stored.acquisition_id, stored.name, read_kept(str(stored.original)), stored.choices, catalogue)
    tables = tuple(replace(table, imported_in=imported_in) for table in source.reading.tables)
    return replace(source, reading=replace(source.reading, tables=tables), stored=stored)


def is_replaced(earlier: Source, uploads: list[Source], catalogue: Catalogue) -> bool:
    """Whether the uploads are a later edition of this source: of its kind, no older, and about the same suites."""
    was = earlier.summary
    successors = [
        lease
        for upload in uploads
        if (now := upload.summary).kind is was.kind and not (now.as_of and was.as_of and now.as_of < was.as_of)
        if not _may_abstract(upload, earlier)
        for lease in upload.leases
    ]
    carried = {key for lease in successors for key in (*lease.values, *lease.unread)}
    lost = {key for lease in earlier.leases for key in lease.values} - carried
    if lost and was.kind is SourceKind.ABSTRACT:
        return False
    if lost & {Role.OPTIONS, Role.DEFAULT} and any(_may_abstract(earlier, upload) for upload in uploads):
        return False
    register = LeaseRegister(catalogue, successors)
    covered: dict[str, list[bool]] = {}
    for lease in register.with_known_properties(earlier.leases):
        found = register.in_suite_of(lease) is not None or register.find(lease) is not None
        covered.setdefault(lease.property, []).append(found)
    return bool(successors) and all(sum(found) >= len(found) / 2 for found in covered.values())


def _may_abstract(source: Source, roll: Source) -> bool:
    is_roll = roll.summary.kind is SourceKind.RENT_ROLL
    return is_roll and all(one.may_abstract(other) for one in source.reading.tables for other in roll.reading.tables)
