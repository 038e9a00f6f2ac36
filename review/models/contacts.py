from django.conf import settings
from django.db import models
from django.utils import timezone

from abstracts.models import Lease, Scoped
from foundation.records.base import AppendOnly


class Contact(Scoped, AppendOnly):
    """One call or message in chasing a lease's certificate. It is a team's note, so viewers never see it."""

    lease = models.ForeignKey(Lease, models.CASCADE, related_name="contacts")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    contacted_on = models.DateField(default=timezone.localdate)
    text = models.TextField()

    def __str__(self) -> str:
        return f"Contact by {self.author}"
