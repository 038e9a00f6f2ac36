"""The buyer's file, as the screens show it."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from abstracts.lease_file import FileValue, LeaseFile
from abstracts.models import Acquisition, Extract, FileVersion
from reading.catalogue import Catalogue, Item
from reading.names import search_words


@dataclass(frozen=True)
class ItemValue:
    item: Item
    found: FileValue | None
    uncompared: bool
    unread: bool  # a source has an entry for it, which gave no value


def item_values(file: LeaseFile, catalogue: Catalogue) -> list[ItemValue]:
    return [
        ItemValue(item, file.values.get(item.key), item.key in file.uncompared, item.key in file.unread)
        for item in catalogue.items
    ]


def extract_context(extract: Extract, catalogue: Catalogue) -> dict[str, object]:
    """What abstracts/parts/extract.html shows."""
    return {"lease_file": extract.lease_file, "item_values": item_values(extract.lease_file, catalogue)}


def versions_of(acquisition: Acquisition) -> QuerySet[FileVersion]:
    return FileVersion.objects.of(acquisition).defer("notes_data").select_related("created_by").order_by("-number")


def open_items_of(version: FileVersion, catalogue: Catalogue) -> list[str]:
    """The labels of the items that no source carries and no manager has made a choice about."""
    record = version.record
    keys = set(record.uncarried) - {*record.policy.stated, *record.policy.uncompared}
    return [item.label for item in catalogue.items if item.key in keys]


def open_items_in_force(acquisition: Acquisition) -> list[str]:
    version = versions_of(acquisition).first()
    return open_items_of(version, acquisition.catalogue) if version else []


def extracts_of(version: FileVersion, search: str = "") -> QuerySet[Extract]:
    extracts = Extract.objects.of(version.acquisition_id).filter(version=version).select_related("lease")
    for word in search_words(search)[:8]:
        named = Q(lease__tenant__icontains=word) | Q(lease__suite_label__icontains=word)
        extracts = extracts.filter(named | Q(lease__property__name__icontains=word))
    return extracts.order_by("lease__property", "lease__suite_order", "id")
