"""Carries each form out once. It stands outside the session and the CSRF check, since logging in changes both."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.messages import INFO
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import DatabaseError, connection, transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.utils import timezone

from foundation.submissions.models import Submission
from foundation.submissions.sent import Sent, digest_of, sender_of
from foundation.submissions.turns import turn_of

DOUBLE_CLICK = timedelta(seconds=10)
REMEMBERED = timedelta(days=7)
ALREADY_SENT = "That form had already been sent, so nothing was done again."


class OnceOnlyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if sent := Sent.by(request):
            with turn_of(sent.digest):
                return _answer_to_repeat(request, sent) or self._carry_out(request, sent)
        response = self.get_response(request)
        if request.method == "GET" and sender_of(request):
            if response.status_code == 404:
                return _where_its_form_led(request) or response
            if response.get("Content-Disposition", "").startswith("attachment"):
                _note_download(request)
        return response

    def _carry_out(self, request: HttpRequest, sent: Sent) -> HttpResponseBase:
        """A form that stored nothing is not remembered, so a refused one can be tried again."""
        verbs = set()

        def watch(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
            verbs.add(sql[:6])
            return execute(sql, *arguments)

        with connection.execute_wrapper(watch):
            response = self.get_response(request)
        if verbs & {"INSERT", "UPDATE", "DELETE"} and isinstance(response, HttpResponse) and response.status_code < 400:
            with suppress(DatabaseError):  # the effect is stored, so its answer must not be an outage's
                _remember(request, sent, response)
        return response


def _answer_to_repeat(request: HttpRequest, sent: Sent) -> HttpResponse | None:
    """None where it is to be carried out. Whoever has done something else in between means it again."""
    first = Submission.objects.filter(digest=sent.digest).first()
    if first is None:
        return None
    if first.sealed_answer and timezone.now() - first.answered_at < DOUBLE_CLICK:
        is_meant_again = first.sender and first.later().filter(page=first.page).exists()
        return None if is_meant_again else sent.unseal(first.sealed_answer)
    # A page that came straight from a form is sent again by any reload, whatever has been done in other tabs.
    if not first.landing or first.sender != sender_of(request) or (first.was_redirected and first.later().exists()):
        return None
    response, messages = HttpResponseRedirect(first.landing), CookieStorage(request)
    messages.add(INFO, ALREADY_SENT)
    messages.update(response)
    return response


@transaction.atomic
def _remember(request: HttpRequest, sent: Sent, response: HttpResponse) -> None:
    now = timezone.now()
    Submission.objects.filter(Q(digest=sent.digest) | Q(answered_at__lt=now - REMEMBERED)).delete()
    Submission.objects.filter(answered_at__lt=now - DOUBLE_CLICK).exclude(sealed_answer="").update(sealed_answer="")
    Submission.objects.create(
        digest=sent.digest,
        sender=sender_of(request),
        page=sent.page,
        landing=_landing(request, response),
        was_redirected="Location" in response,
        sealed_answer=sent.seal(response),
    )


def _landing(request: HttpRequest, response: HttpResponse) -> str:
    if not sender_of(request) or settings.SESSION_COOKIE_NAME in response.cookies:
        return ""  # a login may lead on to an invitation, whose path is a secret
    if "Location" in response:
        return urlsplit(response["Location"]).path
    is_page = response.get("Content-Type", "").startswith("text/html") and "HX-Request" not in request.headers
    return request.path if is_page else ""


def _where_its_form_led(request: HttpRequest) -> HttpResponse | None:
    """For Back to a page that its own form did away with. A later landing on it ends this, so there is no loop."""
    touching = Q(page=digest_of(request.path)) | Q(landing=request.path)
    last = Submission.objects.filter(touching, sender=sender_of(request)).order_by("pk").last()
    return HttpResponseRedirect(last.landing) if last and last.landing not in ("", request.path) else None


def _note_download(request: HttpRequest) -> None:
    """The browser stays on the page, whose button must give a fresh file the next time."""
    leading_here = Submission.objects.filter(sender=sender_of(request), landing=request.path)
    if leading_here.exists():
        leading_here.update(landing="")
