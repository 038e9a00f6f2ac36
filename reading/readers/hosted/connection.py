"""The way to the endpoint, and what is sent with each call. The openai package is not used: it would add headers from
the environment, whoever the endpoint is."""

import socket
from functools import cache
from ipaddress import ip_address

import httpx2

from reading.readers.hosted.settings import HostedSettings


@cache
def client_for(settings: HostedSettings) -> httpx2.Client:
    address = httpx2.URL(settings.base_url)
    return httpx2.Client(
        auth=(address.username, address.password) if address.userinfo else None,
        headers=[
            ("Accept", "application/json"),
            ("Authorization", f"Bearer {settings.key or 'none'}"),
            *settings.openai_headers,
        ],
        timeout=settings.timeout,
        follow_redirects=False,  # a redirect would send the document to a host that nobody named
        # With a transport of its own, a client takes no proxy from the environment but still trusts SSL_CERT_FILE.
        transport=httpx2.HTTPTransport() if is_this_machine(address.host) else None,
    )


def completions_address(settings: HostedSettings) -> httpx2.URL:
    """Without its password, since the HTTP library logs each address."""
    base = httpx2.URL(settings.base_url)
    return base.copy_with(userinfo=b"", path=base.path.rstrip("/") + "/chat/completions")


def is_this_machine(host: str) -> bool:
    if f".{host}".rstrip(".").endswith(".localhost"):
        return True
    try:
        found = [ip_address(each[4][0]) for each in socket.getaddrinfo(host, None)]
    except OSError:  # behind some proxies, only the proxy can look a name up
        return False
    addresses = [getattr(address, "ipv4_mapped", None) or address for address in found]
    return any(address.is_loopback or address.is_unspecified for address in addresses)
