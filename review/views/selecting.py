"""What the review screen asks for while a person chooses words for a row."""

from itertools import islice
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from abstracts.access import member_required
from abstracts.models import Membership, Role
from reading.quotes import strikes_within
from review.highlights import selectable_words
from review.quoting import sentences_with, words_of
from review.views.certificate import certificate_of

MOST_SENTENCES = 8
SHORTEST_SEARCH, LONGEST_SEARCH = 3, 200


@require_safe
@member_required(Role.ANALYST)
def page_words(request: HttpRequest, membership: Membership, certificate_id: UUID) -> HttpResponse:
    """Where each word stands on one page's image."""
    certificate = certificate_of(membership, certificate_id)
    numbers = {str(number): number for number in range(certificate.first_page, certificate.last_page + 1)}
    number = numbers.get(request.GET.get("page", str(certificate.first_page)), 0)
    if (stored := certificate.document.pages.filter(number=number).first()) is None:
        raise Http404
    return JsonResponse({"words": list(selectable_words(stored.page))})


@require_safe
@member_required(Role.ANALYST)
def sentences(request: HttpRequest, membership: Membership, certificate_id: UUID) -> HttpResponse:
    certificate, asked = certificate_of(membership, certificate_id), request.GET.get("quote", "").strip()
    if not SHORTEST_SEARCH <= len(asked) <= LONGEST_SEARCH:
        return HttpResponse()
    pages = {page.number: page for page in certificate.load_pages()}
    found = [
        (words_of(quote), [(pin, strikes_within(pin, pages[pin.page].marks)) for pin in quote])
        for quote in islice(sentences_with(asked, list(pages.values())), MOST_SENTENCES + 1)
    ]
    context = {"sentences": found[:MOST_SENTENCES], "has_more": len(found) > MOST_SENTENCES}
    return render(request, "review/certificate/sentences.html", context)
