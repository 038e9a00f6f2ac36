from typing import Any
from uuid import UUID, uuid4

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.files.storage import default_storage
from django.core.paginator import Page
from django.db.models import QuerySet
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseNotModified, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from abstracts.access import member_required
from abstracts.models import Acquisition, Lease, LeaseDocument, Membership
from certificates.models import BlankForm, Document
from certificates.selectors import unmatched_tray
from certificates.services import uploads, withdrawal
from foundation.jobs.selectors import unfinished_jobs, unserved_queues
from reading.intake.containers import is_clutter
from reading.intake.refusal import MAX_FILE_BYTES, Refused
from review.forms.fields import errors_in_words
from review.forms.handling import ReceiptForm
from review.selectors.own_readings import own_dispositions
from review.selectors.page_images import DrawingBusy, may_open, page_image_of
from review.selectors.progress import DOCUMENT_STATES, document_counts
from review.views.asking import go_back, go_to, page_of

TRAY_AT_FIRST = 20


@member_required()
def documents(request: HttpRequest, membership: Membership) -> HttpResponse:
    if request.method == "POST":
        return _take_files(request, membership)
    acquisition = membership.acquisition
    shown = _in_view(membership).filter(DOCUMENT_STATES.get(request.GET.get("show", ""), DOCUMENT_STATES["all"]))
    if search := request.GET.get("q", "").replace("\0", ""):
        shown = shown.filter(name__icontains=search)
    # Asked before the counts, since a join that ends leaves a new document to be read.
    is_joining = unfinished_jobs(acquisition.public_id).filter(name="certificates.join").exists()
    counts = document_counts(acquisition)
    naming = BlankForm.objects.of(acquisition).select_related("document").order_by("-id").first()
    page: Page[Document] = page_of(
        request, shown.prefetch_related("parent", "joined_into", "certificates__lease").order_by("-id")
    )
    context = _tray(acquisition) | {
        "page": page,
        "own_dispositions": own_dispositions(acquisition, [each for row in page for each in row.certificates.all()]),
        "counts": counts,
        "is_changing": counts["reading"] > 0 or is_joining,
        "no_worker": counts["reading"] > 0 and bool(unserved_queues()),
        "blank_form": naming.document if naming else None,
        "form": ReceiptForm(initial={"received_on": timezone.localdate()}),
        "most_bytes": MAX_FILE_BYTES,
    }
    return render(request, "review/documents.html", context)


def _tray(acquisition: Acquisition) -> dict[str, Any]:
    waiting = unmatched_tray(acquisition)
    first = list(waiting[:TRAY_AT_FIRST])
    leases = Lease.objects.of(acquisition).select_related("property")
    likely = leases.in_bulk({pk for certificate in first for pk in certificate.suggestions})
    tray = [(each, [likely[pk] for pk in each.suggestions if pk in likely]) for each in first]
    return {"tray": tray, "tray_size": waiting.count()}


def _take_files(request: HttpRequest, membership: Membership) -> HttpResponse:
    """The page's script sends one file at a time and asks for JSON. Without it, the form sends them all."""
    form, files = ReceiptForm(request.POST), request.FILES.getlist("files")
    as_json = request.headers.get("Accept") == "application/json"
    if not form.is_valid() or not files:
        cause = errors_in_words(form) or "Choose at least one file."
        if as_json:
            return JsonResponse({"remark": cause}, status=400)
        messages.error(request, cause)
        return go_to("uploads", membership)
    received_on, batch = form.cleaned_data["received_on"], form.cleaned_data["batch"] or uuid4()
    wanted = [file for file in files if not is_clutter(request.POST.get("path", ""))]  # a dropped folder has some
    taken = [uploads.upload(membership.acquisition, file, membership.user, received_on, batch=batch) for file in wanted]
    repeats = [f"The same file was uploaded before, as {each.document.name}." for each in taken if each.duplicate]
    if as_json:
        return JsonResponse({"remark": " ".join(repeats)})
    messages.success(request, " ".join([f"Received {len(files)} file{pluralize(len(files))}.", *repeats[:10]]))
    return go_to("uploads", membership)


