"""What a lease's papers say, as the commands print it in JSON. Keys may be added, and never renamed or dropped."""

from dataclasses import asdict
from datetime import date
from typing import Any

from abstracts.folding.records import Citation, LeaseAbstract, Link, Right, Step, Term
from abstracts.lease_sides import InLease


def citation_json(citation: Citation) -> dict[str, Any]:
    return {"source": citation.source, "document": citation.document, **asdict(citation.pin)}


def abstract_json(abstract: LeaseAbstract) -> dict[str, Any]:
    return {
        "as_of": abstract.as_of.isoformat(),
        "tenant": abstract.tenant or None,
        "former_tenants": abstract.former_tenants,
        "suites": abstract.suites,
        "named_at": [citation_json(each) for each in abstract.named_at],
        "terms": {key: _term_json(term) for key, term in abstract.terms.items()},
        "schedule": [_step_json(each) for each in abstract.schedule],
        "chain": [_link_json(each) for each in abstract.chain],
        "lapsed_rights": [right_json(each) for each in abstract.rights if not each.stands],
        "notices": abstract.notices,
    }


def right_json(right: Right) -> dict[str, Any]:
    return {
        "topic": right.topic,
        "citation": citation_json(right.citation),
        "needs_reading": right.is_unsure,
        "reason": right.reason or None,
        "ended_by": citation_json(right.ended_by) if right.ended_by else None,
    }


def side_json(side: InLease | None) -> dict[str, Any] | None:
    """Beside a certificate's item or disclosure."""
    if side is None:
        return None
    return _term_json(side.term or Term()) | {
        "says": side.says.value,
        "needs_reading": side.is_unsure,
        "reason": side.reason or None,
        "citations": [citation_json(each) for each in side.citations],
    }


def _term_json(term: Term) -> dict[str, Any]:
    return {
        "value": term.value.text if term.value else None,
        "currency": term.currency or None,
        "needs_reading": term.is_unsure,
        "working": term.working or None,
        "reason": term.reason or None,
        "citations": [citation_json(each) for each in term.citations],
    }


def _step_json(step: Step) -> dict[str, Any]:
    return {"period": step.period, "from": _day(step.starts), "to": _day(step.ends), "rent": _term_json(step.rent)}


def _link_json(link: Link) -> dict[str, Any]:
    return {
        "name": link.name,
        "kind": link.kind.value,
        "date": _day(link.dated),
        "in_hand": link.is_in_hand,
        "set_aside": link.set_aside or None,
        "citation": citation_json(link.citation),
    }


def _day(day: date | None) -> str | None:
    return day.isoformat() if day else None
