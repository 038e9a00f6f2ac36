"""How money, dates, verdicts and the navigation are written on every screen."""

from datetime import date, datetime

from django import template
from django.urls import NoReverseMatch, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from abstracts.values.typed import dollars

register = template.Library()


@register.filter
def money(cents: int | None) -> str:
    return "unknown" if cents is None else dollars(cents)


@register.filter
def signed_money(cents: int | None) -> str:
    return "unknown" if cents is None else dollars(cents, signed=True)


@register.filter
def day(moment: date | None) -> str:
    """Mar 4, 2026: nobody has to wonder which number is the month."""
    if isinstance(moment, datetime):
        moment = timezone.localdate(moment)
    return f"{moment:%b} {moment.day}, {moment.year}" if moment else ""


@register.filter
def short_day(moment: date | None) -> str:
    """For dense tables. The year is left off only where it is this one."""
    return day(moment).removesuffix(f", {date.today().year}")


@register.filter
def moment(when: datetime) -> str:
    return f"{short_day(when)}, {timezone.localtime(when):%H:%M}"


@register.filter
def verdict(name: str | None) -> SafeString:
    """The badge of a verdict or a disposition."""
    return format_html('<span class="badge {}">{}</span>', name.lower() if name else "no-verdict", name or "No verdict")


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, route: str, label: str) -> str:
    """A tab is current on its own page and on every page whose path lies under it."""
    try:
        link = reverse(route, args=[context["acquisition"].public_id])
    except NoReverseMatch:
        return ""
    path = context["request"].path
    if path == link or (route != "overview" and path.startswith(link)):
        return format_html('<a href="{}" aria-current="page">{}</a>', link, label)
    return format_html('<a href="{}">{}</a>', link, label)
