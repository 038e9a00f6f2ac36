from django.apps import apps
from django.core.files.base import ContentFile

from abstracts.models import Scoped
from abstracts.services.acquisitions import delete_acquisition
from abstracts.services.imports import import_files
from certificates.selectors import current_findings
from certificates.services.uploads import upload
from foundation.activity.log import activity_of
from foundation.jobs.running import drain
from foundation.records.files import folder_of, names_under
from review.models import Annotation
from tests.factories import AcquisitionFactory, certificate_for, lease_in
from tests.packets import packet, rent_roll


def test_deleting_an_acquisition_leaves_one_log_entry_and_the_neighbour_whole(acquisition, manager):
    neighbour = certificate_for(lease_in(AcquisitionFactory()))
    import_files(acquisition, [("roll.csv", rent_roll())], manager)
    certificate = certificate_for(lease_in(acquisition))
    Annotation.objects.create(acquisition=acquisition, certificate=certificate, kind="note", author=manager)
    upload(acquisition, ContentFile(packet(), "still waiting.txt"), manager)

    delete_acquisition(acquisition, manager)
    drain()

    for model in apps.get_models():
        assert not (issubclass(model, Scoped) and model.objects.of(acquisition.pk).exists()), model
    assert not list(names_under(folder_of(acquisition.public_id)))
    assert not activity_of(acquisition).exists()
    assert [(entry.action, entry.actor) for entry in activity_of(None)] == [("acquisition.deleted", manager)]
    assert current_findings(neighbour.acquisition).count() == 6
    assert neighbour.document.content()
