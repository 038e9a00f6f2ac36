"""The changes that a manager can make to the catalogue. Each form makes its own through the service."""

import hashlib
from collections.abc import Collection
from dataclasses import replace
from itertools import count

import msgspec
from django import forms
from django.utils.text import slugify

from abstracts.catalogue_changes import LONGEST_KEY, LONGEST_TEXT, CatalogueError, ready_item
from abstracts.models import Acquisition
from abstracts.rent_roll.meanings import meaning_choices
from abstracts.services import catalogues
from foundation.accounts.models import User
from reading.catalogue import Alias, AliasKind, Item, Total, ready_items
from reading.topics import Topic
from reading.values import Kind

LARGEST_FILE = 2**20
KINDS = {Kind.MONEY.value: "Money", Kind.DATE.value: "Date", Kind.COUNT.value: "Count", Kind.YES_NO.value: "Yes or no"}
TOTALS = {
    "": "Neither total",
    Total.MONTHLY_RENT.value: "Monthly rent at issue",
    Total.BALANCES.value: "Balances at issue",
}


class ChangeForm(forms.Form):
    def offer(self, acquisition: Acquisition) -> None:
        """Fill in the choices that depend on the catalogue in force."""

    def save(self, acquisition: Acquisition, by: User) -> None:
        """Raises CatalogueError."""
        raise NotImplementedError


class ReadyItemForm(ChangeForm):
    key = forms.ChoiceField(label="Ready item")
    total = forms.ChoiceField(label="If it is money, it joins", choices=TOTALS, required=False)

    def offer(self, acquisition: Acquisition) -> None:
        unused = {key: item.label for key, item in ready_items().items() if key not in acquisition.catalogue.keys}
        self.fields["key"] = forms.ChoiceField(label="Ready item", choices=unused)
        self.has_choices = bool(unused)

    def save(self, acquisition: Acquisition, by: User) -> None:
        item, total = ready_item(self.cleaned_data["key"]), self.cleaned_data["total"]
        catalogues.add_item(acquisition, replace(item, total=Total(total) if total else None), by)


class OwnItemForm(ChangeForm):
    label = forms.CharField(max_length=LONGEST_TEXT, help_text="A column with this heading supplies its file value.")
    kind = forms.ChoiceField(choices=KINDS)
    total = forms.ChoiceField(label="If it is money, it joins", choices=TOTALS, required=False)
    words = forms.CharField(
        label="What forms call it", required=False, max_length=2000, help_text="Phrases, with commas between."
    )

    def save(self, acquisition: Acquisition, by: User) -> None:
        said = self.cleaned_data
        key, words = _key_for(said["label"], "item", acquisition.catalogue.keys), _phrases(said["words"])
        total = Total(said["total"]) if said["total"] else None
        catalogues.add_item(acquisition, Item(key, said["label"], Kind(said["kind"]), total, words), by)


class OwnTopicForm(ChangeForm):
    label = forms.CharField(label="Topic", max_length=LONGEST_TEXT)
    words = forms.CharField(
        label="What tenants call it",
        required=False,
        max_length=2000,
        help_text="Phrases, with commas between. Give plurals too.",
    )
    meaning = forms.CharField(
        label="The tenant says that",
        required=False,
        max_length=LONGEST_TEXT,
        help_text="Only a hosted model uses this.",
    )

    def save(self, acquisition: Acquisition, by: User) -> None:
        said = self.cleaned_data
        key = _key_for(said["label"], "topic", [topic.key for topic in acquisition.catalogue.topics])
        topic = Topic(key, said["label"], words=_phrases(said["words"]), meaning=said["meaning"])
        catalogues.add_topic(acquisition, topic, by)


def _key_for(label: str, noun: str, taken: Collection[str]) -> str:
    key = slugify(label.replace("_", " "))[:LONGEST_KEY].strip("-")
    numbered = (f"{noun}-{number}" for number in count(len(taken) + 1))
    return key if key[:1].isalpha() else next(each for each in numbered if each not in taken)


def _phrases(typed: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, typed.split(","))))


class NonAnswerForm(ChangeForm):
    entry = forms.CharField(label="Another entry that certifies nothing", max_length=LONGEST_TEXT)

    def save(self, acquisition: Acquisition, by: User) -> None:
        catalogues.add_non_answer(acquisition, self.cleaned_data["entry"], by)


class NameAliasForm(ChangeForm):
    kind = forms.ChoiceField(
        label="Alias of a", choices={AliasKind.TENANT.value: "Tenant", AliasKind.SUITE.value: "Suite"}
    )
    spelling = forms.CharField(label="Where it is spelled", max_length=LONGEST_TEXT)
    means = forms.CharField(label="It means, in the file", max_length=LONGEST_TEXT)
    property_name = forms.CharField(label="A suite only at this property", required=False, max_length=LONGEST_TEXT)

    def save(self, acquisition: Acquisition, by: User) -> None:
        said = self.cleaned_data
        alias = Alias(AliasKind(said["kind"]), said["spelling"], said["means"], said["property_name"])
        catalogues.declare_alias(acquisition, alias, by)


class ColumnAliasForm(ChangeForm):
    spelling = forms.CharField(label="A column headed", max_length=LONGEST_TEXT)
    means = forms.ChoiceField(label="Holds")

    def offer(self, acquisition: Acquisition) -> None:
        self.fields["means"] = forms.ChoiceField(label="Holds", choices=meaning_choices(acquisition.catalogue))

    def save(self, acquisition: Acquisition, by: User) -> None:
        said = self.cleaned_data
        catalogues.declare_alias(acquisition, Alias(AliasKind.COLUMN, said["spelling"], said["means"]), by)


class CatalogueFileForm(ChangeForm):
    file = forms.FileField(label="A catalogue file (TOML)")

    def save(self, acquisition: Acquisition, by: User) -> None:
        file = self.cleaned_data["file"]
        if file.size > LARGEST_FILE:
            raise CatalogueError("A catalogue file is at most 1 MB.")
        catalogues.add_from_file(acquisition, file.name, file.read(), by)


class RemovalForm(ChangeForm):
    """Posted by the button beside an item, a topic, a non-answer or an alias."""

    item = forms.CharField(required=False)
    topic = forms.CharField(required=False)
    entry = forms.CharField(required=False, strip=False)
    alias = forms.CharField(required=False)

    def save(self, acquisition: Acquisition, by: User) -> None:
        said = self.cleaned_data
        if said["item"]:
            catalogues.remove_item(acquisition, said["item"], by)
        if said["topic"]:
            catalogues.remove_topic(acquisition, said["topic"], by)
        if said["entry"]:
            catalogues.remove_non_answer(acquisition, said["entry"], by)
        for alias in acquisition.catalogue.aliases:
            if alias_token(alias) == said["alias"]:
                catalogues.remove_alias(acquisition, alias, by)


def alias_token(alias: Alias) -> str:
    """Names an alias by its content, so that a page drawn before another change cannot remove the wrong one."""
    return hashlib.sha256(msgspec.json.encode(alias)).hexdigest()[:16]


CHANGE_FORMS: dict[str, type[ChangeForm]] = {
    "ready": ReadyItemForm,
    "own": OwnItemForm,
    "topic": OwnTopicForm,
    "entry": NonAnswerForm,
    "name": NameAliasForm,
    "column": ColumnAliasForm,
    "upload": CatalogueFileForm,
    "remove": RemovalForm,
}
