"""The --catalogue and --item options, for every command that reads items."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from reading.catalogue import Catalogue, default_catalogue, ready_items


def catalogue_option(command: Callable[..., None]) -> Callable[..., None]:
    """Give the command a `catalogue` argument, made from the two options."""

    @click.option(
        "--catalogue",
        "catalogue_file",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="A TOML file of more items, topics, non-answers and aliases.",
    )
    @click.option(
        "--item", "item_keys", multiple=True, type=click.Choice(list(ready_items())), help="A ready item to add."
    )
    @wraps(command)
    def with_catalogue(catalogue_file: Path | None, item_keys: tuple[str, ...], **arguments: Any) -> None:
        command(catalogue=_catalogue(catalogue_file, item_keys), **arguments)

    return with_catalogue


def _catalogue(file: Path | None, item_keys: tuple[str, ...]) -> Catalogue:
    if not file and not item_keys:
        return default_catalogue()
    # Imported here, because it brings in the spreadsheet readers and most runs need none.
    from abstracts.catalogue_changes import CatalogueError, extended, load_catalogue, ready_item

    try:
        catalogue = load_catalogue(file.read_bytes()) if file else default_catalogue()
        return extended(catalogue, items=map(ready_item, item_keys))
    except (CatalogueError, OSError) as error:
        raise click.BadParameter(str(error), param_hint="--catalogue") from error
