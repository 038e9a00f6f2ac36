"""The jobs of the deal file. The registry names them."""

from foundation.jobs.attempt import Attempt
from review.models import Export
from review.services.exports import make_file, record_outcome


def export(attempt: Attempt) -> None:
    wanted = Export.unscoped.select_related("acquisition__catalogue_version").get(pk=attempt.subject)
    fields = make_file(wanted)
    with attempt.finishing():
        record_outcome(wanted.pk, fields)
