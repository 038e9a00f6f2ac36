import json
import logging

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from abstracts.lease_file import LeaseFile
from abstracts.models import Extract, Lease
from certificates.models import Check, Document, DocumentPage, Finding, Reading
from foundation.activity.models import Activity
from foundation.records.base import NothingIsOverwritten
from foundation.records.files import folder_of, keep, names_under, read_kept
from foundation.records.logs import LineFormatter
from foundation.records.scoped import UnscopedQuery
from foundation.records.stored import NewerFormat, dump, load, storable
from tests.factories import AcquisitionFactory, certificate_for, lease_in


@pytest.mark.parametrize("model", [Document, DocumentPage, Extract, Reading, Check, Finding, Activity])
def test_an_append_only_record_cannot_be_changed_or_deleted(acquisition, model):
    certificate_for(lease_in(acquisition))
    rows = model._default_manager.all()
    row = rows.first()
    changes = [
        row.save,
        row.delete,
        rows.delete,
        lambda: row.save(update_fields=["created_at"]),
        lambda: rows.update(created_at=row.created_at),
        lambda: rows.bulk_create([row], update_conflicts=True, update_fields=["created_at"], unique_fields=["id"]),
    ]
    for change in changes:
        with pytest.raises(NothingIsOverwritten):
            change()


def test_a_pointer_may_move(acquisition):
    document = certificate_for(lease_in(acquisition)).document
    document.point(reason="Looked at.")
    assert Document.objects.of(acquisition).get().reason == "Looked at."


def test_a_query_must_name_its_acquisition(acquisition):
    ours, _theirs = lease_in(acquisition), lease_in(AcquisitionFactory())
    assert list(Lease.objects.of(acquisition)) == [ours]
    with pytest.raises(UnscopedQuery):
        Lease.objects.filter(tenant=ours.tenant)


def test_a_stored_record_comes_back_as_it_was():
    file = LeaseFile("Alder\0Court", ("1",), "Łódź 株式会社")
    assert load(dump(file), LeaseFile) == file
    assert "\0" not in dump(file)


def test_a_record_of_a_later_release_is_refused_not_misread():
    with pytest.raises(NewerFormat):
        load('{"format": 2, "record": {}}', LeaseFile)


def test_text_for_a_plain_column_loses_only_what_a_database_cannot_hold():
    assert storable("a\0é\udc80z", 4) == "a\ufffdé?"


def test_the_same_bytes_are_kept_once(acquisition):
    names = {keep(acquisition.public_id, ContentFile(b"return")) for _ in range(2)}
    assert names == set(names_under(folder_of(acquisition.public_id)))
    assert read_kept(names.pop()) == b"return"


def test_a_write_that_fails_leaves_no_file(acquisition):
    class Failing(ContentFile):
        def chunks(self, chunk_size=None):
            yield b"half"
            raise OSError("No space left on device")

    folder = folder_of(acquisition.public_id)
    with pytest.raises(OSError, match="No space"):
        default_storage.save(f"{folder}/name", Failing(b""))
    assert not list(names_under(folder))


def logged(message, error=None, **facts):
    record = logging.LogRecord("estoppel", logging.ERROR, "", 0, message, (), error and (type(error), error, None))
    record.facts = facts
    return LineFormatter(as_json=True).format(record)


def test_a_log_line_names_an_error_without_its_message():
    line = logged("job.error", ValueError("rent is $5,210.00"), job=4)
    assert json.loads(line).items() >= {"event": "job.error", "job": 4, "error": "ValueError"}.items()
    assert "5,210" not in line


def test_a_log_line_keeps_ids_and_hides_links_and_passwords():
    uuid = "0b1f3c52-8d7e-4a51-9c1d-3f2a6b7c8d9e"
    line = logged(f"/acquisitions/{uuid}/ /setup/{'a1' * 20}/ redis://:hunter2@cache:6379")
    assert json.loads(line)["event"] == f"/acquisitions/{uuid}/ /setup/***/ redis://***@cache:6379"
