import os
from pathlib import Path

import click
from django.db import Error
from django.utils import timezone

from estoppel_site.cli.startup import open_installation, start_django
from estoppel_site.cli.writable import refuse_if_read_only


@click.command()
@click.argument("archive", type=click.Path(), default=".")
def backup(archive: str) -> None:
    """Write the database, the originals and the keys to ARCHIVE, or to a dated file in that folder.

    The server may keep running. The archive is not encrypted: keep it as you would the documents.
    """
    open_installation(stores_files=False)
    from estoppel_site.upkeep.backup import write_backup

    path = Path(archive)
    if path.is_dir():
        path /= f"estoppel-backup-{timezone.localtime():%Y%m%d-%H%M%S}.zip"
    elif archive.endswith(("/", os.sep)):
        # Not made here: a missing folder is often a disk that is not mounted.
        raise click.ClickException(f"There is no folder {archive}")
    if path.exists():
        raise click.ClickException(f"{path} exists. A backup never overwrites a file.")
    try:
        manifest = write_backup(path)
    except OSError as error:
        raise click.ClickException(f"{path} was not written: {error.strerror or error}") from error
    except Error as error:
        raise click.ClickException(f"{path} was not written, since the database failed: {error}") from error
    click.echo(path)
    if manifest.missing:
        names = "\n".join(manifest.missing)
        raise click.ClickException(f"The archive is written, but these stored files were missing:\n{names}")


@click.command()
@click.argument("archive", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(archive: Path) -> None:
    """Load ARCHIVE into an empty installation. With DATABASE_URL set, this moves one from SQLite to PostgreSQL."""
    start_django()
    refuse_if_read_only(stores_files=True)
    from estoppel_site.upkeep.archive import BadArchive
    from estoppel_site.upkeep.restore import restore_backup

    try:
        manifest = restore_backup(archive)
    except BadArchive as error:
        raise click.ClickException(str(error)) from error
    except (OSError, Error) as error:
        raise click.ClickException(f"The archive was not restored: {error}") from error
    click.echo(f"Restored the backup of {timezone.localtime(manifest.created_at):%Y-%m-%d %H:%M}.")
    for name in manifest.missing:
        click.echo(f"Already missing when the backup was made: {name}", err=True)
