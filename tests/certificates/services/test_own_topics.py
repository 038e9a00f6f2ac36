import pytest

from abstracts.catalogue_changes import CatalogueError
from abstracts.services.catalogues import add_from_file, add_topic, remove_topic
from certificates.services.hosted import switch_hosted
from foundation.jobs.running import drain
from reading.topics import Topic
from tests.model_server import PLAIN_PACKET, TRUE_REPLY, completion, disclosing

SIGNAGE = Topic("signage", "Signage", words=("pylon",))
PYLON = "Tenant was promised the top panel of the pylon by the road."
RETURN = f"TENANT ESTOPPEL CERTIFICATE\n\n1. Monthly base rent is $6,410.00.\n\n2. {PYLON}\n".encode()


def quotes_under(topic, certificate):
    drain()
    certificate.refresh_from_db()
    return [note.quote for note in certificate.current_check.record.notes if note.topic == topic and note.needs_reading]


def test_a_stored_certificate_is_read_again_when_a_topic_comes_and_when_it_goes(acquisition, manager, send):
    certificate = send(RETURN, "return.txt").certificates.get()
    add_from_file(
        acquisition, "ours.toml", b'topics = [{key = "signage", label = "Signs", words = ["pylon"]}]', manager
    )
    assert quotes_under("signage", certificate) == [f"2. {PYLON}"]
    remove_topic(acquisition, "signage", manager)
    assert (quotes_under("signage", certificate), certificate.readings.count()) == ([], 3)


def test_a_change_of_topics_asks_a_hosted_model_nothing_and_keeps_its_disclosures(acquisition, manager, endpoint, send):
    endpoint.will_say(completion(TRUE_REPLY | disclosing(("dispute", "Renewal options remaining"))))
    switch_hosted(acquisition, True, manager)
    certificate = send(PLAIN_PACKET.encode()).certificates.get()
    [quote] = quotes_under("dispute", certificate)
    add_topic(acquisition, SIGNAGE, manager)
    assert quotes_under("dispute", certificate) == [quote]
    assert (certificate.readings.count(), certificate.current_reading.reader, len(endpoint.requests)) == (
        2,
        "openai",
        1,
    )


def test_a_shipped_topic_cannot_be_removed(acquisition, manager):
    with pytest.raises(CatalogueError, match="always stay"):
        remove_topic(acquisition, "offset", manager)
