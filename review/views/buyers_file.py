"""The two screens of the buyer's file that show findings: an import's preview, and a lease's history."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from abstracts.access import member_required
from abstracts.forms.preview import PreviewForms
from abstracts.lease_selectors import shown_abstract
from abstracts.models import ImportDraft, Lease, Membership, Role
from abstracts.rent_roll import RollRefused
from abstracts.selectors import extract_context, item_values
from abstracts.services.imports import OutOfDate, basis_of, import_draft, preview_draft, revise_draft
from abstracts.services.prints import StillReading
from abstracts.views.imports import after_strays, own_draft, without_preview
from review.selectors.file_changes import consequences_of, history_of

LEASES_PREVIEWED = 100


@member_required(Role.ANALYST)
@require_http_methods(["GET", "HEAD", "POST"])
def import_preview(request: HttpRequest, membership: Membership, draft_id: UUID) -> HttpResponse:
    acquisition, draft = membership.acquisition, own_draft(membership, draft_id)
    try:
        if elsewhere := after_strays(request, draft):
            return elsewhere
        preview = preview_draft(acquisition, draft)
    except (StillReading, RollRefused) as reason:
        return without_preview(request, draft, reason)
    forms = PreviewForms(request.POST if request.method == "POST" else None, preview, membership)
    if request.method == "POST" and not forms.has_errors:
        return _revise_or_import(request, membership, draft, forms)
    plan = preview.plan
    context = {
        "draft": draft,
        "forms": forms,
        "plan": plan,
        "basis": basis_of(acquisition),
        "number": acquisition.file_version.number + 1 if acquisition.file_version else 1,
        "items": acquisition.catalogue.items,
        "open_items": [acquisition.catalogue.item(key).label for key in plan.uncarried],
        "rows": [
            (None, each.file, item_values(each.file, acquisition.catalogue)) for each in plan.leases[:LEASES_PREVIEWED]
        ],
        "changes": consequences_of(acquisition, plan),
    }
    return render(request, "abstracts/preview.html", context)


def _revise_or_import(
    request: HttpRequest, membership: Membership, draft: ImportDraft, forms: PreviewForms
) -> HttpResponse:
    """Only what has been previewed is imported, so a change of choices always leads back to the preview."""
    if (revised := forms.revised(draft.choices)) != draft.choices:
        revise_draft(draft, revised)
        messages.info(request, "The preview now follows your choices. Nothing is imported yet.")
    elif "store" in request.POST and not forms.obstacles:
        try:
            version = import_draft(draft, membership.user, request.POST.get("basis", ""))
        except OutOfDate:
            messages.warning(
                request, "Someone changed the file or the catalogue meanwhile. This is the preview as it now stands."
            )
        else:
            messages.success(request, f"Version {version.number} is in force. {version.summary}")
            return redirect("file", membership.acquisition.public_id)
    return redirect("import-preview", membership.acquisition.public_id, draft.public_id)


@member_required()
@require_safe
def file_lease(request: HttpRequest, membership: Membership, lease_id: UUID) -> HttpResponse:
    catalogue = membership.acquisition.catalogue
    lease = get_object_or_404(Lease.objects.of(membership.acquisition).select_related("property"), public_id=lease_id)
    history = [
        {"extract": extract, "checks": checks, "in_force": lease.in_file and extract.pk == lease.extract_id}
        | extract_context(extract, catalogue)
        | {"abstract": (abstract := extract.lease_file.abstract) and shown_abstract(abstract, catalogue)}
        for extract, checks in history_of(lease)
    ]
    return render(request, "abstracts/lease.html", {"lease": lease, "history": history})
