from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that has had its effect. Nothing that was typed or shown can be read from this record."""

    digest = models.CharField(max_length=64, unique=True)  # of the page's token, the address and every entry
    sender = models.CharField(max_length=64, db_index=True)  # a digest of the session's cookie
    page = models.CharField(max_length=64)  # a digest of the path of the page that held the form
    landing = models.TextField(blank=True)  # the path that it led to; none where the browser stayed on the page
    was_redirected = models.BooleanField()
    sealed_answer = models.TextField(blank=True)  # under a key that only the same submission gives
    answered_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Submission at {self.answered_at}"

    def later(self) -> models.QuerySet["Submission"]:
        return Submission.objects.filter(sender=self.sender, pk__gt=self.pk)
