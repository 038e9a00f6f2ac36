import pytest
from django.urls import reverse


@pytest.fixture
def url(acquisition):
    """The address of one of the acquisition's routes, for the records that it names."""

    def address(route, *records):
        return reverse(route, args=[getattr(each, "public_id", each) for each in (acquisition, *records)])

    return address


@pytest.fixture
def as_manager(client_of, manager):
    return client_of(manager)


@pytest.fixture
def as_analyst(client_of, analyst):
    return client_of(analyst)
