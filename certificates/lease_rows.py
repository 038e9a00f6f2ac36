"""The rows of one lease's papers, side by side. No claim leaves the list because another paper arrived."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from certificates.rows import Row
from certificates.rulebook.records import Finding
from certificates.standing import Standing
from reading.readers.records import Basis
from reading.statements.records import CertificateKind
from reading.topics import OTHER
from reading.values import Value

_PARAGRAPH_NUMBER = re.compile(r"^\s*\(?(?:\d{1,2}|[a-z])[.)]\s")


def side_by_side(papers: Iterable[Sequence[Row]]) -> list[list[Row]]:
    """Each paper's rows, in the order given, with the claims marked that the return which counts does not repeat.

    A claim that several earlier versions make is marked on the latest of them.
    """
    marked = [list(rows) for rows in papers]
    if len(marked) < 2 or not any(rows and rows[0].certificate.counts for rows in marked):
        return marked
    counting, *others = sorted(filter(None, marked), key=lambda rows: rows[0].certificate.order)
    heard, keys = [counting], {row.key for row in counting if row.is_listed}
    for rows in filter(_is_a_return, others):
        is_listed_whole = rows[0].certificate.standing is Standing.UNSIGNED
        for at, row in enumerate(rows):
            if _is_claim(row) and not _is_heard(row, [counting] if is_listed_whole else heard):
                rows[at] = replace(row, needs_reading=True, not_repeated=True, carries_on=row.key not in keys)
                keys.add(row.key)
        heard.append(rows)
    return marked


def on_the_list(rows: Iterable[Row]) -> list[Row]:
    """Of rows from `side_by_side`."""
    return [
        row for row in rows if row.not_repeated or (row.is_listed and row.certificate.standing != Standing.SUPERSEDED)
    ]


def _is_a_return(rows: Sequence[Row]) -> bool:
    certificate = rows[0].certificate
    is_a_version = certificate.standing in (Standing.SUPERSEDED, Standing.UNSIGNED)
    return is_a_version and certificate.kind is CertificateKind.RETURN


def _is_claim(row: Row) -> bool:
    return row.is_listed and (row.topic is not None or bool(_assertions(row)))


def _assertions(row: Row) -> list[Finding]:
    """A bare Yes says that the landlord is in default, though no remark says how."""
    return [
        finding
        for finding in (row.finding, row.own)
        if finding
        if finding.basis is Basis.ASSERTS or (finding.is_exception and finding.certified == Value.of_answer(True))
    ]


def _is_heard(claim: Row, papers: Sequence[list[Row]]) -> bool:
    """Whether a listed row of these repeats it. That row then notes its key, so that annotations follow."""
    for rows in papers:
        for at, row in enumerate(rows):
            if row.is_listed and (row.not_repeated or row.certificate.counts) and _repeats(row, claim):
                rows[at] = replace(row, repeats=(*row.repeats, claim.key))
                return True
    return False


def _repeats(row: Row, claim: Row) -> bool:
    """Only the same words repeat a claim. Any others may be another claim, and both rows are listed."""
    if claim.topic is None:
        return row.key == claim.key and all(_is_asserted(each, _assertions(row)) for each in _assertions(claim))
    is_same_topic = row.topic is not None and claim.topic.key in (row.topic.key, OTHER)
    is_same_words = row.key == claim.key or (claim.citation is not None and _holds(row.quote, claim.quote))
    return is_same_topic and is_same_words and claim.amount in (None, row.amount)


def _is_asserted(claim: Finding, among: Iterable[Finding]) -> bool:
    return any(each.certified == claim.certified and _holds(_quote(each), _quote(claim)) for each in among)


def _quote(finding: Finding) -> str:
    return finding.citation.quote if finding.citation else ""


def _holds(words: str, part: str) -> bool:
    return _plain(_PARAGRAPH_NUMBER.sub("", part)) in _plain(words)


def _plain(words: str) -> str:
    return " " + " ".join(re.findall(r"\w+", words.casefold())) + " "
