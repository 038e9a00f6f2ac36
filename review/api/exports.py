from typing import Any, TypeVar
from uuid import UUID

import django_filters as filters
from django.db.models import QuerySet
from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from abstracts.models import Property, Role, Scoped
from review.api.base import Record, TextOrNull, WithinAcquisition, id_of, valid
from review.api.errors import ErrorSerializer, NotReady, Refused
from review.models import Export, ExportStatus
from review.models.exports import FORMATS
from review.reports.formats import Format
from review.reports.outgoing.choice import row_key
from review.selectors.exports import changes_since_export, exports_for
from review.services.exports import request_export
from review.views.exports import file_response

R = TypeVar("R", bound=Scoped)
_FILES = {(200, kind.media_type.partition(";")[0]): OpenApiTypes.BINARY for kind in Format}
_CHOOSING = "For a schedule or draft-comments, which hold everything unless leases or rows are given."


class ExportSerializer(Record):
    property = id_of("building", nullable=True)
    since = id_of("since", nullable=True)
    author = serializers.CharField(read_only=True)
    file_name = serializers.CharField(read_only=True)
    reason = TextOrNull(help_text="Why it failed.")
    sha256 = TextOrNull()
    key_fingerprint = TextOrNull(help_text="Of a pack's seal.")

    class Meta:
        model = Export
        fields = ["id", "format", "property", "with_notes", "since", "author", "status", "reason", "file_name"]
        fields += ["made_at", "sha256", "size", "row_count", "key_fingerprint", "created_at"]


class ChosenRowSerializer(serializers.Serializer[Any]):
    certificate = serializers.UUIDField()
    key = serializers.CharField()


class NewExportSerializer(serializers.Serializer[Any]):
    format = serializers.ChoiceField(list(FORMATS.items()))
    property = serializers.UUIDField(default=None, allow_null=True, help_text="The whole acquisition, unless given.")
    with_notes = serializers.BooleanField(default=True, help_text="False for outsiders. A viewer's always is.")
    since = serializers.UUIDField(default=None, allow_null=True, help_text="An earlier export, to show what changed.")
    leases = serializers.ListField(
        child=serializers.UUIDField(), required=False, help_text=f"Each with all its rows. {_CHOOSING}"
    )
    rows = ChosenRowSerializer(many=True, required=False, help_text=f"Single rows, as the list gives them. {_CHOOSING}")


class ChangeSerializer(serializers.Serializer[Any]):
    change = serializers.CharField(source="what", help_text="New, Changed, or No longer listed.")
    property_name = TextOrNull(source="place.building")
    suite = TextOrNull(source="place.suite")
    tenant = serializers.CharField(source="place.tenant")
    item_label = serializers.CharField(source="item")
    before = TextOrNull()
    now = TextOrNull()


class ExportFilter(filters.FilterSet):  # type: ignore[misc]
    format = filters.ChoiceFilter(choices=list(FORMATS.items()))
    status = filters.ChoiceFilter(choices=ExportStatus.choices)
    property = filters.UUIDFilter("building__public_id")


class Exports(mixins.ListModelMixin, mixins.RetrieveModelMixin, WithinAcquisition):
    """Stored exports, newest first. A team copy, whose `with_notes` is true, does not exist for a viewer."""

    queryset = Export.objects.none()
    serializer_class = ExportSerializer
    filterset_class = ExportFilter
    to_write = Role.VIEWER

    def get_queryset(self) -> QuerySet[Export]:
        return exports_for(self.membership)

    @extend_schema(request=NewExportSerializer, responses={201: ExportSerializer})
    def create(self, request: Request, **_route: Any) -> Response:
        """Make an export. A binder, a pack or a long list comes back queued: ask again until it is ready."""
        asked = valid(NewExportSerializer, request.data)
        building = _named(Property.objects.of(self.acquisition), asked["property"], "property")
        kind, since = Format(asked["format"]), _named(self.get_queryset(), asked["since"], "export")
        with_notes, chosen = asked["with_notes"], _chosen(asked)
        export = request_export(self.membership, kind, building, with_notes=with_notes, since=since, chosen=chosen)
        return Response(ExportSerializer(export).data, 201)

    @extend_schema(responses=_FILES | {(409, "application/json"): ErrorSerializer})
    @action(detail=True)
    def file(self, request: Request, **_route: Any) -> FileResponse:
        """The file, byte for byte as it was made."""
        return file_response(self._ready())

    @extend_schema(responses={200: ChangeSerializer(many=True), 409: ErrorSerializer}, filters=False)
    @action(detail=True)
    def changes(self, request: Request, **_route: Any) -> Response:
        """How the list and the returns now differ from this export."""
        rows: Any = changes_since_export(self._ready())[1].rows
        return self.get_paginated_response(ChangeSerializer(self.paginate_queryset(rows), many=True).data)

    def _ready(self) -> Export:
        export: Export = self.get_object()
        if export.status != ExportStatus.READY:
            raise NotReady(export.reason or "This export is still being made.")
        return export


def _chosen(asked: dict[str, Any]) -> list[str] | None:
    if "leases" not in asked and "rows" not in asked:
        return None
    rows = (row_key(str(row["certificate"]), row["key"]) for row in asked.get("rows", ()))
    return [*map(str, asked.get("leases", ())), *rows]


def _named(records: QuerySet[R], public_id: UUID | None, noun: str) -> R | None:
    record = records.filter(public_id=public_id).first() if public_id else None
    if public_id and record is None:
        raise Refused(f"This acquisition has no such {noun}.")
    return record
