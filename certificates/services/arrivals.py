"""What follows from the company that a file came in."""

from django.db.models import QuerySet

from certificates.models import Arrival, Document
from foundation.jobs.queue import enqueue, enqueue_each


def recheck_certificates(document: Document) -> None:
    """What a paper came with can decide its lease."""
    in_view = document.certificates.filter(withdrawn=False).values_list("pk", flat=True)
    enqueue_each("certificates.recheck", in_view, document.acquisition.public_id)


def request_joining(document: Document) -> None:
    """Have the files of each upload, ZIP or mail that it came in looked at together."""
    for container, batch in set(document.arrivals.values_list("container", "batch")):
        company = f"{document.acquisition_id} {container or batch}"
        if (container or batch) and arrivals_in(company).exclude(document=document).exists():
            enqueue("certificates.join", company, document.acquisition.public_id)


def arrivals_in(company: str) -> QuerySet[Arrival]:
    acquisition_id, key = company.split()
    arrivals = Arrival.objects.of(int(acquisition_id))
    return arrivals.filter(container=int(key)) if key.isdigit() else arrivals.filter(batch=key)
