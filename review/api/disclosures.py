"""A disclosure and the stated sums as JSON, under the names that `estoppel compare` gives a note's parts."""

from typing import Any

from rest_framework import serializers

from certificates.rows import Row
from review.api.base import MoneyField
from review.api.shapes import CitationSerializer
from review.listing.disclosures import TopicLine


class DisclosureSerializer(serializers.Serializer[Any]):
    topic = serializers.CharField(source="topic.key")
    topic_label = serializers.CharField(source="topic.label")
    amount = MoneyField(source="amount.cents", allow_null=True, help_text="The sum that the tenant states.")
    file_value = serializers.CharField(source="filed.text", allow_null=True, help_text="For an area or commencement.")
    quote = serializers.CharField(help_text="The whole sentence. Empty for a denial that the return leaves out.")
    parts = CitationSerializer(source="pins", many=True, help_text="Each page's share of the quote.")

    def get_attribute(self, instance: Row) -> Row | None:
        return instance if instance.topic else None


class StatedSumSerializer(serializers.Serializer[TopicLine]):
    topic = serializers.CharField(source="topic.key")
    topic_label = serializers.CharField(source="topic.label")
    tenants = serializers.SerializerMethodField(help_text="How many disclose it, with a sum or without.")
    amount = MoneyField(source="cents", allow_null=True, help_text="Null where no sum counts under this topic.")
    stands_apart = serializers.BooleanField(source="topic.stands_apart", help_text="Held as security, not claimed.")

    def get_tenants(self, line: TopicLine) -> int:
        return len(line.tenants)
