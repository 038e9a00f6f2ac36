import logging
import socket
import ssl
import subprocess
from base64 import b64encode

import pytest

from certificates.pipeline import compare
from reading.readers.hosted import connection, hosted_settings
from tests.model_server import KEY, PLAIN_PACKET, TRUE_REPLY, ModelServer, completion, running

FOR_OPENAI = {
    "OPENAI_API_KEY": "theirs-key",
    "OPENAI_ADMIN_KEY": "theirs-admin",
    "OPENAI_ORG_ID": "theirs-organisation",
    "OPENAI_PROJECT_ID": "theirs-project",
    "OPENAI_CUSTOM_HEADERS": "X-Gateway: theirs\nAuthorization: Bearer theirs\nUser-Agent: theirs\nHost: theirs",
}


def is_read_by(server):
    server.will_say(completion(TRUE_REPLY))
    [compared] = compare([("packet.txt", PLAIN_PACKET.encode())], reader="openai")
    return compared.reading.items["base-rent"].reader == "openai" and len(server.requests) == 1


@pytest.fixture
def proxy(endpoint):
    with running(ModelServer()) as server:
        yield server


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "127.1"])
@pytest.mark.parametrize(("name", "scheme"), [("HTTP_PROXY", "http"), ("http_proxy", "http"), ("ALL_PROXY", "socks5")])
def test_a_call_to_this_machine_goes_through_no_proxy(endpoint, proxy, monkeypatch, host, name, scheme):
    monkeypatch.setenv(name, f"{scheme}://127.0.0.1:{proxy.server_port}")
    monkeypatch.setenv("ESTOPPEL_OPENAI_BASE_URL", endpoint.url.replace("127.0.0.1", host))
    assert is_read_by(endpoint)
    assert proxy.requests == []


def test_a_call_to_another_machine_goes_through_the_proxy(endpoint, proxy, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{proxy.server_port}")
    monkeypatch.setattr(connection, "is_this_machine", lambda _: False)
    assert is_read_by(proxy)


@pytest.mark.parametrize("host", ["127.8.9.1", "::1", "::ffff:127.0.0.1", "0.0.0.0", "localhost.", "model.localhost"])
def test_this_machine_has_many_names(host):
    assert connection.is_this_machine(host)


def test_a_name_is_judged_by_its_address_and_not_by_its_looks(monkeypatch):
    def look_up(host, _port):
        if address := {"desk": "127.0.1.1", "localhost.example": "192.0.2.1"}.get(host):
            return [(None, None, None, "", (address, 0))]
        raise socket.gaierror

    monkeypatch.setattr(connection.socket, "getaddrinfo", look_up)
    assert list(filter(connection.is_this_machine, ["desk", "localhost.example", "notlocalhost"])) == ["desk"]


def test_tls_on_this_machine_is_verified_against_the_named_authority(endpoint, monkeypatch, tmp_path):
    own = tmp_path / "own.pem"
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=model -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*making.split(), "-keyout", tmp_path / "key", "-out", own], check=True, capture_output=True)
    context, server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ModelServer()
    context.load_cert_chain(own, tmp_path / "key")
    server.socket = context.wrap_socket(server.socket, server_side=True)
    monkeypatch.setenv("ESTOPPEL_OPENAI_BASE_URL", server.url.replace("http", "https"))
    with running(server):
        assert not is_read_by(server)
        connection.client_for.cache_clear()
        monkeypatch.setenv("SSL_CERT_FILE", str(own))
        assert is_read_by(server)


def test_nothing_that_was_set_for_openai_or_in_netrc_goes_to_another_endpoint(endpoint, monkeypatch, tmp_path):
    (tmp_path / ".netrc").write_text("default login theirs password theirs")
    for name, value in (FOR_OPENAI | {"NETRC": str(tmp_path / ".netrc")}).items():
        monkeypatch.setenv(name, value)
    assert is_read_by(endpoint)
    [headers] = endpoint.headers
    assert "theirs" not in str(headers)
    assert headers["Authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize(
    ("address", "is_openais"),
    [
        ("https://api.openai.com/v1", True),
        ("https://eu.api.openai.com/v1", True),
        ("http://api.openai.com/v1", False),
        ("https://api.openai.com.example/v1", False),
        ("https://api.openai.com@gateway.example/v1", False),
    ],
)
def test_openai_alone_keeps_its_own_headers(monkeypatch, address, is_openais):
    monkeypatch.setattr(connection, "is_this_machine", lambda _: True)  # spares a look-up; nothing is sent
    ours = {"ESTOPPEL_OPENAI_BASE_URL": address, "ESTOPPEL_OPENAI_MODEL": "small", "ESTOPPEL_OPENAI_API_KEY": KEY}
    headers = connection.client_for(hosted_settings(FOR_OPENAI | ours)).headers
    kept = [headers.get(name) for name in ("OpenAI-Organization", "OpenAI-Project", "X-Gateway")]
    assert kept == (["theirs-organisation", "theirs-project", "theirs"] if is_openais else [None] * 3)
    assert headers["Authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize(("ending", "query"), [("", ""), ("/", ""), ("?api-version=1", "?api-version=1")])
def test_the_call_goes_to_the_completions_under_the_address(endpoint, monkeypatch, ending, query):
    monkeypatch.setenv("ESTOPPEL_OPENAI_BASE_URL", endpoint.url + ending)
    assert is_read_by(endpoint)
    assert endpoint.paths == [f"/v1/chat/completions{query}"]


def test_a_password_in_the_address_is_sent_and_no_log_holds_it_or_the_certificate(endpoint, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("ESTOPPEL_OPENAI_BASE_URL", endpoint.url.replace("//", "//desk:open%40sesame@"))
    assert is_read_by(endpoint)
    assert endpoint.keys == ["Basic " + b64encode(b"desk:open@sesame").decode()]
    assert "sesame" not in caplog.text
    assert "6,410" not in caplog.text
