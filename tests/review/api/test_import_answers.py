from django.core.files.uploadedfile import SimpleUploadedFile

from tests.deal import api_client_of
from tests.rolls import csv_of

CHARGES = csv_of("Suite|Tenant|Charge Code|Amount\n1|Pinch|RENT|28800\n2|Slate|BSX|12000")


def test_an_import_lists_its_open_questions_and_takes_their_answers(acquisition, manager):
    client, base = api_client_of(manager), f"/api/v1/acquisitions/{acquisition.public_id}/"

    def send(**fields):
        return client.post(f"{base}imports/", {"files": SimpleUploadedFile("roll.csv", CHARGES), **fields})

    def rents():
        return [lease["monthly_rent"] for lease in client.get(f"{base}leases/").json()["results"]]

    first = send().json()
    assert sorted(question["topic"] for question in first["questions"]) == ["charge.bsx", "rent-period"]
    assert "Answer with rent_period=monthly, quarterly or annual" in " ".join(first["warnings"])
    assert rents() == [None, None]
    assert send(answers="charge.bsz=base").status_code == 400
    assert send(rent_period="annual", answers=["charge.bsx=base"]).json()["questions"] == []
    assert rents() == ["2400.00", "1000.00"]
