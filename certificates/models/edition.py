from django.db import models


class ReaderStatus(models.Model):
    """The one row in which workers tell each other, and the screens, how the local reader stands."""

    ONLY = 1

    # Of the reading worker that started last. The others leave stored readings alone, so two releases never take turns.
    edition = models.CharField(max_length=16, blank=True)
    seen_at = models.DateTimeField(null=True)  # when a worker of that edition last looked for work
    is_renewing = models.BooleanField(default=False)  # some certificate is yet to be brought to that edition
    model_fault = models.TextField(blank=True)  # why a worker could not have the model, until one has it again

    def __str__(self) -> str:
        return self.model_fault or self.edition
