"""The pure stages' results, written as rows. Callers hold the acquisition's lock."""

from dataclasses import dataclass, replace

from abstracts.lease_file import LeaseFile
from abstracts.models import CatalogueVersion, Extract
from certificates.models import Certificate, Check, Document, Finding, Reading
from certificates.rows import never_mentioned
from certificates.rulebook import records as rulebook
from certificates.rulebook.shared_wording import doubted_wording
from certificates.services.editions import record_model_fault, this_edition
from foundation.records.stored import dump, storable
from reading.readers import records as readers
from reading.readers.identity import reader_identity
from reading.statements.records import Statements


@dataclass(frozen=True)
class Read:
    """One certificate as read, and what it was read under."""

    statements: Statements
    reading: readers.Reading
    catalogue_version: CatalogueVersion
    packet_file: LeaseFile | None = None
    form: Document | None = None
    draft: Certificate | None = None
    needed_model: bool = False
    model_fault: str = ""  # why the model that it needed could not be had


def store_certificate(document: Document, place: int, read: Read) -> Certificate:
    certificate = Certificate.objects.create(
        acquisition_id=document.acquisition_id,
        document=document,
        place=place,
        first_page=read.statements.first_page,
        last_page=read.statements.last_page,
        received_on=document.received_on,
        withdrawn=document.withdrawn,
    )
    store_reading(certificate, read)
    return certificate


def store_reading(certificate: Certificate, read: Read) -> Reading:
    usage = read.reading.usage or readers.Usage()
    made_with = reader_identity(with_models=read.needed_model and not read.model_fault)
    reading = Reading.objects.create(
        acquisition_id=certificate.acquisition_id,
        certificate=certificate,
        catalogue_version=read.catalogue_version,
        draft=read.draft,
        form=read.form,
        reader=read.reading.reader,
        model=storable(read.reading.model, 300),
        made_with=made_with,
        lacked_model=bool(read.model_fault),
        stepped_down=any(item.step_downs for item in read.reading.items.values()),
        calls=usage.calls,
        prompt_tokens=usage.prompt_tokens,
        completion_tokens=usage.completion_tokens,
        seconds=usage.seconds,
        cost_microdollars=usage.cost_microdollars,
        cached=usage.cached,
        data=dump(replace(read.reading, made_with=made_with)),
        statements_data=dump(read.statements),
        packet_data=dump(read.packet_file) if read.packet_file else "",
        wording=" ".join(read.statements.wording),
        doubted_wording=" ".join(sorted(doubted_wording(read.statements))),
    )
    header = read.statements.header
    certificate.point(
        current_reading=reading,
        edition=this_edition(),
        awaits_model=False,
        first_page=read.statements.first_page,
        last_page=read.statements.last_page,
        kind=certificate.kind if certificate.kind_by_person else header.kind.value,
        read_as_unsure=header.is_kind_unsure,
        paper=header.paper or "",
        reaffirms=header.reaffirms,
        tenant=storable(header.tenant),
        suite=storable(next(iter(header.suites), "")),
        signer=storable(header.signer),
        signed=certificate.signed if certificate.signed_by_person else header.signed,
        dated=certificate.dated if certificate.dated_by_person else header.dated,
        is_date_unsure=header.is_date_unsure and not certificate.dated_by_person,
    )
    if read.model_fault:
        await_model(certificate, read.model_fault)
    return reading


def await_model(certificate: Certificate, fault: str) -> None:
    certificate.point(awaits_model=True)
    record_model_fault(fault)


def store_check(
    reading: Reading, extract: Extract | None, version: CatalogueVersion, shared: list[str], record: rulebook.Check
) -> Check:
    check = Check.objects.create(
        acquisition_id=reading.acquisition_id,
        certificate_id=reading.certificate_id,
        reading=reading,
        extract=extract,
        catalogue_version=version,
        rulebook_version=record.rulebook_version,
        shared=shared,
        shared_digest=Check.digest_of(shared),
        never_mentioned=never_mentioned(record, reading.statements),
        data=dump(record),
    )
    of_check = {"acquisition_id": check.acquisition_id, "certificate_id": check.certificate_id, "recheck": check}
    Finding.objects.bulk_create([Finding(key=finding.key, **of_check) for finding in record.findings])
    return check
