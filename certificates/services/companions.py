"""Which stored papers came together, as `certificates.companions` tells it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from certificates.companions import CAME_WITH, company_of, folder_of, follows, lease_among
from certificates.matching.history import Found
from certificates.matching.leases import MOST_SUGGESTIONS
from certificates.models import Arrival, Certificate
from certificates.standing import Fingerprint
from reading.statements.records import CertificateKind


class _Paper(NamedTuple):
    pk: int
    path: str
    lease_id: int | None
    fingerprint: Fingerprint
    follows: bool


class Companions:
    """The papers that a cover letter or rider came with, in every mail or ZIP that held it. Any other has none."""

    def __init__(self, certificate: Certificate) -> None:
        self._papers: list[_Paper] = []
        self._is_one_sending = False
        is_following = follows(CertificateKind(certificate.kind), certificate.is_kind_unsure, certificate.tenant)
        for path, upload in _uploads(certificate) if is_following else ():
            company = company_of(path, [(each.path, each.follows) for each in upload])
            self._papers += [upload[at] for at in company.positions]
            self._is_one_sending |= company.is_one_sending

    def matched(self, own: Found) -> Found:
        """`own` is the match that its own words give."""
        theirs = [each.lease_id for each in self._papers]
        lease_id = lease_among(own.lease_id, theirs, is_one_sending=self._is_one_sending)
        if lease_id != own.lease_id:
            return Found(lease_id, CAME_WITH)
        likely = dict.fromkeys(filter(None, (*own.suggestions, *theirs)))
        return own if lease_id else replace(own, suggestions=tuple(likely)[:MOST_SUGGESTIONS])

    def on(self, lease_id: int | None) -> list[list[object]]:
        """As `Certificate.came_with` holds them."""
        fingerprints = {each.fingerprint for each in self._papers if lease_id and each.lease_id == lease_id}
        return [list(each) for each in sorted(fingerprints)]


def followers_of(certificate: Certificate, former_lease_id: int | None) -> QuerySet[Certificate]:
    """Those whose lease or company may hang on this one's lease, its kind, or its being in view."""
    near = []
    for path, upload in _uploads(certificate):
        others = [each for each in upload if each.pk != certificate.pk]
        described = [(each.path, each.follows) for each in others]
        for follower in (each for each in others if each.follows and path.startswith(folder_of(each.path))):
            leases = {others[at].lease_id for at in company_of(follower.path, described).positions}
            # One more return among those of many leases changes nothing, and a ZIP may hold hundreds.
            if len(leases) < 2 or follower.path == path or follower.lease_id in (certificate.lease_id, former_lease_id):
                near.append(follower.pk)
    return Certificate.unscoped.filter(pk__in=near).exclude(current_check=None).order_by("id")


def _uploads(certificate: Certificate) -> Iterator[tuple[str, list[_Paper]]]:
    """Each way in which it came: its path there, and the papers in view. Joined pages came as their parts did."""
    in_view = Certificate.objects.of(certificate.acquisition_id).filter(withdrawn=False)
    live = Arrival.objects.of(certificate.acquisition_id).filter(container__withdrawn=False)
    arrivals = live.annotate(whole=Coalesce("document__joined_into", "document")).order_by("container__sha256", "path")
    is_its_own = Q(document=certificate.document_id) | Q(document__joined_into=certificate.document_id)
    ways = dict.fromkeys(arrivals.filter(is_its_own).values_list("container", "path"))
    for container_id, path in ways:
        within = arrivals.filter(container=container_id)
        yield path, _papers(in_view.filter(document__in=within.values("whole")), within.values_list("whole", "path"))
    if not ways:
        yield "", _papers(in_view.filter(document=certificate.document_id), [(certificate.document_id, "")])


def _papers(certificates: QuerySet[Certificate], paths: Iterable[tuple[int, str]]) -> list[_Paper]:
    """From columns alone. `paths` has each document's."""
    by_document = defaultdict(list)
    for document_id, pk, lease_id, sha256, place, kind, unsure, by_person, tenant in certificates.values_list(
        *("document", "pk", "lease", "document__sha256", "place", "kind", "read_as_unsure", "kind_by_person", "tenant")
    ):
        is_following = follows(CertificateKind(kind), unsure and not by_person, tenant)
        by_document[document_id].append(_Paper(pk, "", lease_id, (sha256, place), is_following))
    return [paper._replace(path=path) for document_id, path in paths for paper in by_document[document_id]]
