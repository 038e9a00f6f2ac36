"""The OpenAPI schema is valid, and seeded requests made from it get no 5xx and no answer that it does not describe."""

from collections import Counter

import hypothesis
import pytest
import schemathesis
from django.core.files.uploadedfile import SimpleUploadedFile
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from estoppel_site.wsgi import application
from review.services.tokens import issue_token
from tests.deal import api_client_of, export_of, fill
from tests.lease_room import lease, store_document
from tests.tagged_leases import tagged_pages, tagged_papers

EXAMPLES = 8  # of each operation, valid and invalid alike
CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


def test_the_schema_is_valid_and_drawn_without_a_guess():
    GENERATOR_STATS.reset()
    validate_schema(SchemaGenerator().get_schema(public=True))
    assert not GENERATOR_STATS


@pytest.mark.django_db(transaction=True)  # the WSGI application closes its connection after each request
def test_schemathesis_finds_no_server_error(acquisition, manager, analyst, settings):
    settings.API_REQUESTS_A_MINUTE = 10**6
    deal, client = fill(acquisition, analyst), api_client_of(manager)
    base = f"/api/v1/acquisitions/{acquisition.public_id}/"
    export_of(acquisition, manager, "csv")
    roll = SimpleUploadedFile("roll.csv", b"Suite,Tenant,Monthly Base Rent\n100,Anchor Grocers LLC,5000\n")
    assert client.post(f"{base}imports/", {"files": roll, "property": "Alder Court"}).status_code == 201
    paper = store_document(acquisition, "lease.txt", tagged_pages(lease()), tagged_papers(lease()))
    headers = {"Authorization": f"Bearer {issue_token(manager, 'schemathesis')}"}
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", application, headers=headers)
    statuses = Counter()
    for found in schema.get_all_operations():
        operation = found.ok()
        name = operation.path.partition("{acquisition_id}/")[2].partition("/")[0]
        is_of_one = name and "{id}" in operation.path
        listed = client.get(f"{base}{name}/").json()["results"][0] if is_of_one else {"id": str(acquisition.public_id)}
        real = {"acquisition_id": str(acquisition.public_id), "id": listed.get("id")}
        real["lease_document_id"] = str(paper.public_id)
        for mode in schemathesis.GenerationMode:
            _try(operation, mode, real, str(deal.asserted.public_id), headers, statuses)
    # The requests got past authentication and routing, or they would show nothing.
    assert all(statuses[status] > 3 for status in (200, 201, 400, 422)), statuses


def _try(operation, mode, real, certificate, headers, statuses):
    @hypothesis.seed(2026)
    @hypothesis.settings(
        max_examples=EXAMPLES, database=None, deadline=None, suppress_health_check=list(hypothesis.HealthCheck)
    )
    @hypothesis.given(operation.as_strategy(generation_mode=mode))
    def call(case):
        case.path_parameters = {name: real[name] for name in case.path_parameters or ()}
        if isinstance(case.body, dict) and "certificate" in case.body:
            case.body["certificate"] = certificate
        statuses[case.call_and_validate(headers=headers, checks=CHECKS).status_code] += 1

    call()
