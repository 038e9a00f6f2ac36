"""What the workers share about the hosted model."""

from django.db import models

from abstracts.models import Scoped


class HostedReply(Scoped):
    """A reply already paid for. It quotes its certificate, so it goes when the acquisition does."""

    fingerprint = models.CharField(max_length=64)  # of the endpoint, model, prompt and text
    data = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["acquisition", "fingerprint"], name="one_reply_a_question")]

    def __str__(self) -> str:
        return self.fingerprint


class HostedDay(models.Model):
    """The calls of one UTC day, by every worker and for every acquisition."""

    day = models.DateField(unique=True)
    calls = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.day}: {self.calls} calls"
