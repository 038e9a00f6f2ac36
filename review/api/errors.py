"""One shape for every error: {"error": {"code", "message", "fields"}}."""

import logging
from collections.abc import Iterator
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core import exceptions as django_errors
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from abstracts.rent_roll import RollRefused
from foundation.jobs.running import is_outage
from foundation.records.logs import log_event
from foundation.records.stored import storable
from review.services.entered import AnnotationRefused
from review.services.exports import ExportRefused


class ErrorDetailSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="Stable, for programs.")
    message = serializers.CharField(help_text="The cause, for people.")

    def get_fields(self) -> dict[str, Any]:
        # A serializer has an attribute of this name already.
        messages = serializers.ListField(child=serializers.CharField())
        return super().get_fields() | {"fields": serializers.DictField(child=messages, required=False)}


class ErrorSerializer(serializers.Serializer[Any]):
    error = ErrorDetailSerializer()


class Refused(exceptions.APIException):
    """The request is well formed, and a service turned it down."""

    status_code = 422
    default_code = "refused"


class NotReady(exceptions.APIException):
    status_code = 409
    default_code = "not_ready"


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if is_outage(error):
        return None  # the outage middleware answers, in the same shape
    known = _as_api_error(error)
    response = exception_handler(known, context)
    assert response, "every APIException has one"
    fields = known.detail if isinstance(known.detail, dict) else {}
    named = {storable(str(name)): list(_messages(detail)) for name, detail in fields.items()}
    message = " ".join([f"{name}: {' '.join(said)}" for name, said in named.items()] or _messages(known.detail))
    response.data = {"error": {"code": known.default_code, "message": message, "fields": named}}
    return response


@csrf_exempt
@login_not_required
def no_such_route(request: HttpRequest, **_path: str) -> JsonResponse:
    message = "There is no such route. Routes begin with /api/v1/ and end with a slash, and ids are UUIDs."
    return JsonResponse({"error": {"code": "not_found", "message": message, "fields": {}}}, status=404)


def _as_api_error(error: Exception) -> exceptions.APIException:
    match error:
        case exceptions.APIException():
            return error
        case Http404():
            return exceptions.NotFound()
        case django_errors.PermissionDenied():
            return exceptions.PermissionDenied(str(error) or None)
        case AnnotationRefused() | ExportRefused() | RollRefused():
            return Refused(str(error))
        case django_errors.SuspiciousOperation() | django_errors.BadRequest() | RecursionError():
            return exceptions.ParseError("The request is too large, too deeply nested or malformed.")
    log_event("api.fault", level=logging.ERROR, error=error)
    return exceptions.APIException(f"Estoppel Desk failed on this request ({type(error).__name__}). Please report it.")


def _messages(detail: Any) -> Iterator[str]:
    if isinstance(detail, dict | list):
        for each in detail.values() if isinstance(detail, dict) else detail:
            yield from _messages(each)
    else:
        yield storable(str(detail))
