"""What every response goes through: protective headers, text in its written order, and a plain answer in an outage."""

import logging
import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from foundation.direction import in_written_order
from foundation.jobs.running import cause_of, is_disk_full, is_outage
from foundation.records.logs import log_event

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class PrivacyMiddleware(MiddlewareMixin):
    """Keeps users' text from running, and confidential pages out of caches."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.setdefault("Cache-Control", "private, no-store")
        return response


class WrittenOrderMiddleware(MiddlewareMixin):
    """No stored text can reverse the figures beside it. The invisible stand-in keeps offsets into a page true."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if isinstance(response, HttpResponse) and response.get("Content-Type", "").startswith("text/html"):
            response.content = in_written_order(response.content.decode(response.charset), "\N{WORD JOINER}")
        return response


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not is_outage(error):
            return None
        log_event("request.outage", level=logging.ERROR, error=error)
        return outage_answer(request.path, error)


def server_error(request: HttpRequest) -> HttpResponse:
    """The login check meets an outage before any view does, where `process_exception` is not asked."""
    error = sys.exception()
    if isinstance(error, Exception) and is_outage(error):
        return outage_answer(request.path, error)
    return defaults.server_error(request)


def outage_answer(path: str, error: Exception) -> HttpResponse:
    """Says that the disk is full or the database away, and that the request has to be made again."""
    status, code = (507, "disk_full") if is_disk_full(error) else (503, "unavailable")
    message = f"{cause_of(error)} This request was not completed; make it again once that is mended."
    if path.startswith("/api/"):
        return JsonResponse({"error": {"code": code, "message": message, "fields": {}}}, status=status)
    return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
