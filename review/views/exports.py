"""The deal file: making exports, the stored ones, and what has changed since each."""

from uuid import UUID

from django.contrib import messages
from django.core.files.storage import default_storage
from django.core.paginator import Page
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from abstracts.access import member_required
from abstracts.models import Membership, Role
from foundation.jobs.selectors import unserved_queues
from review.forms.exports import ExportForm
from review.models import Export, ExportStatus
from review.reports import summary
from review.reports.formats import Format
from review.selectors.exports import changes_since_export, exports_for
from review.services.exports import ExportRefused, request_export
from review.views.asking import go_to, page_of, posted


@member_required(to_write=Role.VIEWER)
def exports(request: HttpRequest, membership: Membership) -> HttpResponse:
    form = ExportForm(membership, posted(request), initial={"property": request.GET.get("property")})
    if form.is_valid() and (export := _request(form, membership)):
        return answer(request, membership, export)
    page: Page[Export] = page_of(request, exports_for(membership), 25)
    waiting = any(each.status == ExportStatus.QUEUED for each in page)
    context = {"form": form, "page": page, "waiting": waiting, "no_worker": waiting and bool(unserved_queues())}
    return render(request, "exports/exports.html", context)


def _request(form: ExportForm, membership: Membership) -> Export | None:
    asked = form.cleaned_data
    with_notes, since = form.with_notes(), form.earlier_export()
    try:
        return request_export(membership, asked["format"], asked["property"], with_notes=with_notes, since=since)
    except ExportRefused as refused:
        form.add_error("format", str(refused))
        return None


def answer(request: HttpRequest, membership: Membership, export: Export) -> HttpResponse:
    """A download button on another page gets the file itself. This page's own form comes back to the list."""
    if export.status == ExportStatus.READY and "stay" not in request.POST:
        return go_to("export-download", membership, export.public_id)
    if export.status == ExportStatus.FAILED:
        messages.error(request, export.reason)
    elif export.status == ExportStatus.READY:
        messages.success(request, f"Made {export.file_name}. It is first in the list below.")
    return go_to("exports", membership)


@require_safe
@member_required()
def export_page(request: HttpRequest, membership: Membership, export_id: UUID) -> HttpResponse:
    export = _ready(membership, export_id)
    report, changes = changes_since_export(export)
    context = {"export": export, "summary": summary.since(report, changes), "page": page_of(request, changes.rows)}
    return render(request, "exports/export.html", context)


@require_safe
@member_required()
def download(request: HttpRequest, membership: Membership, export_id: UUID) -> FileResponse:
    return file_response(_ready(membership, export_id))


def file_response(export: Export) -> FileResponse:
    try:
        stream = default_storage.open(export.file.name)
    except FileNotFoundError:
        raise Http404("The stored file is missing. The command estoppel doctor says more.") from None
    media_type = Format(export.format).media_type
    return FileResponse(stream, as_attachment=True, filename=export.file_name, content_type=media_type)


def _ready(membership: Membership, export_id: UUID) -> Export:
    return get_object_or_404(exports_for(membership), public_id=export_id, status=ExportStatus.READY)
