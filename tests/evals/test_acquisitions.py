import json

import pytest
from django.core.files.base import ContentFile

from certificates.models import Certificate, Check, Reading
from certificates.services.uploads import upload
from evals.keys import KeyItem, load_key
from foundation.jobs.running import drain
from review.models import Annotation, AnnotationKind
from tests.factories import DATA, AcquisitionFactory


@pytest.fixture
def certificate(acquisition, manager, settings, monkeypatch):
    monkeypatch.setattr("estoppel_site.cli.startup.open_installation", lambda: None)
    settings.READER = "columns"
    upload(acquisition, ContentFile((DATA / "packet.txt").read_bytes(), name="Suite 240 (signed).txt"), manager)
    drain()
    return Certificate.objects.of(acquisition).get()


def annotate(certificate, author, key, value="", basis="", kind=AnnotationKind.READING):
    fields = {"item_key": key, "kind": kind, "certified_value": value, "basis": basis, "text": "Private reason"}
    Annotation.objects.create(acquisition=certificate.acquisition, certificate=certificate, author=author, **fields)


def test_analysts_latest_readings_become_a_key_that_can_be_scored(certificate, analyst, estoppel_eval, tmp_path):
    annotate(certificate, analyst, "base-rent", "5000.00", "records")
    annotate(certificate, analyst, "base-rent", "5210.00", "asserts")
    annotate(certificate, analyst, "security-deposit", "12280.00", "records")
    annotate(certificate, analyst, "renewal-options", basis="declines")
    annotate(certificate, analyst, "lease-expiration", kind=AnnotationKind.READ)
    assert estoppel_eval("key", certificate.acquisition.name, tmp_path / "set").exit_code == 0
    (case,) = load_key(tmp_path / "set" / "key.jsonl")
    assert case.items == {
        "base-rent": KeyItem("6410.00", "5210.00", "asserts"),
        "security-deposit": KeyItem("12820.00", "12280.00", "records"),
        "renewal-options": KeyItem("1", None, "declines"),
    }
    assert (tmp_path / "set" / "returns" / case.source).read_bytes() == (DATA / "packet.txt").read_bytes()
    scored = estoppel_eval("folder", tmp_path / "set", "--reader", "columns", "--format", "json")
    metrics = json.loads(scored.stdout)["runs"][0]["card"]["metrics"]
    assert (metrics["right"]["count"], metrics["right"]["of"], metrics["matched"]["count"]) == (1, 3, 1)


def test_with_no_reading_there_is_no_key(certificate, estoppel_eval, tmp_path):
    result = estoppel_eval("key", certificate.acquisition.public_id, tmp_path / "set")
    assert (result.exit_code, "No analyst has recorded" in result.stderr, (tmp_path / "set").exists()) == (
        2,
        True,
        False,
    )


def test_stored_certificates_replay_unchanged_and_a_new_item_flips_them_with_nothing_written(
    certificate, estoppel_eval
):
    acquisition = certificate.acquisition
    same = estoppel_eval("blast", "--acquisition", acquisition.public_id)
    assert (same.exit_code, same.stdout) == (0, "Flips in 6 items of 1 certificates: 0. Undeclared: 0.\n")
    changed = estoppel_eval("blast", "--acquisition", acquisition.name, "--item", "area")
    assert (changed.exit_code, "item added" in changed.stdout) == (1, True)
    assert Reading.objects.of(acquisition).count() == Check.objects.of(acquisition).count() == 1


def test_a_hosted_reading_is_replayed_without_calling_the_model(certificate, estoppel_eval, monkeypatch):
    monkeypatch.setattr("evals.stored_cases._ON_THIS_MACHINE", ())
    monkeypatch.setattr("reading.readers.read", lambda *_: pytest.fail("a reader was called"))
    assert estoppel_eval("blast", "--acquisition", certificate.acquisition.name).exit_code == 0


def test_a_name_that_is_unknown_or_shared_is_refused_with_the_ids(certificate, estoppel_eval):
    twin = AcquisitionFactory(name=certificate.acquisition.name)
    for name, cause in (("Nowhere", "No acquisition is named"), (twin.name, "2 acquisitions are named")):
        result = estoppel_eval("blast", "--acquisition", name)
        assert (result.exit_code, cause in result.stderr, str(twin.public_id) in result.stderr) == (2, True, True)
