from contextlib import suppress

import click
from django.conf import settings

from estoppel_site.cli.startup import exit_on_terminate, open_installation

QUEUES = ("quick", "reading", "ocr")


@click.command()
@click.option(
    "--queue",
    "queues",
    type=click.Choice(QUEUES),
    multiple=True,
    help="Serve only this queue; repeat it for several.  [default: one process for ocr and one for the rest]",
)
@click.option("--processes", type=click.IntRange(1), default=1, show_default=True, help="How many of each.")
def worker(queues: tuple[str, ...], processes: int) -> None:
    """Read and recheck uploaded certificates: as Celery workers where REDIS_URL is set, else from the job table."""
    open_installation()
    from foundation.jobs.supervisor import DEFAULT_LANES, Supervisor

    chosen = [queue for queue in QUEUES if queue in queues]
    lanes = ([chosen] if chosen else [list(lane) for lane in DEFAULT_LANES]) * processes
    exit_on_terminate()
    source = "Celery" if settings.REDIS_URL else "the job table"
    click.echo(f"Taking jobs from {source}: {'; '.join(', '.join(lane) for lane in lanes)}", err=True)
    with suppress(KeyboardInterrupt):
        Supervisor(lanes).run()
