"""An import while it is previewed. It is no part of the buyer's file, and goes when it is imported or discarded."""

from dataclasses import dataclass, field

from django.conf import settings
from django.db import models

from abstracts.file_version import Policy
from abstracts.rent_roll.records import Choices
from foundation.records.scoped import Scoped
from foundation.records.stored import load


@dataclass(frozen=True)
class DraftChoices:
    files: tuple[Choices, ...]  # one for each file, in order; none until a scan among them has been read
    kept: dict[str, bool] = field(default_factory=dict)  # whether each earlier source stays, where a person has said
    policy: Policy | None = None  # None: as in the version in force


class ImportDraft(Scoped):
    data = models.TextField()
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Import {self.public_id}"

    @property
    def choices(self) -> DraftChoices:
        return load(self.data, DraftChoices)


class DraftFile(Scoped):
    draft = models.ForeignKey(ImportDraft, models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name
