import pytest
from django.core.files.base import ContentFile

from abstracts.services.imports import import_files
from certificates.services.uploads import upload
from foundation.jobs.running import drain
from tests.packets import packet, rent_roll


@pytest.fixture(autouse=True)
def boxes_only(settings):
    settings.READER = "columns"


@pytest.fixture
def send(acquisition, manager):
    """Upload a file and run its jobs. It gives the document."""

    def uploaded_and_read(content, name="packet.txt"):
        document = upload(acquisition, ContentFile(content, name), manager).document
        drain()
        document.refresh_from_db()
        return document

    return uploaded_and_read


@pytest.fixture
def returned(send):
    """Upload a packet with these changes. It gives the certificate."""
    return lambda **changes: send(packet(**changes)).certificates.get()


@pytest.fixture
def import_roll(acquisition, manager):
    def imported(**changes):
        import_files(acquisition, [("rent-roll.csv", rent_roll(**changes))], manager)
        drain()
        acquisition.refresh_from_db()

    return imported