@require_POST
@member_required()
def blank_form(request: HttpRequest, membership: Membership) -> HttpResponse:
    files = request.FILES.getlist("form")
    if files or "none" in request.POST:
        uploads.set_blank_form(membership.acquisition, files[0] if files else None, membership.user)
    else:
        messages.error(request, "Choose the blank form's file.")
    return go_to("uploads", membership)


def _in_view(membership: Membership) -> QuerySet[Document]:
    """What was withdrawn may be another deal's paper, so only the team can still open it."""
    every = Document.objects.of(membership.acquisition)
    return every if membership.is_team else every.filter(withdrawn=False)


def _document(membership: Membership, document_id: UUID) -> Document:
    return get_object_or_404(_in_view(membership), public_id=document_id)


def _opened(membership: Membership, document_id: UUID) -> Document:
    document = _document(membership, document_id)
    if not may_open(membership, document):
        raise PermissionDenied("Only the team can open a ZIP, a mail, or a file that holds no certificate.")
    return document


@require_safe
@member_required()
def original(request: HttpRequest, membership: Membership, document_id: UUID) -> FileResponse:
    document = _opened(membership, document_id)
    if not document.stored_as:
        raise Http404
    # Always a download of plain bytes: a browser must never run what a stranger sent.
    stream, name = default_storage.open(document.stored_as), document.name.rpartition("/")[2]
    if document.part_ids and not name.endswith(".pdf"):
        name += ".pdf"
    return FileResponse(stream, as_attachment=True, filename=name, content_type="application/octet-stream")


@require_safe
@member_required()
def page_image(request: HttpRequest, membership: Membership, document_id: UUID, number: int) -> HttpResponse:
    return drawn_page(request, _opened(membership, document_id), number)


def drawn_page(request: HttpRequest, document: Document | LeaseDocument, number: int) -> HttpResponse:
    # A browser may keep the image but must ask before each use, so a removed member is refused at once.
    headers = {"ETag": f'"{document.sha256}-{number}"', "Cache-Control": "private, no-cache"}
    if request.headers.get("If-None-Match") == headers["ETag"]:
        return HttpResponseNotModified(headers=headers)
    try:
        picture = page_image_of(document, number)
    except Refused as refused:
        return _no_image(f"{refused.reason} Use Text as read, or download the original.", 422)
    except DrawingBusy:
        return _no_image("Waiting for another page to be drawn.", 503, {"Retry-After": "2"})
    if picture is None:
        raise Http404
    return HttpResponse(picture, content_type="image/png", headers=headers)


def _no_image(cause: str, status: int, headers: dict[str, str] | None = None) -> HttpResponse:
    """The review screen's script shows these words in the image's place."""
    return HttpResponse(cause, content_type="text/plain; charset=utf-8", status=status, headers=headers)


@require_POST
@member_required()
def retry(request: HttpRequest, membership: Membership, document_id: UUID) -> HttpResponse:
    uploads.retry(_document(membership, document_id), membership.user)
    return go_back(request, "uploads", membership)


@require_POST
@member_required()
def withdraw(request: HttpRequest, membership: Membership, document_id: UUID) -> HttpResponse:
    document = _document(membership, document_id)
    withdrawal.withdraw_document(document, membership.user)
    messages.success(request, f"Withdrew {document.name} from view. The original is kept, under Withdrawn.")
    return go_back(request, "uploads", membership)


@require_POST
@member_required()
def reinstate(request: HttpRequest, membership: Membership, document_id: UUID) -> HttpResponse:
    withdrawal.reinstate_document(_document(membership, document_id), membership.user)
    return go_back(request, "uploads", membership)
