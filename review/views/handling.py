"""What a person says of a certificate as a whole: its lease, kind and dates, and which version is the latest."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from abstracts.access import member_required
from abstracts.catalogue_changes import CatalogueError
from abstracts.models import Lease, Membership, Role
from abstracts.services.catalogues import declare_alias
from certificates.models import Certificate
from certificates.services import handling, withdrawal
from foundation.records.stored import storable
from reading.catalogue import Alias, AliasKind
from reading.names import search_words
from reading.statements.records import CertificateKind
from review.forms.handling import ParticularsForm
from review.reports.cells import in_words
from review.views.asking import go_back, go_to, posted
from review.views.certificate import certificate_of

MOST_LEASES = 15


@member_required(Role.ANALYST)
def particulars(request: HttpRequest, membership: Membership, certificate_id: UUID) -> HttpResponse:
    certificate = certificate_of(membership, certificate_id)
    # A date in doubt starts empty, so that typing the same day confirms it.
    shown = [name for name in ParticularsForm.base_fields if not (name == "dated" and certificate.is_date_unsure)]
    form = ParticularsForm(posted(request), initial=model_to_dict(certificate, shown))
    if certificate.is_date_unsure:
        form.fields["dated"].help_text = f"Read as {in_words(certificate.dated)}, in doubt. Enter what the page shows."
    if form.is_valid():
        _record(certificate, form, membership)
        return go_to("certificate", membership, certificate_id)
    leases = _leases_to_offer(certificate, request.GET.get("q", "").replace("\0", ""))
    return render(request, "review/particulars.html", {"certificate": certificate, "form": form, "leases": leases})


@transaction.atomic
def _record(certificate: Certificate, form: ParticularsForm, membership: Membership) -> None:
    entered, changed, by = form.cleaned_data, form.changed_data, membership.user
    if "kind" in changed:
        handling.change_kind(certificate, CertificateKind(entered["kind"]), by)
    if "signed" in changed:
        handling.supply_signature(certificate, entered["signed"], by, entered["reason"])
    if "dated" in changed:
        handling.supply_date(certificate, entered["dated"], by, entered["reason"])
    if "received_on" in changed:
        handling.set_received(certificate, entered["received_on"], by)


def _leases_to_offer(certificate: Certificate, search: str) -> QuerySet[Lease]:
    known = Q(in_file=True) | Q(extract__version__isnull=False)  # a packet's own lease goes once there is a roll
    leases = Lease.objects.of(certificate.acquisition_id).filter(known).exclude(pk=certificate.lease_id or 0)
    if certificate.suggestions and not search.strip():
        leases = leases.filter(pk__in=certificate.suggestions)
    for word in search_words(search)[:10]:
        leases = leases.filter(
            Q(tenant__icontains=word) | Q(suite_label__icontains=word) | Q(property__name__icontains=word)
        )
    return leases.select_related("property").order_by("-in_file", "property__name", "suite_order")[:MOST_LEASES]


@require_POST
@member_required()
def move(request: HttpRequest, membership: Membership, certificate_id: UUID) -> HttpResponse:
    certificate, asked = certificate_of(membership, certificate_id), request.POST.get("lease", "")
    try:
        lease = (
            None if asked == "none" else get_object_or_404(Lease.objects.of(membership.acquisition), public_id=asked)
        )
    except ValidationError:
        raise Http404 from None
    handling.move_match(certificate, lease, membership.user)
    messages.success(request, f"Matched to {lease}." if lease else "Put in the unmatched tray.")
    return go_back(request, "certificate", membership, certificate_id)


@require_POST
@member_required(Role.MANAGER)
def same_tenant(request: HttpRequest, membership: Membership, lease_id: UUID) -> HttpResponse:
    """Said in an import's preview, of a name that would otherwise make a new lease."""
    lease = get_object_or_404(Lease.objects.of(membership.acquisition), public_id=lease_id)
    name = storable(request.POST.get("new_name", "")).strip()
    try:
        declare_alias(membership.acquisition, Alias(AliasKind.TENANT, name, lease.tenant), membership.user)
    except CatalogueError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, f'"{name}" is now an alias of "{lease.tenant}". Nothing is imported yet.')
    return go_back(request, "file", membership)


@require_POST
@member_required()
def choose_latest(request: HttpRequest, membership: Membership, certificate_id: UUID) -> HttpResponse:
    handling.choose_latest(certificate_of(membership, certificate_id), membership.user)
    return go_to("certificate", membership, certificate_id)


@require_POST
@member_required()
def read_again(request: HttpRequest, membership: Membership, certificate_id: UUID) -> HttpResponse:
    handling.request_reading(certificate_of(membership, certificate_id), membership.user)
    messages.success(request, "It will be read again in a moment. The present findings stay reachable.")
    return go_to("certificate", membership, certificate_id)


@require_POST
@member_required()
def withdraw(request: HttpRequest, membership: Membership, certificate_id: UUID) -> HttpResponse:
    withdrawal.withdraw(
        certificate_of(membership, certificate_id), membership.user, request.POST.get("reason", "")[:2000]
    )
    return go_to("certificate", membership, certificate_id)


@require_POST
@member_required()
def reinstate(request: HttpRequest, membership: Membership, certificate_id: UUID) -> HttpResponse:
    certificate = certificate_of(membership, certificate_id)
    withdrawal.reinstate(certificate, membership.user)
    if certificate.withdrawn:
        messages.info(request, "Its pages have been joined or split since. Arrange them here to bring it back.")
        return go_to("join-pages", membership, certificate.document.public_id)
    return go_back(request, "certificate", membership, certificate_id)
