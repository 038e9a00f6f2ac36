"""Analysts' own readings as an answer key, with the documents and the file that they were made on."""

from collections import defaultdict
from pathlib import PurePosixPath

from django.utils.text import slugify

from abstracts.models import Acquisition
from certificates.models import Certificate, Document
from certificates.selectors import listed_certificates
from evals.keys import KeyCase, KeyItem
from evals.refusal import Unusable
from evals.sets import EvalSet, RollRow, rent_roll
from reading.readers.records import Basis
from review.models import Annotation, AnnotationKind


def analysts_set(acquisition: Acquisition) -> EvalSet:
    """Only the items that a person read are keyed. A machine's finding that nobody disputed is no label."""
    readings = _latest_readings(acquisition)
    read = listed_certificates(acquisition).filter(pk__in=readings, current_check__isnull=False).order_by("id")
    certificates = list(read.select_related("document", "current_check__extract", "current_check__reading"))
    if not certificates:
        raise Unusable(f"No analyst has recorded a reading of their own in {acquisition.name}.")
    documents = {certificate.document_id: certificate.document for certificate in certificates}
    names = {pk: _file_name(number, document) for number, (pk, document) in enumerate(documents.items(), 1)}
    key = [_key_case(each, names[each.document_id], readings[each.pk]) for each in certificates]
    rows = {(row.property, row.suite): row for row in map(_roll_row, certificates) if row}
    rolls = [rent_roll(rows.values(), {item.key: item.label for item in acquisition.catalogue.items})] if rows else []
    return EvalSet(acquisition.name, [(names[pk], each.content()) for pk, each in documents.items()], key, rolls)


def _latest_readings(acquisition: Acquisition) -> dict[int, dict[str, Annotation]]:
    latest: defaultdict[int, dict[str, Annotation]] = defaultdict(dict)
    readings = Annotation.objects.of(acquisition).filter(kind=AnnotationKind.READING)
    for annotation in readings.filter(item_key__in=acquisition.catalogue.keys).order_by("id"):
        latest[annotation.certificate_id][annotation.item_key] = annotation
    return dict(latest)


def _file_name(number: int, document: Document) -> str:
    """Uploads may share a name, and a member of a ZIP has a path for one."""
    name = PurePosixPath(document.name.replace("\\", "/"))
    return f"{number:03}-{slugify(name.stem)[:60] or 'return'}.{slugify(name.suffix)[:8] or 'bin'}"


def _key_case(certificate: Certificate, source: str, readings: dict[str, Annotation]) -> KeyCase:
    row = _roll_row(certificate)
    items = {}
    for key, annotation in readings.items():
        basis = Basis(annotation.basis)
        certified = None if basis is Basis.DECLINES else annotation.certified_value or None
        items[key] = KeyItem(row.values.get(key) if row else None, certified, basis.value)
    medium = "scan" if certificate.document.used_ocr else "text"
    return KeyCase(source, items, suite=row.suite if row else None, medium=medium)


def _roll_row(certificate: Certificate) -> RollRow | None:
    """The values as they were compared: the rent is that of the certificate's date."""
    check = certificate.current_check
    if check is None or (file := check.lease_file) is None:
        return None
    values = {finding.key: finding.file.value.text for finding in check.record.findings if finding.file}
    return RollRow(file.property, file.suite, file.tenant, file.area, values)
