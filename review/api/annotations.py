"""Annotations can be added and read. None can be changed or deleted, and none changes a finding."""

from typing import Any

import django_filters as filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from certificates.models import Certificate
from reading.readers.records import Basis
from review.api.base import MoneyField, Record, TextOrNull, WithinAcquisition, id_of, valid
from review.api.errors import Refused
from review.api.shapes import BASES, CitationSerializer
from review.forms.fields import DayField
from review.models import Annotation, AnnotationKind, WaitingOn
from review.selectors.margins import SHOWS_IT_WAS_READ
from review.services import annotations


class AnnotationSerializer(Record):
    certificate = id_of("certificate")
    key = TextOrNull(source="item_key", help_text="Null for the certificate as a whole.")
    author = serializers.CharField(read_only=True)
    text = serializers.SerializerMethodField(help_text="The note or comment, or a reading's reason. Null for a viewer.")
    certified_value = TextOrNull()
    remark_basis = TextOrNull(source="basis")
    waiting_on = TextOrNull()
    topic = TextOrNull(help_text="Of an added row.")
    amount = MoneyField(allow_null=True, help_text="The sum that an added row's words state.")
    parts = CitationSerializer(source="quote", many=True, help_text="Each page's share of an added row's words.")

    class Meta:
        model = Annotation
        fields = ["id", "certificate", "key", "kind", "author", "text", "certified_value", "remark_basis"]
        fields += ["waiting_on", "follow_up_on", "topic", "amount", "parts", "created_at"]

    def get_text(self, annotation: Annotation) -> str | None:
        return (annotation.text or None) if self.context["view"].membership.is_team else None


class NewAnnotationSerializer(serializers.Serializer[Any]):
    certificate = serializers.UUIDField()
    kind = serializers.ChoiceField(AnnotationKind.choices)
    key = serializers.CharField(default="", allow_blank=True, max_length=100, help_text="A note may do without.")
    text = serializers.CharField(default="", allow_blank=True, help_text="The note or comment, or a reading's reason.")
    certified_value = serializers.CharField(default="", allow_blank=True, max_length=300, help_text="Of a reading.")
    remark_basis = serializers.ChoiceField(BASES, default=Basis.RECORDS.value, help_text="Of a reading.")
    waiting_on = serializers.ChoiceField(WaitingOn.choices, required=False)
    follow_up_on = serializers.DateField(required=False, validators=DayField.default_validators)
    quote = serializers.CharField(default="", allow_blank=True, help_text="An added row's words, as on the page.")
    page = serializers.IntegerField(required=False, help_text="With `start`, which place, where several have them.")
    start = serializers.IntegerField(required=False, help_text="In code points of the page's stored text.")
    topic = serializers.CharField(default="", allow_blank=True, help_text="An added row's: a disclosure topic's key.")
    amount = serializers.CharField(default="", allow_blank=True, max_length=300, help_text="The sum that they state.")
    fingerprint = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=32,
        help_text="Of the finding as you saw it. Refused if it has changed.",
    )


class AnnotationFilter(filters.FilterSet):  # type: ignore[misc]
    certificate = filters.UUIDFilter("certificate__public_id")
    key = filters.CharFilter("item_key")
    kind = filters.ChoiceFilter(choices=AnnotationKind.choices)


class Annotations(mixins.ListModelMixin, mixins.RetrieveModelMixin, WithinAcquisition):
    """Oldest first. A viewer sees who read or added a row and an analyst's values, and no word that was typed."""

    queryset = Annotation.objects.none()
    serializer_class = AnnotationSerializer
    filterset_class = AnnotationFilter

    def get_queryset(self) -> QuerySet[Annotation]:
        every = Annotation.objects.of(self.acquisition).select_related("certificate", "author").order_by("id")
        return (
            every if self.membership.is_team else every.filter(kind__in=SHOWS_IT_WAS_READ, certificate__withdrawn=False)
        )

    @extend_schema(request=NewAnnotationSerializer, responses={201: AnnotationSerializer})
    def create(self, request: Request, **_route: Any) -> Response:
        """Add a note, "I have read this", your reading of an item, a follow-up, a comment for outsiders, or a row."""
        asked = valid(NewAnnotationSerializer, request.data)
        certificate = Certificate.objects.of(self.acquisition).filter(public_id=asked["certificate"]).first()
        if certificate is None:
            raise Refused("This acquisition has no such certificate.")
        renamed = {"certified": asked["certified_value"], "basis": asked["remark_basis"], "seen": asked["fingerprint"]}
        annotation = annotations.add(certificate, self.membership.user, asked | renamed)
        return Response(self.get_serializer(annotation).data, 201)
