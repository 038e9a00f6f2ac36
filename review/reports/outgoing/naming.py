"""Tenants as an outsider knows them, and words fitted to a page. Whatever is cut short says so."""

from collections.abc import Sequence

from certificates.rows import Place
from review.reports.outgoing.words import Words
from review.reports.records import Report

LONGEST_NAME = 70
CUT = Words(" […] ")


def premises(place: Place, report: Report) -> str:
    """A chain may be the tenant of Suite 100 in each of three buildings."""
    building = place.building if "Property" in report.naming_columns else ""
    suite = f"Suite {place.suite}" if place.suite[:1].isdigit() else place.suite
    return ", ".join(filter(None, [building, suite]))


def named(place: Place, report: Report) -> str:
    where = short(premises(place, report)) if place.lease_id else "matched to no lease"
    return short(place.tenant or "No tenant named") + (f" ({where})" if where else "")


def short(text: str, most: int = LONGEST_NAME) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[:most].rstrip()}…"


def some_of(names: Sequence[str], most: int) -> str:
    if len(names) <= most + 1:
        return "; ".join(names)
    return f"{'; '.join(names[:most])} and {len(names) - most:,} more"


def abridged(quote: Sequence[Words], most: int) -> list[Words]:
    """The middle goes, since "except that" comes at the end of a sentence."""
    text = "".join(words.text for words in quote)
    if len(text) <= most:
        return list(quote)
    head, tail = most * 3 // 5, len(text) - most * 2 // 5
    head, tail = max(text.rfind(" ", head // 2, head), 0) or head, text.find(" ", tail, tail + most // 5) + 1 or tail
    return [*_between(quote, 0, head), CUT, *_between(quote, tail, len(text))]


def _between(quote: Sequence[Words], start: int, end: int) -> list[Words]:
    parts, at = [], 0
    for text, ink in quote:
        parts.append(Words(text[max(start - at, 0) : max(end - at, 0)], ink))
        at += len(text)
    return [part for part in parts if part.text]
