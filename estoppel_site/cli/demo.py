import time
from typing import TYPE_CHECKING

import click
from rich.console import Console
from rich.progress import Progress

from estoppel_site.cli.startup import open_installation

if TYPE_CHECKING:
    from abstracts.models import Acquisition


@click.command()
def demo() -> None:
    """Load the demo acquisition and read it to the end. The first manager sees it, now or on creating the account."""
    open_installation()
    from abstracts.lease_selectors import lease_documents
    from certificates.models import Certificate, Document, DocumentStatus
    from foundation.accounts.models import User
    from review.services.demo import load_demo

    acquisition = load_demo(User.objects.filter(is_admin=True).order_by("id").first())
    _read_to_the_end(acquisition)
    certificates = Certificate.objects.of(acquisition)
    with_exceptions = certificates.filter(exception_count__gt=0).count()
    click.echo(f"{acquisition}: {certificates.count()} certificates read, {with_exceptions} with exceptions.")
    unread = Document.objects.of(acquisition).filter(status__in=[DocumentStatus.REFUSED, DocumentStatus.FAILED])
    for documents in (unread, lease_documents(acquisition, "unread")):
        for document in documents:
            click.echo(f"{document.name}: {document.reason}", err=True)
    if unread:
        raise SystemExit(1)


def _read_to_the_end(acquisition: "Acquisition") -> None:
    """Take jobs in this process, beside any worker that is running."""
    from certificates.models import Document
    from foundation.jobs.models import Queue
    from foundation.jobs.running import run_job
    from foundation.jobs.selectors import unfinished_jobs
    from foundation.jobs.sweeper import sweep
    from foundation.jobs.turns import next_job_id

    documents = Document.objects.of(acquisition)
    with Progress(console=Console(stderr=True), transient=True) as progress:
        bar = progress.add_task("Reading the returns", total=documents.count())
        while unfinished_jobs(acquisition.public_id).exists():
            if job_id := next_job_id(Queue.values):
                run_job(job_id)
            else:
                sweep()
                time.sleep(0.2)
            progress.update(bar, completed=documents.exclude(status__in=Document.UNFINISHED).count())
