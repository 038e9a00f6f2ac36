"""How money, dates, verdicts and the navigation are written on every screen."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import Any

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from abstracts import lease_file
from certificates.models import Certificate
from certificates.rows import Outcome
from certificates.rulebook.records import Check, Finding
from reading.intake.pages import Mark, Pin
from reading.quotes import parts_of
from reading.values import Kind, Value
from reading.values.typed import dollars
from review.reports.cells import in_words
from review.reports.exception_table import amount_in_words
from review.selectors.coverage import Coverage
from review.selectors.page_images import may_open

DAYS_NEAR = 120

register = template.Library()
register.filter("amount", amount_in_words)
register.filter(may_open)
register.filter("weigh", Coverage.in_words)


@register.filter
def money(cents: int | None) -> str:
    return "unknown" if cents is None else dollars(cents)


@register.filter
def short_money(cents: int) -> str:
    """For narrow columns. Cents are left off only where there are none."""
    return dollars(cents).removesuffix(".00")


@register.filter
def signed_money(cents: int | None) -> str:
    return "unknown" if cents is None else dollars(cents, signed=True)


@register.filter
def total(check: Check, name: str) -> str:
    """One of a certificate's two totals. An item with no verdict must not pass for $0.00."""
    findings = [finding for finding in check.findings if finding.total == name and finding.is_exception]
    known = sum(finding.amount_at_issue or 0 for finding in findings)
    if all(finding.verdict for finding in findings):
        return signed_money(known)
    return f"{signed_money(known)} and an unknown amount" if known else "unknown"


@register.filter
def day(moment: date | None) -> str:
    """Mar 4, 2026: nobody has to wonder which number is the month."""
    if isinstance(moment, datetime):
        moment = timezone.localdate(moment)
    return in_words(moment)


@register.filter
def short_day(moment: date | None) -> str:
    """For dense tables. The year is left off only where it is this one and near, so that a mistyped one shows."""
    today = timezone.localdate()
    if moment and abs(moment.toordinal() - today.toordinal()) <= DAYS_NEAR:
        return day(moment).removesuffix(f", {today.year}")
    return day(moment)


@register.filter
def moment(when: datetime) -> str:
    return f"{short_day(when)}, {timezone.localtime(when):%H:%M}"


@register.filter
def verdict(name: str | None) -> SafeString:
    """The badge of a verdict or a disposition."""
    return format_html('<span class="badge {}">{}</span>', name.lower() if name else "no-verdict", name or "No verdict")


@register.filter
def outcome(name: Outcome | None) -> str:
    if name is Outcome.CLEAR_TO_READ:
        return format_html('<span class="badge to-read">{}</span>', name)
    return verdict(name) if name else ""


@register.filter
def stored_outcome(certificate: Certificate) -> str:
    return outcome(Outcome.of(certificate.exception_count > 0, certificate.needs_reading))


@register.filter
def value(given: Value | None, otherwise: str = "nothing") -> str:
    if not given:
        return otherwise
    return day(given.day) if given.kind is Kind.DATE else given.display


@register.filter
def stored_value(text: str) -> str:
    """A value that was stored as text, with a date written as on every other screen."""
    try:
        return day(date.fromisoformat(text)) if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else text
    except ValueError:
        return text


@register.filter
def reason(finding: Finding) -> str:
    """The rulebook's reason, with its two values written as they are above it."""
    words = finding.reason
    for given in (finding.certified, finding.file.value if finding.file else None):
        if given and given.kind is Kind.DATE:
            words = words.replace(given.text, day(given.day))
    return words


@register.filter
def suite(label: str) -> str:
    """With the word "Suite", unless the file's own spelling has a word for it."""
    return f"Suite {label}" if label and not re.match(r"[^\W\d]{3}|#", label) else label


@register.filter
def item_names(keys: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(key.replace("-", " ") for key in keys)).capitalize()


@register.filter
def microdollars(cost: int) -> str:
    return f"${cost / 1_000_000:,.4f}"


@register.filter
def is_stale(as_of: date | None) -> bool:
    return lease_file.is_stale(as_of, timezone.localdate())


@register.filter
def at(mapping: Mapping[Any, Any] | None, key: object) -> Any:
    return mapping.get(key) if mapping else None


@register.simple_tag
def quote(pin: Pin, strikes: Sequence[Mark] | None, most: int | None = None) -> str:
    """The tenant's words and their page. What is struck on the page is struck here."""
    parts = parts_of(pin, strikes or (), most)
    words = format_html_join(
        "", "{}", ([format_html("<del>{}</del>", text) if struck else text] for text, struck in parts)
    )
    return format_html('<q>{}</q> <span class="muted nowrap">p. {}</span>', words, pin.page)


@register.simple_tag(takes_context=True)
def choice(
    context: template.RequestContext, name: str, label: str, any_label: str, options: Mapping[str, object]
) -> str:
    """One filter of a list, set as the page's address has it."""
    asked = context["request"].GET.get(name)
    rows = ((key, " selected" if key == asked else "", words) for key, words in options.items())
    listed = format_html_join("", '<option value="{}"{}>{}</option>', rows)
    select = '<select name="{0}" id="by-{0}" aria-label="{1}"><option value="">{2}</option>{3}</select>'
    return format_html(select, name, label, any_label, listed)


@register.simple_tag(takes_context=True)
def sortable(context: template.RequestContext, column: str, label: str, style: str = "") -> str:
    """A column's heading, which sorts by it and on a second click the other way."""
    asked = context["request"].GET.copy()
    direction = {column: "ascending", f"-{column}": "descending"}.get(asked.get("sort", "suite"), "none")
    asked["sort"] = f"-{column}" if direction == "ascending" else column
    asked.pop("page", None)
    heading = '<th scope="col" class="{}" aria-sort="{}"><a href="?{}">{}</a></th>'
    return format_html(heading, style, direction, asked.urlencode(), label)


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, route: str, label: str) -> str:
    """A tab is current on its own page and on every page whose path lies under it."""
    return _link(context, route, label, with_pages_under=route != "overview")


@register.simple_tag(takes_context=True)
def chip(context: template.RequestContext, route: str, label: str) -> str:
    return _link(context, route, label, with_pages_under=False)


def _link(context: template.RequestContext, route: str, label: str, *, with_pages_under: bool) -> str:
    link = reverse(route, args=[context["acquisition"].public_id])
    path = context["request"].path
    if path == link or (with_pages_under and path.startswith(link)):
        return format_html('<a href="{}" aria-current="page">{}</a>', link, label)
    return format_html('<a href="{}">{}</a>', link, label)
