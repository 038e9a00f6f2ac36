"""An acquisition's certificates as cases to replay. It reads the database and writes nothing."""

from uuid import UUID

from abstracts.models import Acquisition
from certificates.models import Certificate
from evals.blast.cases import Case, Outcome, outcome_of
from evals.refusal import Unusable

_ON_THIS_MACHINE = ("columns", "local")


def acquisition_named(named: str) -> Acquisition:
    try:
        found = list(Acquisition.objects.filter(public_id=UUID(named)))
    except ValueError:
        found = list(Acquisition.objects.filter(name__iexact=named))
    if len(found) == 1:
        return found[0]
    choices = [f"\n  {each.public_id}  {each.name}" for each in found or Acquisition.objects.order_by("id")]
    cause = f'{len(found)} acquisitions are named "{named}"' if found else f'No acquisition is named "{named}"'
    raise Unusable(f"{cause}. Give one of these ids:{''.join(choices)}" if choices else f"{cause}: there are none yet.")


def stored_cases(acquisition: Acquisition) -> tuple[list[Case], list[Outcome]]:
    """Each certificate in view, and its current check."""
    checked = Certificate.objects.of(acquisition).filter(withdrawn=False, current_check__isnull=False).order_by("id")
    cases, outcomes = [], []
    for certificate in checked.select_related("document", "current_check__reading", "current_check__extract"):
        check = certificate.current_check
        assert check
        cases.append(_case(certificate))
        outcomes.append(outcome_of(cases[-1].name, check.record, check.reading.statements, check.reading.record))
    return cases, outcomes


def _case(certificate: Certificate) -> Case:
    check, document = certificate.current_check, certificate.document
    assert check
    reading = check.reading
    guide = reading.draft or reading.form
    is_local = reading.reader in _ON_THIS_MACHINE
    on_same_page = document.certificates.filter(last_page__gte=certificate.first_page, place__lt=certificate.place)
    return Case(
        name=f"{document.name} #{certificate.place + 1}" if certificate.place else document.name,
        pages=tuple(certificate.load_pages()),
        file=check.lease_file,
        reader=reading.reader,
        form=tuple(guide.load_pages()) if guide else None,
        place=on_same_page.count(),
        reading=None if is_local else reading.record,
        shared=tuple(check.shared),
    )
