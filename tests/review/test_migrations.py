from dataclasses import replace
from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from abstracts.models import Extract
from foundation.records.stored import dump
from review.models import Export, ExportStatus
from tests.factories import AcquisitionFactory, lease_in


def still_for_outsiders(acquisition, building=None, status=ExportStatus.READY):
    """Of a copy without notes in each format, as release 1.0.0 stored them."""
    stored = {"acquisition": acquisition, "author": acquisition.created_by, "building": building, "status": status}
    formats = ("xlsx", "pdf", "csv", "binder", "pack")
    made = [Export.objects.create(format=kind, with_notes=False, **stored).pk for kind in formats]
    then = MigrationLoader(connection).project_state(("review", "0001_initial")).apps
    import_module("review.migrations.0002_team_copies").keep_for_the_team(then, None)
    return sorted(Export.unscoped.filter(pk__in=made, with_notes=False).values_list("format", flat=True))


def test_a_stored_pack_workbook_or_memo_becomes_a_team_copy(acquisition):
    lease_in(AcquisitionFactory(), building="Another deal's")
    building = lease_in(acquisition).property
    assert still_for_outsiders(acquisition) == still_for_outsiders(acquisition, building) == ["binder", "csv"]


def test_every_stored_copy_of_one_property_among_several_becomes_a_team_copy(acquisition):
    building = lease_in(acquisition).property
    lease_in(acquisition, building="Birch Row")
    assert still_for_outsiders(acquisition, building) == []
    assert still_for_outsiders(acquisition) == ["binder", "csv"]


@pytest.mark.parametrize("more", [lambda rent: {"working": "$60,000.00 / 12"}, lambda rent: {"others": (rent,)}])
def test_a_stored_csv_becomes_a_team_copy_where_the_file_has_workings_or_uncompared_values(acquisition, more):
    lease = lease_in(acquisition)
    file = lease.extract.lease_file
    rent = replace(file.values["base-rent"], **more(file.values["base-rent"]))
    Extract.objects.create(acquisition=acquisition, lease=lease, data=dump(replace(file, values={"base-rent": rent})))
    assert still_for_outsiders(acquisition) == ["binder"]


def test_a_copy_that_is_still_to_be_made_stays_one_for_outsiders(acquisition):
    assert len(still_for_outsiders(acquisition, status=ExportStatus.QUEUED)) == 5
