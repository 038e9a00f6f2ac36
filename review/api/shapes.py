"""The pure records as JSON, under the names that `estoppel compare` gives them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from abstracts.lease_sides import Says
from certificates.rulebook.records import TERMS, Confidence, Finding, Verdict
from reading.readers.records import Basis
from review.api.base import MoneyField, TextOrNull
from review.reports.exception_table import amount_in_words

BASES = [basis.value for basis in Basis]
VERDICTS = [verdict.value for verdict in Verdict]


@extend_schema_field(str)
class AmountInWords(serializers.ReadOnlyField):
    def to_representation(self, value: Finding) -> str:
        return amount_in_words(value)


class CitationSerializer(serializers.Serializer[Any]):
    quote = serializers.CharField()
    page = serializers.IntegerField()
    start = serializers.IntegerField(help_text="In code points of the page's stored text.")
    end = serializers.IntegerField()
    sha256 = serializers.CharField(help_text="Of the page's stored text.")


class LeaseCitationSerializer(serializers.Serializer[Any]):
    document = serializers.CharField(help_text="The lease paper's SHA-256.")

    def get_fields(self) -> dict[str, Any]:
        pinned = CitationSerializer().get_fields()
        for name, field in pinned.items():
            field.source = f"pin.{name}"
        # As an attribute, this name is the serializer's own.
        return {"source": serializers.CharField(help_text="The lease paper's name.")} | super().get_fields() | pinned


class LeaseRightSerializer(serializers.Serializer[Any]):
    stands = serializers.BooleanField()
    reason = TextOrNull(help_text="Why it has lapsed, or until when it runs.")
    is_unsure = serializers.BooleanField()
    citation = LeaseCitationSerializer()
    ended_by = LeaseCitationSerializer(allow_null=True)


class InLeaseSerializer(serializers.Serializer[Any]):
    says = serializers.ChoiceField([each.value for each in Says])
    value = serializers.CharField(source="value.text", allow_null=True)
    currency = TextOrNull(source="term.currency", allow_null=True)
    is_unsure = serializers.BooleanField()
    working = TextOrNull(source="term.working", allow_null=True)
    reason = TextOrNull(help_text="Why it is empty or unsure, or how long a right runs.")
    citations = LeaseCitationSerializer(many=True)
    rights = LeaseRightSerializer(many=True, help_text="Of a disclosure's topic.")


class FileValueSerializer(serializers.Serializer[Any]):
    value = serializers.CharField(source="value.text")
    file_source = serializers.CharField(source="source")
    as_of = serializers.DateField(allow_null=True)
    currency = TextOrNull(help_text="An ISO code, where it is not the US dollar.")
    stated = serializers.BooleanField(help_text="A manager's one value for all suites.")


class RecheckedItemSerializer(serializers.Serializer[Any]):
    item = serializers.IntegerField(source="number")
    key = serializers.CharField()
    item_label = serializers.CharField(source="label")
    total = TextOrNull(help_text="monthly-rent, balances, or null for an item in neither.")
    file_value = serializers.CharField(source="file.value.text", allow_null=True)
    file_source = serializers.CharField(source="file.source", allow_null=True)
    file_as_of = serializers.DateField(source="file.as_of", allow_null=True)
    certified_value = serializers.CharField(source="certified.text", allow_null=True)
    remark_basis = serializers.ChoiceField(BASES, source="basis")
    verdict = serializers.ChoiceField(VERDICTS, allow_null=True)
    term = serializers.ChoiceField(list(TERMS.values()), allow_null=True)
    amount_at_issue = MoneyField(allow_null=True, help_text="By rule E-7. Null where there is no verdict.")
    amount_in_words = AmountInWords(source="*", help_text='As people see it: "unknown" is not $0.00.')
    citation = CitationSerializer(allow_null=True)
    is_exception = serializers.BooleanField()
    needs_reading = serializers.BooleanField()
    confidence = serializers.ChoiceField([band.value for band in Confidence])
    reason = serializers.CharField()
    working = TextOrNull()
    compared = serializers.BooleanField()
