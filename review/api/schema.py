"""What drf-spectacular cannot infer: the errors that any operation may give."""

from typing import Any

from drf_spectacular.openapi import AutoSchema

from review.api.errors import ErrorSerializer

_ERRORS = {
    "400": "A parameter or field is invalid. `fields` says which.",
    "401": "The token is missing, unknown or revoked.",
    "403": "Your role does not allow it.",
    "404": "There is no such record, or it is in an acquisition of which you are no member.",
    "429": "Too many requests. Retry-After says how long to wait.",
}
_ERRORS_OF_WRITING = {"415": "The body is not of a type listed here.", "422": "It was refused, for the cause given."}


class DeskSchema(AutoSchema):
    def get_tags(self) -> list[str]:
        return [self._resource()]

    def get_operation_id(self) -> str:
        return f"{self._resource()}_{getattr(self.view, 'action', '')}"

    def get_operation(self, *args: Any, **options: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **options)
        if operation:
            content = {"application/json": {"schema": self.resolve_serializer(ErrorSerializer, "response").ref}}
            errors = _ERRORS | ({} if self.method == "GET" else _ERRORS_OF_WRITING)
            described = {status: {"description": words, "content": content} for status, words in errors.items()}
            operation["responses"] = dict(sorted((described | operation["responses"]).items()))
        return operation

    def _resource(self) -> str:
        return str(getattr(self.view, "basename", "")).removeprefix("api-")
