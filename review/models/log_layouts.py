from django.db import models

from abstracts.models import Scoped
from foundation.records.base import AppendOnly


class LogLayout(Scoped, AppendOnly):
    """What a person said of the seller's log in an import, for the next one that has the same headings."""

    answers = models.JSONField()  # as in `Choices`

    def __str__(self) -> str:
        return f"Layout of a log, {self.created_at:%Y-%m-%d}"
