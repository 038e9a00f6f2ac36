"""What every command that needs the database does first."""

import os
import signal
import sys
from importlib.util import find_spec

import click
import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import Error

from estoppel_site.cli.writable import refuse_if_read_only

_TEAM_EXTRA = {
    "DATABASE_URL": ("psycopg", "team"),
    "REDIS_URL": ("celery", "team"),
    "ESTOPPEL_S3_BUCKET": ("storages", "s3"),
}


def start_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "estoppel_site.settings"
    try:
        _ = settings.DATA_DIR  # reads settings.env into the environment
        _check_extras()
        django.setup()
    except OSError as error:
        raise click.ClickException(f"The data directory cannot be used: {error}. Set ESTOPPEL_DATA_DIR.") from error
    except (ImproperlyConfigured, ValueError, LookupError) as error:
        raise click.ClickException(f"A setting is wrong: {error}") from error


def open_installation(*, stores_files: bool = True) -> None:
    """Set Django up and bring the database to this release."""
    start_django()
    refuse_if_read_only(stores_files=stores_files)
    from estoppel_site.upkeep.migrating import NewerDatabase, migrate

    try:
        migrate(lambda line: click.echo(line, err=True))
    except NewerDatabase as error:
        raise click.ClickException(str(error)) from error
    except Error as error:
        raise click.ClickException(f"The database cannot be opened: {error}") from error


def exit_on_terminate() -> None:
    """Let a service manager's SIGTERM unwind as Ctrl-C does."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))


def _check_extras() -> None:
    for name, (module, extra) in _TEAM_EXTRA.items():
        value = os.environ.get(name, "")
        if value and not value.startswith("sqlite") and not find_spec(module):
            raise click.ClickException(f'{name} is set, which needs the "{extra}" extra: pip install ".[{extra}]"')
