"""Waitress, with two things that it lacks: trusting a network of proxies, and an answer when its temp disk is full."""

import logging
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import waitress
from django.conf import settings
from django.http import HttpResponse
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.proxy_headers import proxy_headers_middleware

from estoppel_site.middleware import outage_answer
from foundation.jobs.running import is_disk_full
from foundation.records.logs import log_event

MOST_REQUEST_BYTES = 2 * 1024**3


def create_server(application: WSGIApplication, listener: socket.socket, threads: int) -> Any:
    server = waitress.create_server(
        _behind_proxies(application),
        sockets=[listener],
        threads=threads,
        ident="",
        connection_limit=500,
        asyncore_use_poll=True,
        max_request_body_size=MOST_REQUEST_BYTES,
        clear_untrusted_proxy_headers=False,  # _behind_proxies does
        outbuf_overflow=sys.maxsize,  # a reply never waits on the temp disk; the high watermark bounds it in memory
    )
    server.channel_class = _Channel
    return server


def _behind_proxies(application: WSGIApplication) -> WSGIApplication:
    """Forwarding headers are believed only from the named proxies; from anyone else they are dropped."""
    believing: WSGIApplication = proxy_headers_middleware(
        application, trusted_proxy="*", trusted_proxy_headers={"x-forwarded-for", "x-forwarded-proto"}
    )
    dropping: WSGIApplication = proxy_headers_middleware(application)

    def by_peer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        peer = ip_address(environ["REMOTE_ADDR"])
        is_trusted = any(peer in network for network in settings.TRUSTED_PROXY)
        return (believing if is_trusted else dropping)(environ, start_response)

    return by_peer


class _Refusal:
    """One of the application's answers, in the shape of waitress's own errors."""

    def __init__(self, answer: HttpResponse) -> None:
        self.answer = answer

    def to_response(self, _ident: str | None = None) -> tuple[str, list[tuple[str, str]], bytes]:
        return f"{self.answer.status_code} {self.answer.reason_phrase}", list(self.answer.items()), self.answer.content


class _Body(OverflowableBuffer):  # type: ignore[misc]
    """With no room, it drops the rest as it comes: a client that is cut off while it sends never reads the answer."""

    def __init__(self, overflow: int, path: str) -> None:
        super().__init__(overflow)
        self.path = path
        self.refusal: _Refusal | None = None

    def append(self, data: bytes) -> None:
        if self.refusal:
            return
        try:
            super().append(data)
        except OSError as error:
            if not is_disk_full(error):
                raise
            log_event("request.outage", level=logging.ERROR, error=error)
            self.refusal = _Refusal(outage_answer(self.path, error))
            with suppress(OSError):  # closing tries once more to write what is left
                self.close()


class _Parser(HTTPRequestParser):  # type: ignore[misc]
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _Body(self.adj.inbuf_overflow, self.path)

    def received(self, data: bytes) -> int:
        consumed: int = super().received(data)
        if self.completed and not self.error and self.body_rcv is not None:
            self.error: object = self.body_rcv.buf.refusal
        return consumed


class _Channel(HTTPChannel):  # type: ignore[misc]
    parser_class = _Parser
