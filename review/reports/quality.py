"""The run quality block: what the list could not see, and what it assumed."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from itertools import groupby

from abstracts.lease_file import LeaseFile, is_stale
from certificates.rows import CertificateFacts, Place, Row
from certificates.standing import Standing
from reading.catalogue import Catalogue
from review.listing.tracker import LeaseRow
from review.reports.records import QualityLine, Source
from review.reports.wording import counted

OUTSTANDING = "Outstanding leases"
REFUSED = "Refused documents"
UNFINISHED = "Documents still being read"
UNMATCHED = "Unmatched certificates"
BY_OCR = "Read by OCR"
FALLBACKS = "Reader fallbacks"
ASSUMED = "Items left out or assumed"
UNREAD = "Rows that nobody has read"
REQUIRED = (OUTSTANDING, REFUSED, UNMATCHED, BY_OCR, FALLBACKS, ASSUMED, UNREAD)
_OF_NO_PROPERTY = (REFUSED, UNFINISHED, UNMATCHED)
_NOT_NAMED = "not named, since they may be another property's"
Naming = Callable[[Place], str]


@dataclass(frozen=True)
class Run:
    """What became of the documents, beside the rows."""

    certificates: Sequence[CertificateFacts]
    assumed: Sequence[str]
    refused: Sequence[str] = ()
    unfinished: Sequence[str] = ()
    sources: Sequence[Source] = ()
    names_unplaced: bool = True  # False to count, and not name, the documents that belong to no lease yet


def run_quality(run: Run, leases: Sequence[LeaseRow], rows: Sequence[Row], today: date) -> list[QualityLine]:
    """The required topics are printed even where they name nothing; the others only where they do."""
    nameable = [each for each in run.certificates if run.names_unplaced or each.place.lease_id]
    listed = [each for each in nameable if each.is_listed]
    name: Naming = _with_property if len({lease.place.building for lease in leases}) > 1 else str
    named = partial(_named, name)
    stale, unread = _stale_and_unread(name, rows, today)
    topics: dict[str, Iterable[str]] = {
        OUTSTANDING: (_outstanding(name, lease) for lease in leases if not lease.is_returned),
        REFUSED: run.refused,
        UNFINISHED: run.unfinished,
        UNMATCHED: (named(each) for each in run.certificates if each.standing is Standing.UNMATCHED),
        BY_OCR: (named(each) for each in listed if each.by_ocr),
        FALLBACKS: _fallbacks(name, rows),
        ASSUMED: run.assumed,
        "Drafts, which are not on the list": (named(c) for c in nameable if c.standing is Standing.DRAFT),
        "Latest version unclear": (named(each) for each in listed if each.order_unclear and each.counts),
        "Dates of signing in doubt": (named(each) for each in listed if each.is_date_unsure),
        "Papers of unclear kind": (named(each) for each in listed if each.standing is Standing.KIND_UNSURE),
        "Tenants who have moved out": dict.fromkeys(name(each.place) for each in listed if each.place.has_moved_out),
        "File sources over 12 months old": stale,
        UNREAD: unread,
        "Sources of the file": map(str, run.sources),
    }
    lines = [QualityLine(topic, tuple(names)) for topic, names in topics.items()]
    return [line if run.names_unplaced else _counted(line) for line in lines if line.names or line.topic in REQUIRED]


def sources_cited(files: Iterable[LeaseFile], sources: Iterable[Source]) -> list[Source]:
    """Those that the leases' values come from. The very name of any other may be another property's."""
    cited = {value.source for file in files for value in (*file.values.values(), *(s.rent for s in file.rent_steps))}
    return [each for each in dict.fromkeys(sources) if any(place.startswith(f"{each.name}, ") for place in cited)]


def assumptions(files: Iterable[LeaseFile], catalogue: Catalogue) -> list[str]:
    """A manager's stated values and uncompared items, and the items for which the file has nothing."""
    leases = Counter((item.label, said) for file in files for item in catalogue.items if (said := _gap(file, item.key)))
    return [f"{label}: {said} for {counted(number, 'lease')}" for (label, said), number in leases.items()]


def caveats(quality: Sequence[QualityLine]) -> str:
    """For the first page, which is all that some will read."""
    assumed = "Some items were left out or assumed." if any(q.topic == ASSUMED and q.count for q in quality) else ""
    return " ".join(filter(None, [gaps_in_words(quality), assumed, "See Run quality, at the end."]))


def gaps_in_words(quality: Sequence[QualityLine]) -> str:
    found = {line.topic: line.count for line in quality}
    nouns = {
        OUTSTANDING: "outstanding lease",
        REFUSED: "refused document",
        UNFINISHED: "unfinished document",
        UNMATCHED: "unmatched certificate",
    }
    gaps = ", ".join(counted(found[topic], noun) for topic, noun in nouns.items() if found.get(topic))
    return f"The picture is incomplete: {gaps}." if gaps else ""


def quality_in_words(quality: Sequence[QualityLine], most_names: int) -> str:
    return " | ".join(f"{line.heading}: {names_in_words(line, most_names)}" for line in quality)


def names_in_words(line: QualityLine, most: int, rest: str = "in the workbook") -> str:
    # A manager's choices are few, and every export prints them all.
    shown = line.names if line.topic == ASSUMED else line.names[:most]
    more = f"; and {len(line.names) - len(shown):,} more, named {rest}" if shown != line.names else ""
    return "; ".join(name.removesuffix(".") for name in shown) + more or "none"


def _counted(line: QualityLine) -> QualityLine:
    return QualityLine(line.topic, (_NOT_NAMED,), line.count) if line.names and line.topic in _OF_NO_PROPERTY else line


def _gap(file: LeaseFile, key: str) -> str:
    if key in file.uncompared:
        return "left uncompared by a manager"
    if (value := file.values.get(key) or file.value_on(key, date.max)) is None:
        return "no value in the file"
    return f"stated by a manager as {value.value.display}" if value.stated else ""


def _with_property(place: Place) -> str:
    """A chain may be the tenant of Suite 100 in each of three buildings."""
    return str(replace(place, suite=", ".join(filter(None, [place.building, place.suite]))))


def _outstanding(name: Naming, lease: LeaseRow) -> str:
    return f"{name(lease.place)}, {lease.standing.label.lower()} only" if lease.standing else name(lease.place)


def _named(name: Naming, certificate: CertificateFacts) -> str:
    return f"{name(certificate.place)}, {certificate.document}"


def _fallbacks(name: Naming, rows: Iterable[Row]) -> Iterator[str]:
    """A step down always needs reading, so each is on a row."""
    for certificate, own in groupby(rows, lambda row: row.certificate):
        if steps := dict.fromkeys(step for row in own if row.finding for step in row.finding.step_downs):
            yield f"{_named(name, certificate)}: {' '.join(steps)}"


def _stale_and_unread(name: Naming, rows: Iterable[Row], today: date) -> tuple[list[str], list[str]]:
    dates: Counter[date | None] = Counter()
    unread = []
    for row in rows:
        if row.finding and row.finding.file and is_stale(row.finding.file.as_of, today):
            dates[row.finding.file.as_of] += 1
        if row.is_unread:
            unread.append(f"{name(row.certificate.place)}: {row.label}")
    return [f"{counted(number, 'row')} compared with a source as of {day}" for day, number in dates.items()], unread
