"""The review screen: the page on one side, the items on the other."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from abstracts.access import member_required
from abstracts.models import Membership
from certificates.models import Certificate, Check
from certificates.models.certificates import KIND_LABELS
from certificates.services.handling import change_kind
from certificates.standing import Standing
from reading.intake.pages import MarkKind
from reading.statements.records import CertificateKind
from reading.statements.redline import is_same_form, redline
from review.coverage.business_days import days_after
from review.forms.annotations import AnnotationForm
from review.forms.fields import errors_in_words
from review.models import WaitingOn
from review.selectors.as_drawn import page_state
from review.selectors.certificate import CertificateSheet, annotation_stamp, versions_of
from review.selectors.ledger import Ledger
from review.selectors.queue import neighbours_of, queue_of
from review.services import annotations
from review.services.entered import AnnotationRefused, ChangedMeanwhile
from review.views.asking import chosen_among, go_to


def certificate_of(membership: Membership, certificate_id: UUID) -> Certificate:
    certificates = Certificate.objects.of(membership.acquisition)
    in_view = certificates if membership.is_team else certificates.filter(withdrawn=False)
    related = ("acquisition", "document", "lease__property", "current_check__reading", "current_check__extract")
    return get_object_or_404(in_view.select_related(*related), public_id=certificate_id)


def _sheet_context(membership: Membership, certificate: Certificate, check: Check) -> dict[str, Any]:
    stamp = annotation_stamp(certificate)  # first, so that a note written meanwhile is fetched again and not missed
    is_current = check.pk == certificate.current_check_id
    return {
        "certificate": certificate,
        "sheet": CertificateSheet(certificate, check, with_notes=membership.is_team),
        "stamp": stamp,
        "shown_state": page_state(certificate),
        "is_current": is_current,
        "may_write": membership.is_team and is_current,
        "parties": WaitingOn.choices,
    }


@require_safe
@member_required()
def certificate_page(request: HttpRequest, membership: Membership, certificate_id: UUID) -> HttpResponse:
    certificate = certificate_of(membership, certificate_id)
    checks = list(certificate.checks.select_related("reading", "extract__version", "catalogue_version").order_by("-id"))
    if certificate.current_check is None:
        return render(request, "review/certificate_pending.html", {"certificate": certificate})
    check = chosen_among(checks, request.GET.get("check")) or certificate.current_check
    context = _sheet_context(membership, certificate, check)
    versions = [each for each in versions_of(certificate) if membership.is_team or not each.withdrawn]
    context |= _pane_context(request, context["sheet"], versions)
    if request.headers.get("HX-Target") == "pane":
        return render(request, "review/certificate/pane.html", context)
    ledger = Ledger(membership.acquisition)
    queue = queue_of(ledger, drafts=certificate.standing == Standing.DRAFT)
    context |= {
        "checks": checks,
        "kinds": KIND_LABELS,
        "strikes": {s.page.number: [m for m in s.page.marks if m.kind is MarkKind.STRUCK] for s in context["pages"]},
        "neighbours": neighbours_of(str(certificate.public_id), queue),
        "is_major": certificate.lease_id in ledger.majors,
        "review_by": days_after(certificate.received_on, membership.acquisition.review_days, business=True),
        "events": certificate.events.select_related("actor", "lease").order_by("-id"),
    }
    return render(request, "review/certificate.html", context)


def _pane_context(request: HttpRequest, sheet: CertificateSheet, versions: list[Certificate]) -> dict[str, Any]:
    certificate, reading = sheet.certificate, sheet.check.reading
    against, show = chosen_among(versions, request.GET.get("against")), request.GET.get("show", "")
    pages = sheet.pages(every="whole" in request.GET)
    changes = redline(against.load_pages(), certificate.load_pages()) if against else reading.statements.redline
    return {
        "versions": versions,
        "against": against,
        "show": "redline" if against else show,
        "pages": pages,
        "pages_left_out": certificate.last_page - certificate.first_page + 1 - len(pages),
        "has_images": any(page.has_image for page in pages),
        "changes": changes,
        "is_same_form": is_same_form(changes),
    }


@require_safe
@member_required()
def margins(request: HttpRequest, membership: Membership, certificate_id: UUID) -> HttpResponse:
    """What others have added since the page was drawn. Nothing, if nothing."""
    certificate = certificate_of(membership, certificate_id)
    if request.GET.get("stamp") == annotation_stamp(certificate) and _is_as_shown(certificate, request.GET):
        return HttpResponse(status=204)
    return _live_parts(request, membership, certificate, request.GET)


def _is_as_shown(certificate: Certificate, asked: Any) -> bool:
    return bool(page_state(certificate) == asked.get("shown"))


def _live_parts(request: HttpRequest, membership: Membership, certificate: Certificate, asked: Any) -> HttpResponse:
    """Only the parts that hold no form are sent again, so whatever is half typed stays as it is."""
    if certificate.current_check is None or not _is_as_shown(certificate, asked):
        return render(request, "review/certificate/changed.html", {"certificate": certificate})
    context = _sheet_context(membership, certificate, certificate.current_check)
    return render(request, "review/certificate/live.html", context | {"is_update": True})


@require_POST
@member_required()
def say_kind(request: HttpRequest, membership: Membership, certificate_id: UUID) -> HttpResponse:
    """For a paper of which the reader is unsure. Its own guess may be the answer."""
    certificate, kind = certificate_of(membership, certificate_id), request.POST.get("kind", "")
    if kind in KIND_LABELS:
        change_kind(certificate, CertificateKind(kind), membership.user)
    else:
        messages.error(request, "That is not a kind of paper.")
    return go_to("certificate", membership, certificate_id)


@require_POST
@member_required()
def annotate(request: HttpRequest, membership: Membership, certificate_id: UUID) -> HttpResponse:
    certificate, form = certificate_of(membership, certificate_id), AnnotationForm(request.POST)
    is_live = "HX-Request" in request.headers
    try:
        if not form.is_valid():
            raise AnnotationRefused(errors_in_words(form))
        saved = annotations.add(certificate, membership.user, form.cleaned_data)
    except AnnotationRefused as refused:
        if is_live:
            # A form's answer and no failure, so 200: the page shows it beside what was typed.
            cause = "changed" if isinstance(refused, ChangedMeanwhile) else "entry"
            return HttpResponse(str(refused), "text/plain; charset=utf-8", headers={"X-Refused": cause})
        messages.error(request, str(refused))
        return go_to("certificate", membership, certificate_id)
    if is_live:
        response = _live_parts(request, membership, certificate, request.POST)
        response["X-Saved"] = saved.item_key or "whole"
        return response
    return go_to("certificate", membership, certificate_id)
