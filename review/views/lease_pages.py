"""A lease paper's pages and its original. They are the team's: a viewer sees only the clauses cited."""

import re

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from abstracts.access import member_required
from abstracts.models import LeaseDocument, Membership, Role
from review.highlights import Cited, ShownPage
from review.views.documents import drawn_page


def _document(membership: Membership, digest: str) -> LeaseDocument:
    return get_object_or_404(LeaseDocument.objects.of(membership.acquisition), sha256=digest)


@member_required(Role.ANALYST)
@require_safe
def page(request: HttpRequest, membership: Membership, digest: str, number: int) -> HttpResponse:
    document = _document(membership, digest)
    stored = get_object_or_404(document.pages, number=number).page
    at = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", request.GET.get("at", ""))
    cited = [Cited("clause", stored.pin(int(at[1]), int(at[2])), is_listed=True)] if at else []
    shown = ShownPage(stored, cited)
    context = {
        "document": document,
        "shown": shown,
        "quote": cited[0].pin.quote if cited else "",
        "as_image": shown.has_image and request.GET.get("show") != "text",
    }
    return render(request, "abstracts/lease_page.html", context)


@member_required(Role.ANALYST)
@require_safe
def page_image(request: HttpRequest, membership: Membership, digest: str, number: int) -> HttpResponse:
    return drawn_page(request, _document(membership, digest), number)


@member_required(Role.ANALYST)
@require_safe
def original(request: HttpRequest, membership: Membership, digest: str) -> FileResponse:
    document = _document(membership, digest)
    if not document.original:
        raise Http404
    name = document.name.rpartition("/")[2]
    return FileResponse(
        document.original.open(), as_attachment=True, filename=name, content_type="application/octet-stream"
    )
