"""The start and the abandonment of an import. Its preview is in review, since it shows findings."""

import io
from uuid import UUID

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from abstracts.access import member_required
from abstracts.forms.uploads import RollsForm
from abstracts.models import ImportDraft, Membership, Role
from abstracts.rent_roll import RollRefused
from abstracts.rent_roll.template import blank_template
from abstracts.services.imports import start_draft
from abstracts.services.prints import StillReading
from abstracts.services.stray_leases import pass_on_from, pass_on_strays

SECONDS_BETWEEN_LOOKS = 3


@member_required(Role.ANALYST)
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest, membership: Membership) -> HttpResponse:
    form = RollsForm(request.POST, request.FILES) if request.method == "POST" else RollsForm()
    if form.is_valid():
        acquisition, files = membership.acquisition, form.cleaned_data["rolls"]
        try:
            strays = pass_on_strays(acquisition, files, membership.user)
            _tell_of_strays(request, [files[n][0] for n in strays])
            if not (rolls := [file for n, file in enumerate(files) if n not in strays]):
                return redirect("lease-papers", acquisition.public_id)
            draft = start_draft(acquisition, rolls, membership.user)
        except RollRefused as refusal:
            form.add_error(None, f"{refusal} Nothing was imported.")
        else:
            return redirect("import-preview", acquisition.public_id, draft.public_id)
    return render(request, "abstracts/upload.html", {"form": form})


def after_strays(request: HttpRequest, draft: ImportDraft) -> HttpResponse | None:
    """The way to the lease papers, if the draft has proved to hold nothing else. Raises as a preview does."""
    _tell_of_strays(request, pass_on_from(draft))
    if draft.files.exists():
        return None
    draft.delete()
    return redirect("lease-papers", draft.acquisition.public_id)


def _tell_of_strays(request: HttpRequest, names: list[str]) -> None:
    if names:
        listed = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
        messages.info(request, f"What is no rent roll is being read with the lease papers: {listed}.")


def own_draft(membership: Membership, draft_id: UUID) -> ImportDraft:
    """A preview is its maker's alone: it may hold a manager's choices, which an analyst may not make."""
    drafts = ImportDraft.objects.of(membership.acquisition)
    return get_object_or_404(drafts, public_id=draft_id, created_by=membership.user)


def without_preview(request: HttpRequest, draft: ImportDraft, reason: StillReading | RollRefused) -> HttpResponse:
    """While a worker reads a scan, and once it has refused one."""
    if isinstance(reason, StillReading):
        response = render(request, "abstracts/reading.html", {"draft": draft, "progress": reason})
        response["Refresh"] = str(SECONDS_BETWEEN_LOOKS)
        return response
    draft.delete()
    messages.error(request, f"{reason} Nothing was imported.")
    return redirect("import", draft.acquisition.public_id)


@member_required(Role.ANALYST)
@require_POST
def discard(request: HttpRequest, membership: Membership, draft_id: UUID) -> HttpResponse:
    own_draft(membership, draft_id).delete()
    messages.info(request, "Nothing was imported.")
    return redirect("file", membership.acquisition.public_id)


@member_required()
@require_safe
def template(request: HttpRequest, membership: Membership) -> FileResponse:
    content = io.BytesIO(blank_template(membership.acquisition.catalogue))
    return FileResponse(content, as_attachment=True, filename="lease-file-template.xlsx")
