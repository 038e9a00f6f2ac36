"""Refusing a read-only data directory at the start, before a server takes uploads that it cannot keep."""

import os
from pathlib import Path

import click
from django.conf import settings
from django.db import connection


def refuse_if_read_only(*, stores_files: bool) -> None:
    """Only what this command writes is asked about: with PostgreSQL and S3 the directory may well be read-only."""
    places: list[Path] = []
    if connection.vendor == "sqlite":  # it writes beside its file even to read it
        database = Path(connection.settings_dict["NAME"])
        places += [settings.DATA_DIR, database.parent, *(Path(f"{database}{end}") for end in ("", "-wal", "-shm"))]
    if stores_files and not settings.S3_BUCKET:
        files = Path(settings.MEDIA_ROOT)
        places += [files, files / "acquisitions"] if files.exists() else [settings.DATA_DIR]
    for place in places:
        if place.exists() and not os.access(place, os.W_OK):
            raise click.ClickException(
                f"{place} cannot be written: it is read-only, or another user's. "
                "Make it writable, or set ESTOPPEL_DATA_DIR."
            )
