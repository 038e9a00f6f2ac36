"""Writing the archive. Rows come from one snapshot and files never change, so the server may keep running."""

import hashlib
import os
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from django.apps import apps
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import connection, models, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from estoppel_site.upkeep.archive import FORMAT, MANIFEST, Manifest
from estoppel_site.upkeep.migrating import our_apps
from foundation.installation import release
from foundation.jobs.models import Worker

# Of the data directory: what the archive holds in another way, what can be fetched again, and this machine's settings.
_LEFT_OUT = ("files", "backups", "models", "settings.env", "*.sqlite3*", "*.lock", "*.zip", ".partial-*")


def stored_models() -> list[type[models.Model]]:
    every = apps.get_models(include_auto_created=True)
    return [model for model in every if model._meta.app_label in our_apps() and model is not Worker]


def write_backup(path: Path) -> Manifest:
    """The archive appears whole or not at all, readable by its owner alone."""
    leaves = [leaf for leaf in MigrationLoader(None).graph.leaf_nodes() if leaf[0] in our_apps()]
    manifest = Manifest(FORMAT, release(), timezone.now(), leaves)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".partial-")
    try:
        with os.fdopen(descriptor, "wb") as stream:
            with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
                _fill(archive, manifest)
            stream.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return manifest


def _fill(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    with _snapshot():
        for model in stored_models():
            _add_rows(archive, manifest, model)
        names = sorted(set(file_names()))
    for name in names:
        try:
            stream = default_storage.open(name)
        except FileNotFoundError:
            manifest.missing.append(name)
            continue
        with stream:
            _add(archive, manifest, f"files/{name}", stream.chunks())
    for path in _data_files():
        with path.open("rb") as source:
            _add(archive, manifest, f"data/{path.relative_to(settings.DATA_DIR).as_posix()}", File(source).chunks())
    archive.writestr(MANIFEST, msgspec.json.encode(manifest))


def file_names() -> Iterator[str]:
    for model in stored_models():
        for column in model._meta.concrete_fields:
            if isinstance(column, models.FileField):
                yield from filter(None, model._base_manager.values_list(column.name, flat=True))


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
        return
    # Not atomic(): that is an immediate transaction here, and would hold every writer up until the end.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _add_rows(archive: zipfile.ZipFile, manifest: Manifest, model: type[models.Model]) -> None:
    label = model._meta.label_lower
    manifest.columns[label] = [column.attname for column in model._meta.concrete_fields]
    rows = model._base_manager.order_by("pk").values_list(*manifest.columns[label]).iterator(chunk_size=200)
    _add(archive, manifest, f"records/{label}.jsonl", (msgspec.json.encode(row) + b"\n" for row in rows))


def _add(archive: zipfile.ZipFile, manifest: Manifest, name: str, chunks: Iterable[bytes]) -> None:
    digest = hashlib.sha256()
    with archive.open(name, "w", force_zip64=True) as member:
        for chunk in chunks:
            digest.update(chunk)
            member.write(chunk)
    manifest.members[name] = digest.hexdigest()


def _data_files() -> Iterator[Path]:
    for top in sorted(settings.DATA_DIR.iterdir()):
        if not any(top.match(pattern) for pattern in _LEFT_OUT):
            yield from (path for path in (top, *sorted(top.rglob("*"))) if path.is_file())
