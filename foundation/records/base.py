"""The append-only rule, enforced on instances and on querysets."""

from collections.abc import Iterable
from typing import Any, ClassVar, NoReturn, Self, TypeVar

from django.db import models

M = TypeVar("M", bound=models.Model)


class NothingIsOverwritten(Exception):
    """Code tried to change or delete an append-only record."""


def _allow_only_pointers(model: type[models.Model], fields: Iterable[str]) -> None:
    if not issubclass(model, AppendOnly):
        return
    if fixed := {name.removesuffix("_id") for name in fields} - model.POINTERS:
        raise NothingIsOverwritten(f"{model.__name__} is append-only, so {', '.join(sorted(fixed))} cannot change")


class RecordQuerySet(models.QuerySet[M]):
    def update(self, **values: Any) -> int:
        _allow_only_pointers(self.model, values)
        return super().update(**values)

    def bulk_create(self, objs: Iterable[M], *args: Any, **options: Any) -> list[M]:
        _allow_only_pointers(self.model, options.get("update_fields") or ())
        return super().bulk_create(objs, *args, **options)

    def delete(self) -> tuple[int, dict[str, int]]:
        if issubclass(self.model, AppendOnly):
            raise NothingIsOverwritten(f"{self.model.__name__} is append-only")
        return super().delete()


class RecordManager(models.Manager[M]):
    def get_queryset(self) -> RecordQuerySet[M]:
        return RecordQuerySet(self.model, using=self._db)


class AppendOnly(models.Model):
    """Written once. It goes only when its whole acquisition is deleted."""

    # The fields that may change: progress, and summaries of history that is kept elsewhere.
    POINTERS: ClassVar[frozenset[str]] = frozenset()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if self._state.adding:
            options["force_insert"] = True
        else:
            _allow_only_pointers(type(self), options.get("update_fields") or [f.name for f in self._meta.fields])
        super().save(**options)

    def point(self, **pointers: Any) -> Self:
        """Set and save those of the given pointers that differ, and no other field."""
        changed = [name for name, value in pointers.items() if self._differs(name, value)]
        for name in changed:
            setattr(self, name, pointers[name])
        if changed:
            self.save(update_fields=changed)
        return self

    def _differs(self, name: str, value: Any) -> bool:
        # Comparing keys spares a query for the related row.
        return bool(self.serializable_value(name) != (value.pk if isinstance(value, models.Model) else value))

    def delete(self, *args: Any, **options: Any) -> NoReturn:
        raise NothingIsOverwritten(f"{type(self).__name__} is append-only")
