import pytest

from tests.deal import fill


@pytest.fixture
def deal(acquisition, analyst):
    return fill(acquisition, analyst)
