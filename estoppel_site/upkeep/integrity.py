"""Whether what is stored is still what was stored: each file against its hash, each quote against its page."""

import dataclasses
from collections.abc import Iterator

import msgspec
from django.core.files.storage import default_storage
from django.db import models

from abstracts.folding.records import Citation
from abstracts.models import LeaseDocument
from certificates.models import Check, Document, Reading
from estoppel_site.upkeep.backup import stored_models
from foundation.records.files import sha256_of
from reading.intake.pages import Page, Pin


def damaged_files() -> Iterator[str]:
    for model in stored_models():
        for column in model._meta.concrete_fields:
            if isinstance(column, models.FileField):
                for row in model._base_manager.exclude(**{column.name: ""}).order_by("pk").iterator():
                    stored_as = str(getattr(row, column.name))
                    if fault := _fault_in(stored_as):
                        yield f"{model._meta.verbose_name} {row} {fault} ({stored_as})"


def _fault_in(stored_as: str) -> str:
    try:
        with default_storage.open(stored_as) as stream:
            # `keep` stores a file under its own hash.
            return "" if stored_as.endswith(sha256_of(stream)) else "does not match its hash"
    except FileNotFoundError:
        return "is missing"
    except OSError as error:
        return f"cannot be read: {error.strerror}"


def broken_pins() -> Iterator[str]:
    for model in (Document, LeaseDocument):
        for document in model.unscoped.filter(page_count__gt=0).select_related("acquisition").order_by("pk").iterator():
            try:
                faults = set(_faults_of(document))
            except msgspec.DecodeError:
                faults = {"a stored page or reading cannot be decoded"}
            yield from (f"{document.name} in {document.acquisition}: {fault}" for fault in sorted(faults))


def _faults_of(document: Document | LeaseDocument) -> Iterator[str]:
    pages: dict[int, Page] = {}
    for row in document.pages.all():
        pages[row.number] = row.page
        if row.page.sha256 != row.sha256:
            yield f"the text of page {row.number} does not match its hash"
    for pin in pins_in(_records_of(document)):
        if pin.page not in pages or not pages[pin.page].holds(pin):
            yield f"a quote is not at its pin on page {pin.page}"


def _records_of(document: Document | LeaseDocument) -> list[object]:
    if isinstance(document, LeaseDocument):
        return [reading.papers for reading in document.readings.all()]
    readings = Reading.unscoped.filter(certificate__document=document)
    checks = Check.unscoped.filter(certificate__document=document)
    return [*((reading.statements, reading.record) for reading in readings), *(check.record for check in checks)]


def pins_in(record: object) -> Iterator[Pin]:
    """Those that point into the record's own document. A lease's citation points into another, and is checked there."""
    if isinstance(record, Pin):
        yield record
    elif isinstance(record, dict):
        yield from pins_in(list(record.values()))
    elif isinstance(record, list | tuple):
        for part in record:
            yield from pins_in(part)
    elif dataclasses.is_dataclass(record) and not isinstance(record, Citation):
        yield from pins_in([getattr(record, field.name) for field in dataclasses.fields(record)])
