"""From a dropped lease folder to a version of the file: progress, sorting and the preview."""

from django.contrib import messages
from django.core.paginator import Page
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_http_methods, require_POST

from abstracts import lease_selectors
from abstracts.access import member_required
from abstracts.arranging import Place, Sorting
from abstracts.forms.lease_papers import LeaseImportForm, SortingForm
from abstracts.lease_selectors import PreviewedLease, lease_documents, previewed_leases, shown_abstract
from abstracts.models import LeaseDocument, Membership, Role
from abstracts.rent_roll import RollRefused
from abstracts.services import lease_uploads
from abstracts.services.imports import OutOfDate
from abstracts.services.lease_imports import import_leases, preview_leases
from abstracts.services.lease_papers import HeldPaper, papers_in_hand, unopened_files
from abstracts.services.prints import StillReading
from certificates import rows
from foundation.jobs.selectors import unserved_queues
from foundation.records.stored import storable
from reading.intake.containers import is_clutter
from reading.intake.refusal import MAX_FILE_BYTES, MEGABYTE
from reading.names import search_words
from review.selectors.file_changes import consequences_of
from review.views.asking import go_to, page_of, posted

LEASES_A_PAGE = 20
MOST_ZIP_BYTES = 2000 * MEGABYTE  # just within what the web server takes in one request


@member_required(Role.ANALYST)
@require_http_methods(["GET", "HEAD", "POST"])
def papers(request: HttpRequest, membership: Membership) -> HttpResponse:
    if request.method == "POST":
        return _take_files(request, membership)
    acquisition = membership.acquisition
    shown = lease_documents(acquisition, request.GET.get("show", ""))
    page: Page[LeaseDocument] = page_of(request, shown.filter(name__icontains=storable(request.GET.get("q", ""), 200)))
    held: dict[int, list[HeldPaper]] = {}
    for each in papers_in_hand(acquisition, [document.pk for document in page]):
        held.setdefault(each.document.pk, []).append(each)
    counts = lease_selectors.document_counts(acquisition)
    context = {
        "page": page,
        "held": held,
        "counts": counts,
        "done": counts["all"] - counts["reading"],
        "due": lease_selectors.due_for_reading(acquisition).count() if counts["all"] else 0,
        "no_worker": counts["reading"] > 0 and bool(unserved_queues()),
        "most_bytes": MAX_FILE_BYTES,
        "most_zip_bytes": MOST_ZIP_BYTES,
    }
    return render(request, "abstracts/lease_papers.html", context)


def _take_files(request: HttpRequest, membership: Membership) -> HttpResponse:
    """The page's script sends one file at a time, with its path, and asks for JSON. Without it, the form sends all."""
    files, path = request.FILES.getlist("files"), request.POST.get("path")
    named = [(path if path and len(files) == 1 else file.name or "", file) for file in files]
    taken = [
        lease_uploads.upload_lease(membership.acquisition, name, file, membership.user)
        for name, file in named
        if not is_clutter(name)
    ]
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"remark": "" if files else "Choose a file."}, status=200 if files else 400)
    if files:
        new = sum(is_new for _, is_new in taken)
        messages.success(request, f"Received {new} new file{pluralize(new)} of {len(files)}.")
    else:
        messages.error(request, "Choose at least one file.")
    return go_to("lease-papers", membership)


@member_required(Role.ANALYST)
@require_POST
def read_again(request: HttpRequest, membership: Membership) -> HttpResponse:
    acquisition, digest = membership.acquisition, storable(request.POST.get("digest", ""))
    due = lease_documents(acquisition).filter(sha256=digest) if digest else lease_selectors.due_for_reading(acquisition)
    count = lease_uploads.read_again(acquisition, due, membership.user)
    messages.info(request, f"Reading {count:,} file{pluralize(count)} again. The file changes only when you import.")
    return go_to("lease-papers", membership)


@member_required(Role.ANALYST)
@require_http_methods(["GET", "HEAD", "POST"])
def sort(request: HttpRequest, membership: Membership, digest: str) -> HttpResponse:
    document = get_object_or_404(lease_documents(membership.acquisition), sha256=digest)
    preview = preview_leases(membership.acquisition)
    homes = preview.homes
    forms = [SortingForm(posted(request), each, homes) for each in preview.papers if each.document == document]
    is_left_out = unopened_files(membership.acquisition).get(document)
    if request.method != "POST" or not all(form.is_valid() for form in forms):
        context = {"document": document, "forms": forms, "is_left_out": is_left_out}
        return render(request, "abstracts/lease_document.html", context)
    if is_left_out is not None and is_left_out != (wanted := request.POST.get("file") == "left-out"):
        lease_uploads.sort_paper(document, Place.of_file(digest), Sorting(is_left_out=wanted), membership.user)
    for form in forms:
        if form.has_changed():
            lease_uploads.sort_paper(document, form.held.place, form.sorting(), membership.user)
    messages.success(request, "The preview follows what you said. The file changes only when you import.")
    return go_to("lease-preview", membership)


@member_required(Role.ANALYST)
@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: HttpRequest, membership: Membership) -> HttpResponse:
    acquisition, asked = membership.acquisition, LeaseImportForm(request.GET)
    if request.method == "POST":
        return _import(request, membership, asked)
    shown = preview_leases(acquisition, **asked.said())
    plan, search = shown.plan, request.GET.get("q", "")
    every = previewed_leases(plan)
    found = [each for each in every if all(word.casefold() in each.words.casefold() for word in search_words(search))]
    page = page_of(request, found, LEASES_A_PAGE)
    initial = {"as_of": plan.selection.as_of, "property": plan.selection.property}
    context = {
        "preview": shown,
        "plan": plan,
        "asked": asked if asked.errors else LeaseImportForm(initial=initial),
        "number": acquisition.file_version.number + 1 if acquisition.file_version else 1,
        "unlisted": sum(not each.listed for each in every),
        "without_papers": [each.file for each in plan.leases if not each.file.abstract],
        "left_out": [each for each in shown.papers if each.paper.sorting.is_left_out],
        "unread": lease_documents(acquisition, "unread").exclude(
            pk__in={e.document.pk for e in shown.papers if e.is_used}
        ),
        "page": page,
        "search": search,
        "leases": [(each, shown_abstract(each.abstract, acquisition.catalogue), _differences(each)) for each in page],
        "changes": consequences_of(acquisition, plan),
    }
    return render(request, "abstracts/lease_preview.html", context)


def _differences(lease: PreviewedLease) -> list[rows.Sides]:
    places = ((rows.Place(file.property, file.suite, file.tenant), file) for file in lease.listed)
    return [each for place, file in places for each in rows.differences_of(place, file)]


def _import(request: HttpRequest, membership: Membership, asked: LeaseImportForm) -> HttpResponse:
    try:
        basis = request.POST.get("basis", "")
        version = import_leases(membership.acquisition, membership.user, basis=basis, **asked.said())
    except OutOfDate:
        messages.warning(request, "The papers or the file changed meanwhile. This is the preview as it now stands.")
    except (StillReading, RollRefused) as cause:
        messages.error(request, f"{cause} Nothing was imported.")
    else:
        messages.success(request, f"Version {version.number} is in force. {version.summary}")
        return go_to("file", membership)
    return redirect(request.get_full_path())
