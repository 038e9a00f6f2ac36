"""The file by lease, its versions and its sources. Nothing here edits a value."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from abstracts.access import member_required
from abstracts.forms.policy import PolicyForm
from abstracts.lease_selectors import count_unimported
from abstracts.models import FileVersion, Membership, Role, SourceFile
from abstracts.selectors import extracts_of, item_values, open_items_of, versions_of
from abstracts.services.imports import set_policy
from foundation.records.stored import storable

LEASES_A_PAGE = 50
ROWS_A_PAGE = 100


@member_required()
@require_safe
def file(request: HttpRequest, membership: Membership, number: int | None = None) -> HttpResponse:
    acquisition = membership.acquisition
    versions = versions_of(acquisition)
    version = versions.first() if number is None else get_object_or_404(versions, number=number)
    unimported = count_unimported(acquisition) if membership.is_team and number is None else 0
    if version is None:
        return render(request, "abstracts/file.html", {"unimported": unimported})
    search = storable(request.GET.get("q", ""), 200)
    page = Paginator(extracts_of(version, search), LEASES_A_PAGE).get_page(request.GET.get("page"))
    catalogue = acquisition.catalogue
    context = {
        "version": version,
        "unimported": unimported,
        "in_force": version.pk == acquisition.file_version_id,
        "choices": version.record.policy.in_words(catalogue),
        "open_items": open_items_of(version, catalogue),
        "items": catalogue.items,
        "rows": [(extract.lease, extract.lease_file, item_values(extract.lease_file, catalogue)) for extract in page],
        "page": page,
        "search": search,
    }
    return render(request, "abstracts/file.html", context)


@member_required()
@require_safe
def versions(request: HttpRequest, membership: Membership) -> HttpResponse:
    page = Paginator(versions_of(membership.acquisition), ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "abstracts/versions.html", {"page": page})


@member_required(Role.ANALYST)  # a warning can quote any cell of a source
@require_safe
def changes(request: HttpRequest, membership: Membership, number: int) -> HttpResponse:
    version = get_object_or_404(FileVersion.objects.of(membership.acquisition), number=number)
    page = Paginator(version.notes.differences, ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {"version": version, "notes": version.notes, "page": page}
    return render(request, "abstracts/changes.html", context)


@member_required(Role.ANALYST)  # a workbook holds whatever else the buyer wrote in it
@require_safe
def source(request: HttpRequest, membership: Membership, source_id: UUID) -> FileResponse:
    stored = get_object_or_404(SourceFile.objects.of(membership.acquisition), public_id=source_id)
    name = "".join(filter(str.isprintable, stored.name))
    # Never as a page: an ".xls" is often HTML.
    return FileResponse(
        stored.original.open(), as_attachment=True, filename=name, content_type="application/octet-stream"
    )


@member_required(Role.MANAGER)
@require_http_methods(["GET", "HEAD", "POST"])
def choices(request: HttpRequest, membership: Membership) -> HttpResponse:
    acquisition = membership.acquisition
    if (version := versions_of(acquisition).first()) is None:
        return render(request, "abstracts/file.html")
    data = request.POST if request.method == "POST" else None
    leases = [extract.lease_file for extract in extracts_of(version)]
    form = PolicyForm(data, acquisition.catalogue, version.record.policy, leases)
    if not form.is_valid():
        return render(request, "abstracts/choices.html", {"policy": form})
    if made := set_policy(acquisition, form.policy(), membership.user):
        messages.success(request, f"Saved as version {made.number}. Certificates are being rechecked against it.")
    else:
        messages.info(request, "Nothing was changed, so no new version was made.")
    return redirect("file", acquisition.public_id)
