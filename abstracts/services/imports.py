"""Importing files as a new version, at once or by way of a preview. An import is all or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from abstracts.file_version import Policy
from abstracts.models import Acquisition, DraftFile, FileVersion, ImportDraft
from abstracts.models.drafts import DraftChoices
from abstracts.questions import check_answers
from abstracts.rent_roll import Choices, RollRefused, require_leases
from abstracts.services import remembering
from abstracts.services.acquisitions import locked
from abstracts.services.lease_papers import selection_in_force
from abstracts.services.planning import Plan, plan_version, policy_in_force
from abstracts.services.prints import StillReading, require_pages
from abstracts.services.sources import Source, is_replaced, read_source, sources_in_force
from abstracts.services.stray_leases import strays_among
from abstracts.services.versions import store_version
from foundation.accounts.models import User
from foundation.records.stored import dump, storable

DRAFT_LIFE = timedelta(days=1)
LONGEST_FILE_NAME = 255


class OutOfDate(Exception):
    """The file or the catalogue changed after the preview was drawn."""


@dataclass(frozen=True)
class Preview:
    uploads: list[Source]
    earlier: list[tuple[Source, bool]]  # each source of the version in force, and whether it stays
    plan: Plan


def preview_of(
    acquisition: Acquisition, uploads: list[Source], kept: dict[str, bool] | None = None, policy: Policy | None = None
) -> Preview:
    catalogue = acquisition.catalogue
    earlier = []
    for source in sources_in_force(acquisition, catalogue):
        said = (kept or {}).get(str(source.stored and source.stored.public_id))
        earlier.append((source, not is_replaced(source, uploads, catalogue) if said is None else said))
    sources = uploads + [source for source, stays in earlier if stays]
    # An undated roll is taken to be today's, so the leases do not stay folded for the day that they came.
    leases = replace(selection_in_force(acquisition), as_of=timezone.localdate())
    return Preview(uploads, earlier, plan_version(acquisition, sources, policy or policy_in_force(acquisition), leases))


def read_uploads(
    acquisition: Acquisition, files: Sequence[tuple[str, bytes]], by: User | None, choices: Choices | None = None
) -> list[Source]:
    """The files under what is remembered of their layouts. Raises RollRefused, and StillReading for a scan."""
    require_pages(acquisition, files)
    given, usual = choices or Choices(), remembering.of_the_layouts(acquisition, by)

    def read(name: str, data: bytes, remembered: dict[str, str]) -> Source:
        said = replace(given, answers=remembering.overruled(remembered, given.answers))
        return read_source(acquisition.pk, storable(name, LONGEST_FILE_NAME), data, said, acquisition.catalogue)

    return [
        read(name, data, usual | remembering.of_the_same_leases(acquisition, read(name, data, usual)))
        for name, data in files
    ]


def import_files(
    acquisition: Acquisition, files: Sequence[tuple[str, bytes]], by: User | None, choices: Choices | None = None
) -> FileVersion:
    """Import with no preview. What a sheet leaves open stays empty, with a warning. Raises RollRefused, BadAnswer."""
    if strays := strays_among(acquisition, files):
        name = files[strays[0]][0]
        raise RollRefused(f"{name}: this is not a rent roll. Send a lease paper, or a ZIP of them, to lease-papers/.")
    uploads = read_uploads(acquisition, files, by, choices)
    questions = [question for upload in uploads for table in upload.reading.tables for question in table.questions]
    check_answers(choices.answers if choices else {}, questions)
    with transaction.atomic():
        current = locked(acquisition.pk)
        acquisition.file_version = version = _store(current, preview_of(current, uploads), by)
    return version


def _store(acquisition: Acquisition, preview: Preview, by: User | None) -> FileVersion:
    names = [require_leases(upload.reading).name for upload in preview.uploads]
    if not names:
        raise RollRefused("No file was given.")
    return store_version(acquisition, preview.plan, by, "file.imported", f"Imported {', '.join(names)}.")


def start_draft(acquisition: Acquisition, files: Sequence[tuple[str, bytes]], by: User) -> ImportDraft:
    """Hold the files for a preview. Raises RollRefused for one that cannot even be opened."""
    try:
        uploads = read_uploads(acquisition, files, by)
    except StillReading:
        uploads = []  # what is remembered of their layouts is looked up once they are read
    return hold_files(acquisition, files, DraftChoices(tuple(upload.choices for upload in uploads)), by)


@transaction.atomic
def hold_files(
    acquisition: Acquisition, files: Sequence[tuple[str, bytes]], said: DraftChoices, by: User
) -> ImportDraft:
    ImportDraft.objects.of(acquisition).filter(created_at__lt=timezone.now() - DRAFT_LIFE).delete()
    draft = ImportDraft.objects.create(acquisition=acquisition, data=dump(said), created_by=by)
    for name, data in files:
        DraftFile.objects.create(
            acquisition=acquisition, draft=draft, name=storable(name, LONGEST_FILE_NAME), content=data
        )
    return draft


def preview_draft(acquisition: Acquisition, draft: ImportDraft) -> Preview:
    """Raises StillReading while a worker has a scan, and RollRefused if it then proves to be no roll."""
    if not draft.choices.files:
        files = [(file.name, bytes(file.content)) for file in draft.files.order_by("id")]
        revise_draft(
            draft, DraftChoices(tuple(each.choices for each in read_uploads(acquisition, files, draft.created_by)))
        )
    said = draft.choices
    uploads = [
        read_source(acquisition.pk, file.name, bytes(file.content), choices, acquisition.catalogue)
        for file, choices in zip(draft.files.order_by("id"), said.files, strict=True)
    ]
    return preview_of(acquisition, uploads, said.kept, said.policy)


def revise_draft(draft: ImportDraft, choices: DraftChoices) -> None:
    draft.data = dump(choices)
    ImportDraft.unscoped.filter(pk=draft.pk).update(data=draft.data)


def basis_of(acquisition: Acquisition) -> str:
    """Changes whenever a preview would have to be drawn again."""
    return f"{acquisition.file_version.number if acquisition.file_version else 0}-{acquisition.catalogue.version}"


@transaction.atomic
def import_draft(draft: ImportDraft, by: User, basis: str) -> FileVersion:
    """Store what the preview showed. Raises OutOfDate if it would now show something else, and RollRefused."""
    acquisition = locked(draft.acquisition_id)
    if basis != basis_of(acquisition) or not ImportDraft.unscoped.filter(pk=draft.pk).exists():
        raise OutOfDate
    version = _store(acquisition, preview_draft(acquisition, draft), by)
    draft.delete()
    return version


@transaction.atomic
def set_policy(acquisition: Acquisition, policy: Policy, by: User) -> FileVersion | None:
    """A new version from the same sources under these choices. None if they are the choices in force."""
    current = locked(acquisition.pk)
    plan = plan_version(current, sources_in_force(current, current.catalogue), policy)
    if not plan.leases or plan.policy == policy_in_force(current):
        return None
    cause = " ".join(["Changed the ranks or the open items.", *plan.policy.in_words(current.catalogue)])
    acquisition.file_version = store_version(current, plan, by, "file.choices_changed", cause)
    return acquisition.file_version
