"""What tells one submission from another, and the sealing of its answer, which may hold a link, token or session."""

import zlib
from base64 import urlsafe_b64encode
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac

from foundation.records.files import sha256_of

# Back draws a page afresh, so desk.js sends the token that it had before, under the first of these names.
_TOKEN_FIELDS = ("first_drawn", "csrfmiddlewaretoken")


class _Answer(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes


@dataclass(frozen=True)
class Sent:
    digest: str
    page: str
    key: Fernet

    @classmethod
    def by(cls, request: HttpRequest) -> "Sent | None":
        """None unless it came from a page. Django masks the CSRF token anew for each drawing, so that names it."""
        if request.method != "POST" or settings.CSRF_COOKIE_NAME not in request.COOKIES:
            return None
        header = request.headers.get("X-CSRFToken", "")
        tokens = [*map(request.POST.get, _TOKEN_FIELDS), header if len(header) == CSRF_TOKEN_LENGTH else ""]
        if not (token := next(filter(None, tokens), None)):
            return None
        entries = [entry for entry in request.POST.lists() if entry[0] not in _TOKEN_FIELDS]
        files = [(name, each.name, _content_of(each)) for name, every in request.FILES.lists() for each in every]
        whole = ascii([token, request.get_full_path(), entries, files])
        key = salted_hmac("estoppel.submission-key", whole, algorithm="sha256").digest()
        page = urlsplit(request.headers.get("Referer", "")).path or request.path
        return cls(digest_of(whole), digest_of(page), Fernet(urlsafe_b64encode(key)))

    def seal(self, response: HttpResponse) -> str:
        cookies = [each.OutputString() for each in response.cookies.values()]
        answer = _Answer(response.status_code, dict(response.items()), cookies, response.content)
        return self.key.encrypt(zlib.compress(msgspec.msgpack.encode(answer))).decode()

    def unseal(self, sealed: str) -> HttpResponse:
        answer = msgspec.msgpack.decode(zlib.decompress(self.key.decrypt(sealed)), type=_Answer)
        location = answer.headers.get("Location")
        kind = partial(HttpResponseRedirect, location) if location else HttpResponse
        response = kind(content=answer.content, status=answer.status, headers=answer.headers)
        for cookie in answer.cookies:
            response.cookies.load(cookie)
        return response


def _content_of(file: UploadedFile) -> str:
    digest = sha256_of(file)
    file.seek(0)  # for the view
    return digest


def sender_of(request: HttpRequest) -> str:
    """Empty for somebody who has no session."""
    cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    return digest_of(cookie) if cookie else ""


def digest_of(text: str) -> str:
    return salted_hmac("estoppel.submission", text, algorithm="sha256").hexdigest()
