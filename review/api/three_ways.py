"""The file's differences from the lease papers, and the team's notes on what those say."""

from typing import Any

import django_filters as filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from abstracts.access import membership_of
from abstracts.models import Lease, Role
from certificates.rows import Sides
from review.api.base import MoneyField, Record, TextOrNull, WithinAcquisition, id_of, valid
from review.api.errors import Refused
from review.api.exception_list import SearchSerializer, property_key
from review.api.shapes import InLeaseSerializer
from review.models import LeaseNote
from review.selectors.ledger import Ledger
from review.selectors.three_ways import differences_found
from review.services.lease_notes import add_lease_note


class LeaseDifferenceSerializer(serializers.Serializer[Sides]):
    lease = serializers.UUIDField(source="place.lease_id")
    property_name = TextOrNull(source="place.building")
    suite = TextOrNull(source="place.suite")
    tenant = serializers.CharField(source="place.tenant")
    key = serializers.CharField(help_text="An item's key, area, or commencement-date.")
    item_label = serializers.CharField(source="label")
    in_lease = InLeaseSerializer(source="lease")
    file_value = serializers.CharField(source="file.value.text")
    file_source = serializers.CharField(source="file.source")
    file_as_of = serializers.DateField(source="file.as_of", allow_null=True)
    file_minus_lease = MoneyField(source="amount", allow_null=True, help_text="In neither total. Null unless money.")
    certificate = serializers.UUIDField(source="certificate.id", allow_null=True, help_text="The one that counts.")
    certified_value = serializers.CharField(source="certified.text", allow_null=True)
    notes = serializers.SerializerMethodField(help_text="The team's. Always empty for a viewer.")

    @extend_schema_field(serializers.ListField(child=serializers.CharField()))
    def get_notes(self, sides: Sides) -> list[str]:
        return [note.text for note in sides.notes]


class LeaseDifferences(WithinAcquisition):
    serializer_class = LeaseDifferenceSerializer
    filter_backends = []

    @extend_schema(parameters=[SearchSerializer])
    def list(self, request: Request, **_route: Any) -> Response:
        """Where the rent roll or abstract has another value than the lease papers, with or without a certificate."""
        asked = valid(SearchSerializer, request.query_params)
        ledger = Ledger(self.acquisition, with_notes=self.membership.is_team)
        found: Any = differences_found(ledger, property_key(ledger, asked.get("property")), asked.get("q", ""))
        return self.get_paginated_response(self.get_serializer(self.paginate_queryset(found), many=True).data)


class LeaseNoteSerializer(Record):
    lease = id_of("lease")
    key = serializers.CharField(source="term_key")
    author = serializers.CharField(read_only=True)

    class Meta:
        model = LeaseNote
        fields = ["id", "lease", "key", "author", "text", "created_at"]


class NewLeaseNoteSerializer(serializers.Serializer[Any]):
    lease = serializers.UUIDField()
    key = serializers.CharField(max_length=100, help_text="A term's key, or a right's topic.")
    text = serializers.CharField()


class LeaseNoteFilter(filters.FilterSet):  # type: ignore[misc]
    lease = filters.UUIDFilter("lease__public_id")
    key = filters.CharFilter("term_key")


class LeaseNotes(mixins.ListModelMixin, WithinAcquisition):
    """The team's notes on values read from leases, oldest first. None changes a value, and no viewer has them."""

    queryset = LeaseNote.objects.none()
    serializer_class = LeaseNoteSerializer
    filterset_class = LeaseNoteFilter

    def initial(self, request: Request, *args: Any, **route: Any) -> None:
        super().initial(request, *args, **route)
        membership_of(request.user, route["acquisition_id"], Role.ANALYST)

    def get_queryset(self) -> QuerySet[LeaseNote]:
        return LeaseNote.objects.of(self.acquisition).select_related("lease", "author").order_by("id")

    @extend_schema(request=NewLeaseNoteSerializer, responses={201: LeaseNoteSerializer})
    def create(self, request: Request, **_route: Any) -> Response:
        """Add a note."""
        asked = valid(NewLeaseNoteSerializer, request.data)
        if (lease := Lease.objects.of(self.acquisition).filter(public_id=asked["lease"]).first()) is None:
            raise Refused("This acquisition has no such lease.")
        note = add_lease_note(lease, asked["key"], self.membership.user, asked["text"])
        return Response(self.get_serializer(note).data, 201)
