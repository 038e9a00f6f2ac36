"""The pages of a rent roll that came as a PDF or a picture. They are read once, since OCR is slow."""

from django.db import models

from foundation.records.scoped import Scoped
from foundation.records.stored import load
from reading.intake.pages import Page


class PrintedRoll(Scoped):
    sha256 = models.CharField(max_length=64)
    content = models.BinaryField(default=b"")  # only while it waits for a worker
    data = models.TextField(blank=True)  # the pages so far
    is_read = models.BooleanField(default=False)
    refusal = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["acquisition", "sha256"], name="one_reading_a_printed_roll")]

    def __str__(self) -> str:
        return self.sha256

    @property
    def pages(self) -> list[Page]:
        return load(self.data, list[Page]) if self.data else []
