"""/healthz and /readyz. They answer ahead of the host and https checks, since a probe calls by bare address."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from foundation.jobs.broker import broker_answers
from foundation.jobs.selectors import unserved_queues


class HealthMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> JsonResponse | None:
        if request.path == "/healthz":
            return JsonResponse({"alive": True})
        if request.path == "/readyz":
            return _readiness()
        return None


def _readiness() -> JsonResponse:
    """Ready needs only the database: with no broker or worker an upload is still kept, and read later."""
    try:
        report = {"ready": True, "database": True, "workers": not unserved_queues()}
    except Error:
        report = {"ready": False, "database": False}
    if settings.REDIS_URL:
        report["broker"] = broker_answers()
    return JsonResponse(report, status=200 if report["ready"] else 503)
