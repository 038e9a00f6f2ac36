"""Bringing one certificate to the present reader and rulebook, unasked. It never calls a hosted model."""

from dataclasses import replace
from functools import partial

from django.conf import settings

from abstracts.models import Acquisition
from abstracts.services.acquisitions import locked
from certificates.models import Certificate, Reading
from certificates.selectors import blank_form, reader_status
from certificates.services.checking import bring_up_to_date, is_reading_due
from certificates.services.editions import record_model_fault, record_model_found, this_edition
from certificates.services.lease_matching import find_lease
from certificates.services.reading import read_stored_pages, store_found_beside
from certificates.services.storing import Read, await_model, store_reading
from foundation.jobs.attempt import Attempt
from reading import readers
from reading.encoder.base_files import ModelUnavailable, base_files
from reading.readers import columns, local, succession
from reading.readers.identity import reader_identity
from reading.statements.records import Statements


def renew(attempt: Attempt, certificate: Certificate) -> None:
    if reader_status().edition != this_edition():
        return  # a worker of another release, in the middle of an upgrade
    earlier = certificate.current_reading
    assert earlier
    read, beside = _read_after(certificate, earlier) if _is_to_be_read(certificate, earlier) else (None, [])
    with attempt.finishing():
        acquisition = locked(certificate.acquisition_id)
        certificate.refresh_from_db()
        if certificate.current_reading_id != earlier.pk:
            return  # it was read meanwhile, at somebody's request
        if read and read.model_fault:
            await_model(certificate, read.model_fault)
        elif read:
            store_reading(certificate, read)
            store_found_beside(acquisition, certificate, beside)
        certificate.point(edition=this_edition())
        former_lease_id = certificate.lease_id
        find_lease(acquisition, certificate)
        bring_up_to_date(acquisition, certificate, former_lease_id, ask_reading=_renew_too)


def find_model(attempt: Attempt) -> None:
    """Look for the model that a reading lacked, downloading it if need be."""
    try:
        base_files()
    except ModelUnavailable as error:
        with attempt.finishing():
            record_model_fault(str(error))
    else:
        with attempt.finishing():
            record_model_found()


def _is_to_be_read(certificate: Certificate, earlier: Reading) -> bool:
    """Not for a new rulebook alone, nor for a new model where it needed none."""
    is_present = earlier.made_with in (reader_identity(), reader_identity(with_models=False))
    acquisition = certificate.acquisition
    return (
        not is_present or certificate.awaits_model or is_reading_due(acquisition, certificate, blank_form(acquisition))
    )


def _read_after(certificate: Certificate, earlier: Reading) -> tuple[Read, list[Read]]:
    # Turning to the boxes alone is for new uploads: it must not undo what a model has read.
    reader = columns.NAME if settings.READER == earlier.reader == columns.NAME else local.NAME
    read, beside = read_stored_pages(certificate, partial(readers.read, reader=reader))
    statements, reading = read.statements, succession.with_hosted_answers(read.reading, earlier.record)
    if not earlier.lacked_model:
        reading = succession.with_changes_flagged(reading, earlier.record)
        statements = succession.with_earlier_standing(statements, earlier.statements)
        if _has_the_same_guide(read, earlier):  # or an earlier note may be the form's own words
            statements = succession.with_earlier_passages(statements, _on_the_pages_of(statements, earlier.statements))
    return replace(read, statements=statements, reading=reading), beside


def _has_the_same_guide(read: Read, earlier: Reading) -> bool:
    return (read.draft or read.form) == (earlier.draft or earlier.form)


def _on_the_pages_of(statements: Statements, earlier: Statements) -> Statements:
    """The rest is another paper's now, and has been read there."""
    own = range(statements.first_page, statements.last_page + 1)
    notes = tuple(note for note in earlier.notes if all(pin.page in own for pin in (note.pin, *note.continued)))
    notices = tuple(notice for notice in earlier.notices if notice.pin is None or notice.pin.page in own)
    return replace(earlier, notes=notes, notices=notices)


def _renew_too(_acquisition: Acquisition, certificate: Certificate) -> None:
    """A reading that a renewal makes due is a renewal too, so that none leads to a hosted call."""
    if not certificate.awaits_model:
        certificate.point(edition="")
