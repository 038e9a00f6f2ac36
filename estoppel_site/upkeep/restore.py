"""Loading an archive into an empty installation, on either database.

The tables are first built as the archive's release had them, then filled, then migrated like any other upgrade.
"""

import zipfile
import zlib
from itertools import islice
from pathlib import Path, PurePosixPath

import msgspec
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from estoppel_site.upkeep.archive import FORMAT, MANIFEST, BadArchive, Manifest
from foundation.records.files import sha256_of

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, msgspec.DecodeError)
_PROOF_OF_USE = ("accounts_user", "abstracts_acquisition")
_UPGRADE = "A later release made this archive. Upgrade Estoppel Desk to restore it."


def restore_backup(path: Path) -> Manifest:
    """Every member is checked before anything is written, and the rows go in all together or not at all."""
    try:
        archive = zipfile.ZipFile(path)
    except _DAMAGE as error:
        raise BadArchive(f"{path.name} is not a backup archive, or is cut short.") from error
    with archive:
        manifest = _verified_manifest(archive)
        _refuse_unless_empty()
        tables = _build_tables(manifest)
        _restore_files(archive, manifest)
        with transaction.atomic():
            for model in tables.values():
                model._base_manager.all().delete()  # what a server that was once started here may have left
            for label, model in tables.items():
                _restore_rows(archive, label, model, manifest.columns[label])
            _reset_sequences(list(tables.values()))
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    return manifest


def _verified_manifest(archive: zipfile.ZipFile) -> Manifest:
    name = MANIFEST
    try:
        fields = msgspec.json.decode(archive.read(MANIFEST), type=dict[str, object])
        if isinstance(number := fields.get("format"), int) and number > FORMAT:
            raise BadArchive(_UPGRADE)
        manifest = msgspec.convert(fields, Manifest)
        for name in {*manifest.members, *(f"records/{label}.jsonl" for label in manifest.columns)}:
            if ".." in PurePosixPath(name).parts or "\\" in name or ":" in name or "//" in name:
                raise BadArchive(f"The archive names a place outside the data directory: {name}")
            with archive.open(name) as member:
                if sha256_of(File(member)) != manifest.members[name]:
                    raise BadArchive(f"The archive is damaged: {name} does not match its hash.")
    except _DAMAGE as error:
        raise BadArchive(f"This is not a whole backup archive: {name} is missing or damaged.") from error
    return manifest


def _refuse_unless_empty() -> None:
    with connection.cursor() as cursor:
        for table in set(_PROOF_OF_USE) & set(connection.introspection.table_names()):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                raise BadArchive(
                    "This installation already holds data, and restoring never overwrites. "
                    "Point ESTOPPEL_DATA_DIR, and DATABASE_URL if it is set, at empty ones."
                )


def _build_tables(manifest: Manifest) -> dict[str, type[models.Model]]:
    executor = MigrationExecutor(connection)
    if any(migration not in executor.loader.graph.nodes for migration in manifest.migrations):
        raise BadArchive(_UPGRADE)
    executor.migrate(list(manifest.migrations))
    then = executor.loader.project_state(list(manifest.migrations)).apps
    by_label = {model._meta.label_lower: model for model in then.get_models(include_auto_created=True)}
    return {label: by_label[label] for label in manifest.columns}


def _restore_files(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    for member in manifest.members:
        part, _, name = member.partition("/")
        if part == "files":
            with archive.open(member) as stream:
                default_storage.save(name, File(stream))
        elif part == "data":
            path = settings.DATA_DIR / name
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
            path.write_bytes(archive.read(member))


def _restore_rows(archive: zipfile.ZipFile, label: str, model: type[models.Model], names: list[str]) -> None:
    by_name = {column.attname: column for column in model._meta.concrete_fields}
    for column in by_name.values():
        if isinstance(column, models.DateField):
            column.auto_now = column.auto_now_add = False  # or every row would be dated today
    with archive.open(f"records/{label}.jsonl") as lines:
        while batch := list(islice(lines, 200)):
            rows = (zip(names, msgspec.json.decode(line), strict=True) for line in batch)
            model._base_manager.bulk_create(
                model(**{name: None if value is None else by_name[name].to_python(value) for name, value in row})
                for row in rows
            )


def _reset_sequences(tables: list[type[models.Model]]) -> None:
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
