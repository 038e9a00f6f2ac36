"""What happens to a request before any view sees it."""

import resource
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
import requests
from django.core.files.base import ContentFile

from evals.benchmarks.harness.desk import Desk
from evals.benchmarks.harness.visitor import Visitor

pytestmark = pytest.mark.services
MEGABYTE = 1024**2


@pytest.mark.parametrize(
    ("proxies", "is_believed"),
    [
        ("127.0.0.0/8", True),
        ("::1, 127.0.0.2,127.0.0.0/31", True),
        ("*", True),
        ("127.0.0.2/31", False),
        ("", False),
    ],
)
def test_forwarding_headers_are_believed_from_the_named_networks_alone(tmp_path, proxies, is_believed):
    with Desk(tmp_path, ESTOPPEL_URL="https://estoppel.example.com", ESTOPPEL_TRUSTED_PROXY=proxies) as desk:
        desk.serve("--no-worker")
        headers = {"Host": "estoppel.example.com", "X-Forwarded-Proto": "https"}
        reply = Visitor(desk).session.get(f"{desk.address}/login/", headers=headers, allow_redirects=False)
    assert reply.status_code == (200 if is_believed else 301)


@pytest.fixture(scope="module")
def manager(tmp_path_factory):
    with Desk(tmp_path_factory.mktemp("web")) as desk:
        desk.serve("--no-worker")
        yield Visitor.first(desk)


@contextmanager
def room_for(size, desk):
    """No file of the server's can grow past the size. Unlike filling a disk, this needs no root."""
    pid = desk.processes[0].popen.pid
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    try:
        yield
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))


@pytest.mark.parametrize("room", [0, 3 * MEGABYTE + 1], ids=["from the start", "half way"])
def test_an_upload_that_the_temp_disk_cannot_hold_gets_507_and_is_taken_later(manager, room):
    deal, content = manager.new_acquisition("Quillon Yards"), b"large " * 4 * MEGABYTE
    with room_for(room, manager.desk), pytest.raises(requests.HTTPError) as turned_away:
        manager.upload(deal, "large.txt", content)
    assert turned_away.value.response.status_code == 507
    assert "disk is full" in turned_away.value.response.text
    manager.upload(deal, "large.txt", content)
    assert manager.desk.sql("SELECT size FROM certificates_document ORDER BY id DESC")[0] == (len(content),)


def test_the_api_says_so_in_its_own_shape_to_a_client_that_sends_chunks(manager):
    with room_for(MEGABYTE, manager.desk):
        chunks = (b"x" * MEGABYTE for _ in range(12))
        reply = manager.session.post(f"{manager.desk.address}/api/v1/acquisitions/", data=chunks)
    assert (reply.status_code, reply.json()["error"]["code"]) == (507, "disk_full")


def test_an_upload_in_hand_has_no_name_to_outlive_a_crash_and_a_failed_one_gives_its_room_back(
    rf, tmp_path, monkeypatch
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    content = b"large " * MEGABYTE

    def posted():
        return rf.post("/", {"files": ContentFile(content, "large.txt")})

    with posted().FILES["files"] as received:
        assert (received.name, received.read(), list(tmp_path.iterdir())) == ("large.txt", content, [])

    with Path("/dev/full").open("r+b") as full:
        monkeypatch.setattr(tempfile, "TemporaryFile", lambda: full)
        with pytest.raises(OSError, match="No space"):
            posted().FILES.get("files")
        assert full.closed
