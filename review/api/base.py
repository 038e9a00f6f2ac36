"""What the API's views and serializers have in common."""

from functools import cached_property
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import pagination, serializers, viewsets
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from abstracts.access import membership_of
from abstracts.models import Acquisition, Membership, Role
from reading.values.typed import cents_text


class Pages(pagination.PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 500


class AlwaysJson(DefaultContentNegotiation):
    """A client that asks for a PDF by its type should get the file, or an error that it can read, and not a 406."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class Resource(viewsets.GenericViewSet[Any]):
    content_negotiation_class: Any = AlwaysJson
    pagination_class = Pages
    lookup_field = "public_id"
    lookup_url_kwarg = "id"
    lookup_value_converter = "uuid"


class WithinAcquisition(Resource):
    """To an outsider the acquisition does not exist, whatever else is wrong with the request."""

    to_read = Role.VIEWER
    to_write = Role.ANALYST

    def initial(self, request: Request, *args: Any, **route: Any) -> None:
        super().initial(request, *args, **route)
        needed = self.to_read if request.method in SAFE_METHODS else self.to_write
        self.membership: Membership = membership_of(request.user, route["acquisition_id"], needed)

    @cached_property
    def acquisition(self) -> Acquisition:
        return self.membership.acquisition


class Record(serializers.ModelSerializer[Any]):
    id = serializers.UUIDField(source="public_id", read_only=True)


def id_of(source: str, *, nullable: bool = False) -> serializers.UUIDField:
    return serializers.UUIDField(source=f"{source}.public_id", read_only=True, allow_null=nullable)


@extend_schema_field({"type": "string", "pattern": r"^-?\d+\.\d\d$", "example": "-1200.00"})
class MoneyField(serializers.ReadOnlyField):
    """As text, since a JSON number is a float to most clients."""

    def to_representation(self, value: int) -> str:
        return cents_text(value)


@extend_schema_field({"type": "string", "nullable": True})
class TextOrNull(serializers.ReadOnlyField):
    def to_representation(self, value: object) -> str | None:
        return str(value) or None


def valid(kind: type[serializers.Serializer[Any]], data: Any, **options: Any) -> dict[str, Any]:
    serializer = kind(data=data, **options)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
