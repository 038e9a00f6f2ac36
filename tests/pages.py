"""What a browser would send from a page that it was given."""

from django.test import Client
from django.urls import reverse
from lxml import html


def fields_of(page, holding=None):
    """The entries of the page's first form, or of the first that has the field named. `page` is text or a response."""
    forms = html.fromstring(getattr(page, "text", page)).xpath("descendant-or-self::form")
    form = next(each for each in forms if holding is None or holding in each.inputs)
    empty = dict.fromkeys(form.xpath(".//input[not(@value or @type='checkbox' or @type='file')]/@name"), "")
    return empty | {name: value.removeprefix("\n") for name, value in form.form_values()}


def browser_of(user):
    """A client that must send a page's CSRF token."""
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client


def token_of(client):
    """The hidden entry of a freshly drawn page."""
    return {"csrfmiddlewaretoken": fields_of(client.get(reverse("login")))["csrfmiddlewaretoken"]}
