import json

import pytest

from abstracts.rent_roll import read_lease_files
from reading.catalogue import default_catalogue
from tests.factories import DATA
from tests.layouts import LAYOUTS
from tests.rolls import values_of

SAMPLES = json.loads((DATA / "rent-rolls" / "key.json").read_text())
# Invented rolls, as LibreOffice saved or printed them, or as Chromium did.
PRODUCED = json.loads((DATA / "rent-rolls" / "produced" / "key.json").read_text())


def cells_read(name, data, answers=None):
    leases, _ = read_lease_files([(name, data)], default_catalogue(), answers)
    assert len({lease.suite for lease in leases}) == len(leases)
    return {lease.suite: values_of(lease) for lease in leases}


@pytest.mark.parametrize("name", SAMPLES)
def test_every_cell_of_a_sample_roll_is_right_and_nothing_is_invented(name):
    assert cells_read(name, (DATA / "rent-rolls" / name).read_bytes()) == SAMPLES[name]


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.name)
def test_every_cell_of_a_layout_is_right_and_nothing_is_invented(layout):
    assert cells_read(layout.name, layout.data, layout.answers) == layout.key


@pytest.mark.parametrize("layout", [each for each in LAYOUTS if each.answers], ids=lambda layout: layout.name)
def test_before_its_answer_a_layout_gives_fewer_values_and_no_wrong_one(layout):
    read = cells_read(layout.name, layout.data)
    assert read != layout.key
    assert all(values.items() <= layout.key[suite].items() for suite, values in read.items())


@pytest.mark.parametrize("name", PRODUCED)
def test_every_cell_of_a_roll_from_a_real_producer_is_right_and_nothing_is_invented(name):
    assert cells_read(name, (DATA / "rent-rolls" / "produced" / name).read_bytes()) == PRODUCED[name]
