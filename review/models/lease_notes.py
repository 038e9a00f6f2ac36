from django.conf import settings
from django.db import models

from abstracts.models import Lease, Scoped
from foundation.records.base import AppendOnly


class LeaseNote(Scoped, AppendOnly):
    """A team's note on a value read from a lease. It holds no value, so nothing can compare or export it as one.

    It is keyed to the lease and term, so it outlives a new version of the file. Viewers never see it.
    """

    lease = models.ForeignKey(Lease, models.CASCADE, related_name="notes")
    term_key = models.CharField(max_length=100)  # or a right's topic
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = models.TextField()

    def __str__(self) -> str:
        return f"Note by {self.author}"
