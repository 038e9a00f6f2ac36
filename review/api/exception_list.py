"""The exception list and its totals, from the ledger that the screens and exports use."""

from typing import Any
from uuid import UUID

from django.http import Http404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from certificates.rows import Row
from reading.catalogue import Total
from review.api.base import MoneyField, TextOrNull, WithinAcquisition, valid
from review.api.disclosures import DisclosureSerializer, StatedSumSerializer
from review.api.shapes import CitationSerializer, InLeaseSerializer, RecheckedItemSerializer
from review.listing.disclosures import SUMS_ARE_THE_TENANTS, Disclosures
from review.listing.totals import totals_of
from review.listing.tracker import counts_of
from review.reports.wording import CLOSING_STATEMENT
from review.selectors.filters import ROW_KINDS, VERDICTS, narrow_rows
from review.selectors.ledger import Ledger
from review.selectors.strikes import with_strikes


class ScopeSerializer(serializers.Serializer[Any]):
    property = serializers.UUIDField(required=False)


class SearchSerializer(ScopeSerializer):
    q = serializers.CharField(required=False, help_text="Words of the tenant's name or the suite.")


class NarrowingSerializer(SearchSerializer):
    kind = serializers.ChoiceField(list(ROW_KINDS), required=False)
    verdict = serializers.ChoiceField(list(VERDICTS), required=False)
    total = serializers.ChoiceField([total.value for total in Total], required=False)
    item = serializers.CharField(required=False, help_text="An item's key.")
    topic = serializers.CharField(required=False, help_text="A disclosure topic's key.")


class ExceptionRowSerializer(serializers.Serializer[Row]):
    certificate = serializers.UUIDField(source="certificate.id", read_only=True)
    key = serializers.CharField(help_text="With the certificate, what an annotation is attached to.")
    fingerprint = serializers.CharField()
    property_name = TextOrNull(source="certificate.place.building")
    suite = TextOrNull(source="certificate.place.suite")
    tenant = serializers.CharField(source="certificate.place.tenant")
    listed_as = serializers.ChoiceField(["exception", "to read"], source="kind")
    item_label = serializers.CharField(source="label")
    in_totals = serializers.BooleanField(source="certificate.in_totals")
    standing = serializers.CharField(source="certificate.standing", help_text="Of the paper that the row is on.")
    dated = serializers.DateField(source="certificate.dated", allow_null=True, help_text="That paper's date.")
    not_repeated = serializers.BooleanField(help_text="A claim that the return which counts does not repeat.")
    moved_out = serializers.BooleanField(source="certificate.place.has_moved_out")
    reason = serializers.CharField()
    citation = CitationSerializer(allow_null=True)
    struck_out = serializers.SerializerMethodField(
        help_text="Those words of the quote that are struck out on the page."
    )
    finding = RecheckedItemSerializer(allow_null=True, help_text="Null for a disclosure or a notice.")
    disclosure = DisclosureSerializer(allow_null=True, help_text="Null for an item, or a notice with no topic.")
    analysts_finding = RecheckedItemSerializer(source="own", allow_null=True)
    read_by = serializers.ListField(child=serializers.CharField())
    added_by = TextOrNull(help_text="The analyst who listed these words, where the machine had not.")
    comment = TextOrNull(help_text="Written for outsiders.")
    notes = serializers.SerializerMethodField(help_text="The team's. Always empty for a viewer.")
    in_lease = InLeaseSerializer(source="lease", allow_null=True, help_text="Null where no lease papers speak of it.")

    @extend_schema_field(serializers.ListField(child=serializers.CharField()))
    def get_struck_out(self, row: Row) -> list[str]:
        return row.struck_words

    @extend_schema_field(serializers.ListField(child=serializers.CharField()))
    def get_notes(self, row: Row) -> list[str]:
        return [
            f"On {note.made_on}: {note.text}" if note.made_on else note.text
            for note in (*row.team.notes, *row.team.on_certificate)
        ]


class SplitSerializer(serializers.Serializer[Any]):
    up = MoneyField()
    down = MoneyField()
    net = MoneyField()
    rows = serializers.IntegerField()


class AtIssueSerializer(serializers.Serializer[Any]):
    net = MoneyField()
    asserted = SplitSerializer()
    clerical = SplitSerializer()
    uncertified = MoneyField(help_text="The file's amounts on NOT-CERTIFIED rows.")
    uncertified_rows = serializers.IntegerField()
    no_verdict_rows = serializers.IntegerField()


class TotalsSerializer(serializers.Serializer[Any]):
    monthly_rent_at_issue = AtIssueSerializer(source=Total.MONTHLY_RENT.value)
    balances_at_issue = AtIssueSerializer(source=Total.BALANCES.value)


class LeaseCountsSerializer(serializers.Serializer[Any]):
    leases = serializers.IntegerField()
    returned = serializers.IntegerField()
    outstanding = serializers.IntegerField()
    clear = serializers.IntegerField()
    clear_to_read = serializers.IntegerField()
    with_exceptions = serializers.IntegerField()
    waiting_for_reading = serializers.IntegerField()


class SummarySerializer(serializers.Serializer[Any]):
    counts = LeaseCountsSerializer()
    totals = TotalsSerializer()
    totals_with_analysts = TotalsSerializer()
    stated_sums = StatedSumSerializer(many=True, help_text=SUMS_ARE_THE_TENANTS)
    closing_statement = serializers.CharField()
    lease_differences = serializers.IntegerField(help_text="Between the file and the lease papers. In neither total.")


class ExceptionList(WithinAcquisition):
    serializer_class = ExceptionRowSerializer
    filter_backends = []

    @extend_schema(parameters=[NarrowingSerializer])
    def list(self, request: Request, **_route: Any) -> Response:
        """The rows of the exception list, "to read" rows included, in the order of the screen and the exports."""
        asked = valid(NarrowingSerializer, request.query_params)
        ledger = Ledger(self.acquisition, with_notes=self.membership.is_team)
        rows: Any = narrow_rows(ledger.rows(property_key(ledger, asked.get("property"))), asked)
        page = with_strikes(ledger, self.paginate_queryset(rows) or [])
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(parameters=[ScopeSerializer], responses=SummarySerializer)
    @action(detail=False)
    def summary(self, request: Request, **_route: Any) -> Response:
        """Counts of leases, the two totals, and the sums that tenants state. Add none of them to another."""
        ledger = Ledger(self.acquisition)
        within = property_key(ledger, valid(ScopeSerializer, request.query_params).get("property"))
        rows = ledger.rows(within)
        summary = {
            "counts": counts_of(ledger.tracker(within)),
            "totals": totals_of(rows),
            "totals_with_analysts": totals_of(rows, with_analysts=True),
            "stated_sums": Disclosures(rows).topics,
            "closing_statement": CLOSING_STATEMENT,
            "lease_differences": len(ledger.differences(within)),
        }
        return Response(SummarySerializer(summary).data)


def property_key(ledger: Ledger, public_id: UUID | None) -> int | None:
    keys = {building.public_id: key for key, building in ledger.properties.items()}
    if public_id and public_id not in keys:
        raise Http404
    return keys[public_id] if public_id else None
