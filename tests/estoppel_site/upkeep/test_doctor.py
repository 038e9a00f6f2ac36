from pathlib import Path

import pytest
from click.testing import CliRunner
from django.core.files.base import ContentFile
from django.utils import timezone

from certificates.models import Check, DocumentPage
from certificates.services.uploads import upload
from estoppel_site.cli import main
from estoppel_site.upkeep import doctor
from foundation.jobs.models import Worker
from tests.factories import certificate_for, lease_in


@pytest.fixture
def document(acquisition, monkeypatch):
    monkeypatch.setattr(doctor, "_models", lambda: iter(()))  # loading OCR takes seconds; the real run checks it
    Worker.objects.create(name="one", queues="quick,reading,ocr", seen_at=timezone.now())
    return certificate_for(lease_in(acquisition), {"base-rent": "4100.00"}).document


def faults():
    return [(symptom.part, symptom.message) for symptom in doctor.examine() if symptom.health is doctor.Health.FAULT]


def tamper(model, old, new):
    """Round the append-only rule, as a failing disk or a person at the database's prompt would go."""
    for row in model._base_manager.all():
        model._base_manager.filter(pk=row.pk).update(data=row.data.replace(old, new))


def test_a_sound_installation_has_no_fault(document):
    assert faults() == []


def test_a_changed_original_is_named(document):
    Path(document.original.path).write_bytes(b"another text")
    [(part, message)] = faults()
    assert (part, document.name in message, "does not match its hash" in message) == ("files", True, True)


def test_a_missing_original_is_named(document):
    Path(document.original.path).unlink()
    assert f"{document.name} is missing" in faults()[0][1]


def test_changed_page_text_breaks_its_hash_and_its_pins(document):
    tamper(DocumentPage, "4100.00", "5000.00")
    assert [message.split(": ")[1] for _, message in faults()] == [
        "a quote is not at its pin on page 1",
        "the text of page 1 does not match its hash",
    ]


def test_a_changed_quote_is_not_at_its_pin(document):
    tamper(Check, "payable: 4100.00", "payable: 5000.00")
    assert [part for part, _ in faults()] == ["pins"]


def test_a_record_that_cannot_be_decoded_is_named(document):
    tamper(Check, '"record":', '"record"')
    assert "cannot be decoded" in faults()[0][1]


def test_waiting_jobs_with_no_worker_are_a_fault_and_the_command_fails(document, monkeypatch):
    monkeypatch.setattr("estoppel_site.cli.doctor.start_django", lambda: None)
    Worker.objects.all().delete()
    assert CliRunner().invoke(main, ["doctor"]).exit_code == 0
    upload(document.acquisition, ContentFile(b"waiting", "waiting.txt"), None)
    result = CliRunner().invoke(main, ["doctor"])
    assert result.exit_code == 1
    assert "No worker serves quick, reading, ocr; 1 jobs wait" in result.output


def test_https_with_no_trusted_proxy_is_a_fault(document, settings):
    settings.SITE_URL = "https://estoppel.example.com"
    assert "ESTOPPEL_TRUSTED_PROXY" in faults()[0][1]
