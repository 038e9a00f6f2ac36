"""The tenant's side: uploading documents, following their status, and the certificates and findings read from them."""

from typing import Any

import django_filters as filters
from django.db.models import Q, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from certificates.models import Certificate, Document, DocumentStatus, Finding, Standing
from certificates.models.certificates import DISPOSITIONS
from certificates.selectors import current_findings
from certificates.services.uploads import upload
from review.api.base import MoneyField, Record, TextOrNull, WithinAcquisition, id_of, valid
from review.api.shapes import VERDICTS, InLeaseSerializer, RecheckedItemSerializer
from review.forms.fields import PastDayField
from review.selectors.added_rows import AddedRows


class DocumentSerializer(Record):
    parent: Any = id_of("parent", nullable=True)
    members: Any = serializers.SlugRelatedField(slug_field="public_id", many=True, read_only=True)
    certificates: Any = serializers.SlugRelatedField(slug_field="public_id", many=True, read_only=True)
    joined_into: Any = id_of("joined_into", nullable=True)
    reason = TextOrNull(help_text="Why it was refused, or failed.")

    class Meta:
        model = Document
        fields = ["id", "name", "sha256", "size", "status", "reason", "page_count", "used_ocr", "withdrawn"]
        fields += ["received_on", "parent", "members", "joined_into", "certificates", "created_at"]


class NewDocumentSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(allow_empty_file=True)
    received_on = serializers.DateField(
        required=False, validators=[PastDayField().clean], help_text="Today, unless given."
    )
    batch = serializers.UUIDField(
        required=False, help_text="Any UUID, the same for files that came together. Pages of one return are joined."
    )


class DocumentFilter(filters.FilterSet):  # type: ignore[misc]
    status = filters.ChoiceFilter(choices=DocumentStatus.choices)
    name = filters.CharFilter(lookup_expr="icontains")
    sha256 = filters.CharFilter()
    parent = filters.UUIDFilter("parent__public_id")


class Documents(mixins.ListModelMixin, mixins.RetrieveModelMixin, WithinAcquisition):
    """Uploaded files. One is finished when its status is read, unpacked, refused or failed."""

    queryset = Document.objects.none()
    serializer_class = DocumentSerializer
    filterset_class = DocumentFilter
    parser_classes = [MultiPartParser]

    def get_queryset(self) -> QuerySet[Document]:
        every = Document.objects.of(self.acquisition).select_related("parent", "joined_into").order_by("id")
        in_view = every if self.membership.is_team else every.filter(withdrawn=False)
        return in_view.prefetch_related("members", "certificates")

    @extend_schema(request=NewDocumentSerializer, responses={202: DocumentSerializer, 200: DocumentSerializer})
    def create(self, request: Request, **_route: Any) -> Response:
        """Upload a certificate, or a ZIP or mail of them. 200 gives the earlier document that has the same bytes."""
        asked = valid(NewDocumentSerializer, request.data)
        file, by = asked["file"], self.membership.user
        taken = upload(self.acquisition, file, by, asked.get("received_on"), batch=asked.get("batch"))
        return Response(DocumentSerializer(taken.document).data, 200 if taken.duplicate else 202)


class CertificateSerializer(Record):
    document = id_of("document")
    lease = id_of("lease", nullable=True)
    disposition = TextOrNull(help_text="CLEAR or EXCEPTIONS. With needs_reading, a CLEAR one has rows to read.")
    needs_reading = serializers.BooleanField(source="has_more_to_read", read_only=True)
    date_in_doubt = serializers.BooleanField(source="is_date_unsure", read_only=True)
    monthly_rent_at_issue = MoneyField()
    balances_at_issue = MoneyField()

    class Meta:
        model = Certificate
        fields = ["id", "document", "first_page", "last_page", "lease", "kind", "standing", "tenant", "suite", "signer"]
        fields += ["signed", "dated", "date_in_doubt", "received_on", "disposition", "needs_reading", "exception_count"]
        fields += ["monthly_rent_at_issue", "balances_at_issue"]


class CertificateFilter(filters.FilterSet):  # type: ignore[misc]
    property = filters.UUIDFilter("lease__property__public_id")
    lease = filters.UUIDFilter("lease__public_id")
    document = filters.UUIDFilter("document__public_id")
    standing = filters.ChoiceFilter(choices=[(each.value, each.label) for each in Standing])
    disposition = filters.ChoiceFilter(choices=list(DISPOSITIONS.items()))
    needs_reading = filters.BooleanFilter("has_more_to_read")


class Certificates(mixins.ListModelMixin, mixins.RetrieveModelMixin, WithinAcquisition):
    """What was read from the documents, earlier versions and drafts included."""

    queryset = Certificate.objects.none()
    serializer_class = CertificateSerializer
    filterset_class = CertificateFilter

    def get_queryset(self) -> QuerySet[Certificate]:
        every = Certificate.objects.of(self.acquisition).select_related("document", "lease").order_by("id")
        added_to = AddedRows(self.acquisition).certificates()
        every = every.annotate(has_more_to_read=Q(needs_reading=True) | Q(pk__in=added_to))
        return every if self.membership.is_team else every.filter(withdrawn=False)


class _InLease(InLeaseSerializer):
    class Meta:
        ref_name = "FindingInLease"

    def get_attribute(self, instance: Finding) -> object:
        return instance.recheck.record.in_lease.get(instance.key)


class FindingSerializer(Record):
    certificate = id_of("certificate")
    fingerprint = serializers.CharField(max_length=32)

    class Meta:
        model = Finding
        fields = ["id", "certificate", "fingerprint"]

    def get_fields(self) -> dict[str, Any]:
        rechecked = RecheckedItemSerializer().get_fields()
        for name, field in rechecked.items():
            field.source = "record" if field.source == "*" else f"record.{field.source or name}"
        return super().get_fields() | rechecked | {"in_lease": _InLease(allow_null=True, read_only=True)}


class FindingFilter(filters.FilterSet):  # type: ignore[misc]
    property = filters.UUIDFilter("certificate__lease__property__public_id")
    certificate = filters.UUIDFilter("certificate__public_id")
    key = filters.CharFilter()
    verdict = filters.ChoiceFilter(choices=[(verdict, verdict) for verdict in VERDICTS], method="as_found")
    is_exception = filters.BooleanFilter(method="as_found")
    needs_reading = filters.BooleanFilter(method="as_found")

    def as_found(self, findings: QuerySet[Finding], name: str, wanted: object) -> QuerySet[Finding]:
        every = findings.select_related(None).only("key", "recheck")
        return findings.filter(pk__in=[each.pk for each in every if getattr(each.record, name) == wanted])


class Findings(mixins.ListModelMixin, mixins.RetrieveModelMixin, WithinAcquisition):
    """The current finding for each item of each listed certificate, agreeing ones too. They cannot be written.

    With `certificate`, that certificate's findings, though it is a draft or an earlier version.
    """

    queryset = Finding.objects.none()
    serializer_class = FindingSerializer
    filterset_class = FindingFilter

    def get_queryset(self) -> QuerySet[Finding]:
        findings = current_findings(self.acquisition)
        if self.detail or self.request.query_params.get("certificate"):
            findings = Finding.objects.of(self.acquisition).filter(recheck__current_of__withdrawn=False)
        return findings.select_related("certificate").prefetch_related("recheck").order_by("certificate", "id")
