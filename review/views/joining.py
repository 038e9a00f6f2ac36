"""Joining files into one return, splitting it, and ordering its pages. Nothing changes until a button is pressed."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods

from abstracts.access import member_required
from abstracts.models import Membership, Role
from certificates.models import Document
from certificates.services import joining
from reading.intake.formats import PDF
from review.views.asking import go_to

MOST_OFFERED = 8


@dataclass(frozen=True)
class _Placed:
    """A file in the order, with the addresses of the orders that are one step away."""

    document: Document
    earlier: str
    later: str
    without: str


@member_required(Role.ANALYST)
@require_http_methods(["GET", "HEAD", "POST"])
def join_pages(request: HttpRequest, membership: Membership, document_id: UUID) -> HttpResponse:
    every = Document.objects.of(membership.acquisition).select_related("joined_into")
    document = get_object_or_404(every, public_id=document_id)
    whole = document.joined_into or document
    asked = request.POST if request.method == "POST" else request.GET
    parts = _named(every, asked.getlist("part")) or whole.load_parts() or [document]
    if request.method == "POST" and _arrange(request, membership, document, parts):
        return go_to("uploads", membership)
    others = _others(every, parts, asked.get("q", "").replace("\0", ""))
    context = {
        "whole": whole,
        "is_joined": bool(whole.part_ids) and every.filter(joined_into=whole).exists(),
        "placed": [_placed(parts, place) for place in range(len(parts))],
        "offered": [(each, _address([*parts, each])) for each in others],
    }
    return render(request, "review/join_pages.html", context)


def _arrange(request: HttpRequest, membership: Membership, document: Document, parts: Sequence[Document]) -> bool:
    if "split" in request.POST:
        joining.split(document, membership.user)
        messages.success(request, "Each file now stands alone.")
        return True
    try:
        joined = joining.join(parts, membership.user)
    except joining.CannotJoin as error:
        messages.error(request, str(error))
        return False
    messages.success(request, f"{joined.name} is read as one. Each original is kept.")
    return True


def _named(every: QuerySet[Document], public_ids: Sequence[str]) -> list[Document]:
    try:
        return list(dict.fromkeys(get_object_or_404(every, public_id=each) for each in public_ids))
    except ValidationError:
        raise Http404 from None


def _others(every: QuerySet[Document], parts: Sequence[Document], search: str) -> list[Document]:
    """Those that came just before or after the last of the parts."""
    usable = every.filter(Q(used_ocr=True) | Q(media_type=PDF), withdrawn=False, is_form=False, part_ids=[])
    found = usable.filter(name__icontains=search).exclude(pk__in=[part.pk for part in parts])
    nearest = sorted(found.values_list("pk", flat=True), key=lambda pk: abs(pk - parts[-1].pk))[:MOST_OFFERED]
    return list(every.filter(pk__in=nearest).order_by("id"))


def _placed(parts: Sequence[Document], place: int) -> _Placed:
    rest = [*parts[:place], *parts[place + 1 :]]

    def moved_to(other: int) -> str:
        return _address([*rest[:other], parts[place], *rest[other:]]) if 0 <= other < len(parts) else ""

    return _Placed(parts[place], moved_to(place - 1), moved_to(place + 1), _address(rest) if rest else "")


def _address(parts: Sequence[Document]) -> str:
    return "?" + urlencode([("part", part.public_id) for part in parts])
