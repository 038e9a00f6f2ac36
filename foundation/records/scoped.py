"""Records that belong to one acquisition. A query that does not say which one raises."""

import uuid
from collections.abc import Iterable
from typing import Any, ClassVar, NoReturn, Self, TypeVar

from django.db import models
from django.utils import timezone

from foundation.records.base import RecordManager, RecordQuerySet

M = TypeVar("M", bound=models.Model)


class UnscopedQuery(Exception):
    """A query could have returned another acquisition's records."""


class ScopedManager(models.Manager[M]):
    def get_queryset(self) -> NoReturn:
        name = self.model.__name__
        raise UnscopedQuery(f"Use {name}.objects.of(acquisition), or {name}.unscoped outside a request")

    def of(self, acquisition: models.Model | int) -> models.QuerySet[M]:
        return self._rows().filter(acquisition=acquisition)

    def create(self, **values: Any) -> M:
        return self._rows().create(**values)

    def bulk_create(self, objs: Iterable[M], *args: Any, **options: Any) -> list[M]:
        return self._rows().bulk_create(objs, *args, **options)

    def none(self) -> models.QuerySet[M]:
        return self._rows().none()

    def _rows(self) -> RecordQuerySet[M]:
        return RecordQuerySet(self.model, using=self._db)


class Scoped(models.Model):
    public_id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    acquisition = models.ForeignKey("abstracts.Acquisition", models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    # The first manager is Django's default, which related managers and backups go through.
    unscoped: ClassVar[RecordManager[Self]] = RecordManager()
    objects: ClassVar[ScopedManager[Self]] = ScopedManager()

    class Meta:
        abstract = True
