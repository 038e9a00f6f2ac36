from typing import Any

from django.db.models import F, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from abstracts.access import acquisitions_of, may_create_acquisitions, membership_of
from abstracts.models import Acquisition, Role
from abstracts.services.acquisitions import create_acquisition
from review.api.base import Record, Resource, valid
from review.forms.fields import DayField
from review.services.deal import change_particulars
from review.views.asking import user_of


class AcquisitionSerializer(Record):
    role = serializers.ChoiceField(Role.choices, read_only=True, help_text="Yours.")
    closing_date = serializers.DateField(required=False, allow_null=True, validators=DayField.default_validators)
    review_days = serializers.IntegerField(min_value=0, max_value=90, required=False)

    class Meta:
        model = Acquisition
        fields = ["id", "name", "buyer", "lender", "closing_date", "review_days", "role", "created_at"]
        read_only_fields = ["created_at"]


class Acquisitions(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource):
    """The acquisitions of which you are a member."""

    queryset = Acquisition.objects.none()
    serializer_class = AcquisitionSerializer
    filterset_fields = ["name"]

    def get_queryset(self) -> QuerySet[Acquisition]:
        return acquisitions_of(user_of(self.request)).annotate(role=F("memberships__role"))

    @extend_schema(responses={201: AcquisitionSerializer})
    def create(self, request: Request) -> Response:
        """Start an acquisition, with you as its manager. Someone who is only a viewer cannot."""
        user = user_of(request)
        if not may_create_acquisitions(user):
            raise exceptions.PermissionDenied("A viewer cannot start an acquisition.")
        acquisition = create_acquisition(by=user, **valid(AcquisitionSerializer, request.data))
        return Response(AcquisitionSerializer(self.get_queryset().get(pk=acquisition.pk)).data, 201)

    def partial_update(self, request: Request, **route: Any) -> Response:
        """Change its particulars. This needs the manager role."""
        membership = membership_of(request.user, route["id"], Role.MANAGER)
        entered = valid(AcquisitionSerializer, request.data, partial=True)
        change_particulars(membership.acquisition, membership.user, **entered)
        return Response(AcquisitionSerializer(self.get_queryset().get(pk=membership.acquisition_id)).data)
