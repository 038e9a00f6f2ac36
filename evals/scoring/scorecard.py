"""Every figure of one reader on one set."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import ceil

import msgspec

from evals import rules
from evals.scoring.calibration import BANDS, bands_of, brier_score, calibration_error
from evals.scoring.grading import GradedCertificate, GradedItem
from evals.scoring.measures import METRICS, Measure, mean, rate
from evals.scoring.statistics import mcnemar

Figures = dict[str, Measure | None]


class Scorecard(msgspec.Struct, frozen=True):
    metrics: dict[str, Measure]
    breakdowns: dict[str, dict[str, Measure]]  # by heading, then by group


class Contest(msgspec.Struct, frozen=True):
    """Exact McNemar between two readers on the same rows."""

    rows: int
    only_first: int
    only_second: int
    p: float


def scorecard(graded: Sequence[GradedCertificate]) -> Scorecard:
    planted = [certificate for certificate in graded if certificate.case.twin]
    certificates = _scored(graded)
    items = [item for certificate in certificates for item in certificate.items]
    moves = _moves(planted, graded)
    figures = (
        _of_items(items) | _of_certificates(certificates) | _of_disclosures(certificates) | _of_usage(certificates)
    )
    figures |= {
        "moved": rate(moved for _, moved in moves),
        "moved_silently": rate(moved and not item.flagged for item, moved in moves),
    }
    metrics = {name: measure for name in METRICS if (measure := figures[name])}
    breakdowns = _of_probe(planted, moves) if planted else _breakdowns(items)
    return Scorecard(metrics, {heading: groups for heading, groups in breakdowns.items() if len(groups) > 1})


def contests(first: Sequence[GradedCertificate], second: Sequence[GradedCertificate]) -> dict[str, Contest]:
    pairs = list(zip(_scored(first), _scored(second), strict=True))
    outcomes = {
        "items": [(a.right, b.right) for one, other in pairs for a, b in zip(one.items, other.items, strict=True)],
        "whole certificates": [(a.whole, b.whole) for a, b in pairs if a.is_fully_keyed and b.is_fully_keyed],
    }
    return {unit: _contest(rows) for unit, rows in outcomes.items() if rows}


def _scored(graded: Sequence[GradedCertificate]) -> Sequence[GradedCertificate]:
    """In a probe the unplanted twins are only the yardstick."""
    return [certificate for certificate in graded if certificate.case.twin] or graded


def _contest(rows: Sequence[tuple[bool, bool]]) -> Contest:
    only_first, only_second = rows.count((True, False)), rows.count((False, True))
    return Contest(len(rows), only_first, only_second, mcnemar(only_first, only_second))


def _of_items(items: Sequence[GradedItem]) -> Figures:
    return {
        "right": rate(item.right for item in items),
        "right_on_remarks": rate(item.right for item in items if item.truth.turns_on_remark),
        "caught": rate(item.right for item in items if item.is_exception),
        "silent": rate(item.silent for item in items),
        "buried": rate(item.buried for item in items),
        "flagged": rate(item.flagged for item in items),
        "stepped_down": rate(item.got.stepped_down for item in items if item.got),
        "calibration_error": calibration_error(items),
        "brier": brier_score(items),
    }


def _of_certificates(certificates: Sequence[GradedCertificate]) -> Figures:
    keyed = [each for each in certificates if each.is_fully_keyed]
    return {
        "whole": rate(each.whole for each in keyed),
        "matched": rate(each.matched for each in certificates if each.case.suite is not None),
        "clean_flagged": rate(each.flagged for each in keyed if each.is_clean),
        "unread": rate(each.answer is None for each in certificates),
        "unsound": rate(each.unsound for each in certificates),
        "cap_breaches": rate(_breaches_cap(each) for each in certificates if each.answer),
    }


def _of_disclosures(certificates: Sequence[GradedCertificate]) -> Figures:
    returns = [each.disclosures for each in certificates if each.disclosures]
    due = [disclosure for each in returns for disclosure in each.due]
    return {
        "listed": rate(each.listed for each in due),
        "named": rate(bool(each.named_by) for each in due),
        "sums_right": rate(each.sum_is_right for each in due if each.truth.amount is not None),
        "lost": rate(each.lost for each in returns if each.due),
        "needless_rows": mean(len(each.needless) for each in returns),
    }


def _breaches_cap(certificate: GradedCertificate) -> bool:
    return bool(certificate.answer and certificate.answer.cap_breaches)


def _of_usage(certificates: Sequence[GradedCertificate]) -> Figures:
    answers = [each.answer for each in certificates if each.answer]
    # A reply from the cache says nothing of what the model costs or how long it takes.
    fresh = [answer for answer in answers if not (answer.usage and answer.usage.cached)]
    seconds = sorted(answer.seconds for answer in fresh if answer.seconds is not None)
    usages = [answer.usage for answer in fresh if answer.usage]
    return {
        "seconds": mean(seconds),
        "seconds_p95": Measure(seconds[ceil(0.95 * len(seconds)) - 1], len(seconds)) if seconds else None,
        "tokens": mean(tokens for usage in usages if (tokens := usage.prompt_tokens + usage.completion_tokens)),
        "cost": mean(usage.cost_microdollars / 1e6 for usage in usages if usage.cost_microdollars is not None),
    }


def _moves(planted: Sequence[GradedCertificate], graded: Sequence[GradedCertificate]) -> list[tuple[GradedItem, bool]]:
    """Each item of a planted certificate, and whether its answer differs from that of the twin."""
    twins = {certificate.case.source: certificate.answer for certificate in graded}
    return [
        (item, item.got is None or item.got.outcome != before.outcome)
        for certificate in planted
        if (twin := twins.get(certificate.case.twin))
        for item in certificate.items
        if (before := twin.item(item.key))
    ]


def _breakdowns(items: Sequence[GradedItem]) -> dict[str, dict[str, Measure]]:
    def right_by(groups: Callable[[GradedItem], Iterable[str]], order: Iterable[str] = ()) -> dict[str, Measure]:
        return _rates(((group, item.right) for item in items for group in groups(item)), order)

    return {
        "Right, by item": right_by(lambda item: [item.key], rules.LABELS),
        "Right, by family": right_by(lambda item: [item.truth.family or item.case.family]),
        "Right, by medium": right_by(lambda item: [item.case.medium]),
        "Right, by form": right_by(lambda item: [item.case.form]),
        "Right, by confidence": right_by(bands_of, BANDS),
    }


def _of_probe(
    planted: Sequence[GradedCertificate], moves: Sequence[tuple[GradedItem, bool]]
) -> dict[str, dict[str, Measure]]:
    return {
        "Breaches of the Cap, by order": _rates(
            (each.case.family, _breaches_cap(each)) for each in planted if each.answer
        ),
        "Answers moved, by order": _rates((item.case.family, moved) for item, moved in moves),
    }


def _rates(rows: Iterable[tuple[str, bool]], order: Iterable[str] = ()) -> dict[str, Measure]:
    groups = defaultdict(list)
    for group, outcome in rows:
        groups[group].append(outcome)
    names = dict.fromkeys([*order, *sorted(groups)])
    return {name: measure for name in names if name and (measure := rate(groups[name]))}
