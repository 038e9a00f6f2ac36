from django.conf import settings
from django.db import models

from abstracts.models import Role, Scoped


class Invitation(Scoped):
    """A link that works once: to join the acquisition, or to set a member's new password."""

    token_sha256 = models.CharField(max_length=64, unique=True)  # the link itself is shown once and never stored
    email = models.EmailField()
    role = models.CharField(max_length=20, choices=Role, blank=True)  # blank in a link for a new password
    password_stamp = models.CharField(max_length=128, blank=True)  # such a link lapses when the password changes
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    expires_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)  # when it was used or cancelled

    def __str__(self) -> str:
        return f"Link for {self.email}"
