import json

import pytest

from abstracts.models import Lease
from certificates.models import Document
from foundation.jobs.models import Job
from foundation.jobs.running import drain
from review.services.demo import load_demo
from tests.factories import DATA, DEMO


@pytest.mark.django_db
def test_the_demo_holds_both_properties_and_every_keyed_return_has_its_lease(manager):
    acquisition = load_demo(manager)
    leases = Lease.objects.of(acquisition)
    heron = {lease.suite_label: lease for lease in leases.filter(property__name="Heron Ridge Marketplace")}
    assert (len(heron), leases.filter(property__name="Tamarack Crossing").count()) == (14, 36)
    assert (sum(lease.is_major for lease in heron.values()), leases.filter(is_major=True).count()) == (3, 6)
    names = set(Document.objects.of(acquisition).values_list("name", flat=True))
    for case in map(json.loads, (DATA / "heron-ridge-key.jsonl").read_text().splitlines()):
        assert case["source"] in names
        assert heron[case["suite"]].tenant == case["tenant"]
    assert len(heron["100"].extract.lease_file.amendments) == 2


@pytest.mark.django_db
def test_the_demos_leases_are_read_and_imported_and_one_has_no_cash_deposit_where_the_roll_has(manager):
    acquisition = load_demo(manager)
    Job.objects.filter(name="certificates.read").delete()  # the returns take long, and are tested with the command
    drain()
    files = {each.suite_label: each.extract.lease_file for each in Lease.objects.of(acquisition)}
    chains = {suite: len(file.abstract.chain) for suite, file in files.items() if file.abstract}
    assert chains == {"110": 2, "122": 2, "220": 2}
    assert [files["220"].in_lease("security-deposit").display, files["220"].values["security-deposit"].display] == [
        "$0.00",
        "$46,250.00",
    ]


def test_no_two_returns_share_a_name_since_a_key_finds_them_by_it():
    names = [path.name for path in DEMO.glob("**/returns/*")]
    assert len(names) == len(set(names)) == 48
