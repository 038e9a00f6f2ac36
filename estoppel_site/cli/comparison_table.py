"""What `estoppel compare` prints for people. Every word from a document passes through `printable`."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence

import click

from abstracts.lease_sides import InLease
from abstracts.telling_words import telling_words
from certificates.compared import Compared, Refusal, Said
from certificates.rows import said_by
from certificates.rulebook.records import Finding, Verdict
from certificates.standing import Standing
from certificates.topic_order import topic_of, weight_of
from estoppel_site.cli.terminal import aligned, printable
from reading.catalogue import Catalogue
from reading.intake.pages import Pin
from reading.readers.records import Usage
from reading.statements.records import CertificateKind, ChangeKind, Note
from reading.values import dollars

LONGEST_CLAUSE = 260  # letters
_HEADINGS = ("#", "Item", "File", "Certified", "Verdict", "At issue", "")
_FIGURE_COLUMNS = (0, 2, 3, 5)
_COLOURS = {Verdict.TENANT_ASSERTED: "red", Verdict.CLERICAL: "yellow", Verdict.NOT_CERTIFIED: "yellow", None: "yellow"}
_SHOWN_CHANGES = (ChangeKind.ADDED, ChangeKind.STRUCK, ChangeKind.LEFT_OUT, ChangeKind.QUALIFIED)


def print_comparison(results: Sequence[Compared | Refusal], catalogue: Catalogue) -> None:
    compared = [result for result in results if isinstance(result, Compared)]
    refusals = [result for result in results if isinstance(result, Refusal)]
    blocks = [list(_certificate(each, catalogue)) for each in compared]
    blocks += [[_wrapped(f"Refused: {_source(each)}: {each.reason}", indent=0)] for each in refusals]
    blocks.append([*_summary(compared, len(refusals)), *_usage(compared)])
    text = "\n\n".join("\n".join(lines) for lines in blocks)
    # A Windows pipe may not have every letter of a tenant's name.
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, errors="replace").decode(encoding))


def _certificate(compared: Compared, catalogue: Catalogue) -> Iterator[str]:
    is_beside, (notes, notices) = compared.placing.standing.is_beside, said_by(compared.facts(), compared.check)
    yield click.style(printable(f"{_source(compared)}: {_identity(compared)}"), bold=True)
    yield _wrapped("It certifies no item." if is_beside else _outcome(compared), indent=2)
    if compared.file is None:
        likely = "; ".join(f"{lease.suite} {lease.tenant}" for lease in compared.suggestions)
        yield _wrapped(f"{compared.match_reason} It may be: {likely}." if likely else compared.match_reason, indent=2)
    if is_beside:
        for row in compared.rows():
            if row.needs_reading and row.key in catalogue.keys:
                yield _wrapped(f'To read: {row.label}: "{row.quote}" {row.reason}', indent=2)
                yield from _struck(compared, row.pins)
    else:
        yield from _table(compared)
    for note in sorted(notes, key=lambda note: weight_of(note.topic)):
        yield from _disclosure(note, compared, catalogue)
    for notice in notices:
        topic = f"{topic_of(notice.topic, catalogue).label}: " if notice.topic else ""
        yield _wrapped(f"{'To read' if notice.needs_reading else 'Notice'}: {topic}{notice.message}", indent=2)
    for said in compared.beside:
        yield _from_another_paper(said)
        yield from _struck(said.paper, said.row.pins)
    for change in compared.statements.redline:
        if change.kind in _SHOWN_CHANGES:
            yield _wrapped(f'Redline, {change.kind}: "{change.text.strip()}"', indent=2)


def _from_another_paper(said: Said) -> str:
    row = said.row
    about = ", ".join(filter(None, [row.label, row.said_on and row.said_on[0].lower() + row.said_on[1:]]))
    words = f'"{row.quote}"' if row.citation else row.reason
    return _wrapped(f"To read, in {_source(said.paper)}: {about}: {words}", indent=2)


def _disclosure(note: Note, compared: Compared, catalogue: Catalogue) -> Iterator[str]:
    pins = (note.pin, *note.continued)
    about = [topic_of(note.topic, catalogue).label]
    about += [f"the tenant states {note.amount.display}"] if note.amount else []
    about += [f"the file has {note.filed.display}"] if note.filed else []
    pages = f"pages {pins[0].page} to {pins[-1].page}" if pins[0].page != pins[-1].page else f"page {pins[0].page}"
    opening = "To read" if note.needs_reading else "Note"
    yield _wrapped(f'{opening}: {", ".join(about)}: "{note.quote}" ({pages})', indent=2)
    yield from _struck(compared, pins)
    if side := compared.check.in_lease.get(note.topic):
        yield _wrapped(_in_lease(side), indent=7)


def _in_lease(side: InLease) -> str:
    said = side.value.display if side.value else side.says.value
    quoted = telling_words(side.term, LONGEST_CLAUSE) if side.term else [(e, e.pin.quote) for e in side.citations[:1]]
    clauses = [f'"{words}" ({each.source}, page {each.pin.page})' for each, words in quoted if words]
    working = f"Working: {side.term.working}." if side.term and side.term.working else ""
    return " ".join(filter(None, [f"Lease: {said}{', unsure' * side.is_unsure}.", side.reason, working, *clauses]))


def _struck(compared: Compared, pins: Sequence[Pin]) -> Iterator[str]:
    return (_wrapped(f'Struck out: "{words}"', indent=7) for pin in pins for words in compared.struck_in(pin))


def _source(result: Compared | Refusal) -> str:
    return f"{result.source} > {result.part}" if result.part else result.source


def _identity(compared: Compared) -> str:
    header, file = compared.statements.header, compared.file
    names = [file.property, file.suite, file.tenant] if file else ["no lease matched", header.tenant]
    states = [header.paper or header.kind.value] * (header.kind is not CertificateKind.RETURN)
    states += ["kind unclear"] * (compared.placing.standing is Standing.KIND_UNSURE)
    states += ["superseded"] * compared.superseded + ["order unclear"] * compared.placing.order_unclear
    return ", ".join(filter(None, names)) + "".join(f" ({state})" for state in states)


def _outcome(compared: Compared) -> str:
    check = compared.check
    if not check.exception_items:
        return "CLEAR, with something to read" if compared.needs_reading else "CLEAR"
    totals = {"Monthly rent": check.monthly_rent_at_issue, "Balances": check.balances_at_issue}
    amounts = "".join(f" {name} at issue {dollars(cents, signed=True)}." for name, cents in totals.items() if cents)
    return f"EXCEPTIONS: {', '.join(map(str, check.exception_items))}.{amounts}"


def _table(compared: Compared) -> Iterator[str]:
    findings = compared.check.findings
    rows = [_HEADINGS, *(_cells(finding) for finding in findings)]
    for finding, line in zip([None, *findings], aligned(rows, figures=_FIGURE_COLUMNS), strict=True):
        colour = _COLOURS.get(finding.verdict) if finding and finding.is_exception else None
        yield click.style(f"  {line}", fg=colour, dim=finding is None)
        if finding and (finding.is_exception or finding.needs_reading):
            struck = [f'Struck out: "{words}"' for words in compared.struck_in(finding.citation)]
            grounds = [finding.citation and _quote(finding.citation), *struck, finding.working, finding.reason]
            side = compared.check.in_lease.get(finding.key)
            grounds += [_in_lease(side)] if side and side.value else []
            yield from (_wrapped(words, indent=7) for words in grounds if words)


def _cells(finding: Finding) -> tuple[str, ...]:
    has_amount = finding.has_amount and finding.amount_at_issue
    return (
        str(finding.number),
        printable(finding.label),
        finding.file.value.display if finding.file else "no value",
        finding.certified.display if finding.certified else "nothing",
        finding.verdict or "no verdict",
        dollars(finding.amount_at_issue or 0, signed=True) if has_amount else "",
        "to read" if finding.needs_reading else "",
    )


def _summary(compared: Sequence[Compared], refused: int) -> Iterator[str]:
    certifying = [each for each in compared if not each.placing.standing.is_beside]
    clear = [each.needs_reading for each in certifying if not each.check.exception_items]
    counts = {
        "with exceptions": len(certifying) - len(clear),
        "clear with something to read": clear.count(True),
        "clear": clear.count(False),
    }
    if others := len(compared) - len(certifying):
        counts["of other kinds"] = others
    tally = ", ".join(f"{count:,} {name}" for name, count in counts.items())
    unmatched = sum(each.file is None for each in compared)
    yield f"{len(compared):,} read: {tally}. {unmatched:,} unmatched, {refused:,} refused."


def _usage(compared: Sequence[Compared]) -> Iterator[str]:
    spent: list[Usage] = [each.reading.usage for each in compared if each.reading.usage]
    if not spent:
        return
    costs = [usage.cost_microdollars for usage in spent if usage.cost_microdollars is not None]
    yield (
        f"Hosted model: {sum(u.calls for u in spent):,} calls, {sum(u.cached for u in spent):,} from the cache, "
        f"{sum(u.prompt_tokens for u in spent):,} tokens in and {sum(u.completion_tokens for u in spent):,} out, "
        f"{sum(u.seconds for u in spent):,.1f} s" + (f", ${sum(costs) / 1e6:,.4f}." if costs else ".")
    )


def _quote(pin: Pin) -> str:
    return f'"{pin.quote}" (page {pin.page})'


def _wrapped(words: str, indent: int) -> str:
    width = max(40, min(shutil.get_terminal_size((120, 0)).columns, 120))
    wrapper = textwrap.TextWrapper(width, " " * indent, " " * (indent + 2), break_on_hyphens=False)
    return wrapper.fill(printable(" ".join(words.split())))
