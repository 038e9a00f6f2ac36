"""Lease papers: uploading them, sorting them, and importing them as a version. No route takes a lease's value."""

from typing import Any

import django_filters as filters
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from abstracts.arranging import Place, Sorting
from abstracts.lease_selectors import lease_documents
from abstracts.models import Lease, LeaseDocument, LeaseDocumentStatus, Role
from abstracts.services import lease_uploads
from abstracts.services.lease_imports import import_leases, preview_leases
from abstracts.services.lease_papers import HeldPaper, papers_in_hand, unopened_files
from abstracts.services.prints import StillReading
from reading.leases.records import PaperKind
from review.api.base import Record, TextOrNull, WithinAcquisition, valid
from review.api.buyers_file import ImportSerializer
from review.api.errors import ErrorSerializer, NotReady

KINDS = [kind.value for kind in PaperKind]


class LeasePaperSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="chosen.number", help_text="From 0, within its document.")
    paper_kind = serializers.ChoiceField(KINDS, source="paper.filed.paper.kind")
    title = serializers.CharField(source="paper.as_read.paper.title", allow_blank=True)
    dated = serializers.DateField(source="paper.as_read.paper.dated", allow_null=True)
    tenant = serializers.CharField(allow_blank=True, help_text="As a person said, or else as the paper names it.")
    first_page = serializers.IntegerField(source="place.page")
    last_page = serializers.IntegerField(source="paper.as_read.paper.last_page")
    used = serializers.BooleanField(source="is_used", help_text="Whether the next import takes it.")


class LeaseDocumentSerializer(Record):
    reason = TextOrNull(help_text="Why it was refused, or failed.")
    papers = serializers.SerializerMethodField()

    class Meta:
        model = LeaseDocument
        fields = ["id", "name", "sha256", "size", "status", "reason", "page_count", "papers", "created_at"]

    @extend_schema_field(LeasePaperSerializer(many=True))
    def get_papers(self, document: LeaseDocument) -> Any:
        return LeasePaperSerializer(self.context["view"].papers_of(document), many=True).data


class NewLeaseDocumentSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(allow_empty_file=True)
    path = serializers.CharField(required=False, help_text="With its folders, which help to group the papers.")


class SortingSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(default=0, min_value=0, help_text="Which paper of the document.")
    paper_kind = serializers.ChoiceField(KINDS, required=False)
    lease = serializers.UUIDField(required=False, help_text="The lease of the file that it belongs to.")
    left_out = serializers.BooleanField(default=False)


class NewLeaseImportSerializer(serializers.Serializer[Any]):
    as_of = serializers.DateField(required=False, help_text="The day of the terms, where no rent roll has a date.")
    property = serializers.CharField(required=False, max_length=200, help_text="Its name, where no table gives it.")


class LeaseDocumentFilter(filters.FilterSet):  # type: ignore[misc]
    status = filters.ChoiceFilter(choices=LeaseDocumentStatus.choices)
    name = filters.CharFilter(lookup_expr="icontains")
    sha256 = filters.CharFilter()


class Papers(mixins.ListModelMixin, mixins.RetrieveModelMixin, WithinAcquisition):
    """The files of the lease folder. One is finished when its status is read, unpacked, refused or failed."""

    queryset = LeaseDocument.objects.none()
    serializer_class = LeaseDocumentSerializer
    filterset_class = LeaseDocumentFilter
    parser_classes = [MultiPartParser, JSONParser]
    lookup_url_kwarg = "lease_document_id"
    to_read = Role.ANALYST
    _held: list[HeldPaper] | None = None

    def get_queryset(self) -> QuerySet[LeaseDocument]:
        return lease_documents(self.acquisition)

    def paginate_queryset(self, queryset: Any) -> Any:
        page = super().paginate_queryset(queryset)
        self._held = papers_in_hand(self.acquisition, [each.pk for each in page or ()])
        return page

    def papers_of(self, document: LeaseDocument) -> list[HeldPaper]:
        held = papers_in_hand(self.acquisition, [document.pk]) if self._held is None else self._held
        return [each for each in held if each.document == document]

    @extend_schema(
        request=NewLeaseDocumentSerializer, responses={202: LeaseDocumentSerializer, 200: LeaseDocumentSerializer}
    )
    def create(self, request: Request, **_route: Any) -> Response:
        """Upload a lease paper, or a ZIP of them. 200 gives the earlier document that has the same bytes."""
        asked = valid(NewLeaseDocumentSerializer, request.data)
        file, by = asked["file"], self.membership.user
        document, is_new = lease_uploads.upload_lease(self.acquisition, asked.get("path", file.name), file, by)
        return Response(self.get_serializer(document).data, 202 if is_new else 200)

    @extend_schema(request=None, responses={202: LeaseDocumentSerializer})
    @action(["POST"], detail=True)
    def reread(self, request: Request, **_route: Any) -> Response:
        """Read it again with the present reader. What a person said of its papers is kept."""
        one = self.get_queryset().filter(pk=self.get_object().pk)
        lease_uploads.read_again(self.acquisition, one, self.membership.user)
        return Response(self.get_serializer(one.get()).data, 202)

    @extend_schema(request=SortingSerializer, responses=LeaseDocumentSerializer)
    @action(["POST"], detail=True)
    def sort(self, request: Request, **_route: Any) -> Response:
        """Say a paper's kind or lease, or leave it out. This takes the place of all that was said of it before."""
        document, asked = self.get_object(), valid(SortingSerializer, request.data)
        held = self.papers_of(document)
        if document in unopened_files(self.acquisition):
            said = Sorting(is_left_out=asked["left_out"])
            lease_uploads.sort_paper(document, Place.of_file(document.sha256), said, self.membership.user)
            return Response(self.get_serializer(document).data)
        if asked["number"] >= len(held):
            raise serializers.ValidationError({"number": [f"Papers found in this document: {len(held)}."]})
        home = None
        if "lease" in asked:
            leases = Lease.objects.of(self.acquisition).filter(in_file=True)
            home = preview_leases(self.acquisition).home_of(get_object_or_404(leases, public_id=asked["lease"]))
        sorting = Sorting(PaperKind(asked["paper_kind"]) if "paper_kind" in asked else None, home, asked["left_out"])
        lease_uploads.sort_paper(document, held[asked["number"]].place, sorting, self.membership.user)
        return Response(self.get_serializer(document).data)

    @extend_schema(request=NewLeaseImportSerializer, responses={201: ImportSerializer, 409: ErrorSerializer})
    @action(["POST"], detail=False, url_path="import", url_name="import")
    def import_all(self, request: Request, **_route: Any) -> Response:
        """Make all the lease papers a source of the file, as a new version. 409 while any is being read."""
        asked = valid(NewLeaseImportSerializer, request.data)
        try:
            version = import_leases(self.acquisition, self.membership.user, asked.get("as_of"), asked.get("property"))
        except StillReading as still:
            raise NotReady(f"{still} Nothing is imported yet: send the same request again shortly.") from still
        return Response(ImportSerializer(version, context=self.get_serializer_context()).data, 201)
