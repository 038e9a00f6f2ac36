import click

from foundation.installation import IS_CHECKOUT


def require_checkout(what: str) -> None:
    """The wheel leaves out the benchmarks, training and the large test sets."""
    if not IS_CHECKOUT:
        raise click.UsageError(f"{what} needs a checkout of the source. Clone the repository and use ./run there.")
