"""What every screen takes from a request: who asks, for which property, which page, and where to go back to."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from abstracts.models import Membership, Property, Scoped
from foundation.accounts.models import User
from review.selectors.ledger import Ledger

T = TypeVar("T")
R = TypeVar("R", bound=Scoped)
ROWS_A_PAGE = 50


def user_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User), "every page but the login's needs one"
    return request.user


def posted(request: HttpRequest) -> Any:
    """The data for a form: none unless the request is a POST, so that the form is then unbound."""
    return request.POST if request.method == "POST" else None


def chosen_among(records: Iterable[R], public_id: str | None) -> R | None:
    """None where none is asked for. An unknown one is a 404: showing something else in its place would mislead."""
    if not public_id:
        return None
    for record in records:
        if str(record.public_id) == public_id:
            return record
    raise Http404


def chosen_property(request: HttpRequest, ledger: Ledger) -> Property | None:
    return chosen_among(ledger.properties.values(), request.GET.get("property"))


def property_context(ledger: Ledger, building: Property | None) -> dict[str, Any]:
    """For parts/property_choice.html, and for links that keep to the property."""
    properties = list(ledger.properties.values())
    return {
        "building": building,
        "properties": properties if len(properties) > 1 else [],
        "within": f"&property={building.public_id}" if building else "",
    }


def page_of(request: HttpRequest, rows: Sequence[T] | QuerySet[Any], size: int = ROWS_A_PAGE) -> Page[T]:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def go_to(route: str, membership: Membership, *arguments: object) -> HttpResponse:
    return redirect(route, membership.acquisition.public_id, *arguments)


def go_back(request: HttpRequest, route: str, membership: Membership, *arguments: object) -> HttpResponse:
    """To the page that the form was on, with its filters, or else to the route."""
    back = request.POST.get("back", "")
    if back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None):
        return redirect(back)
    return go_to(route, membership, *arguments)
