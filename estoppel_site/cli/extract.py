"""`estoppel extract`: what the buyer's file carries, as an import would read it."""

import json
import sys
from dataclasses import asdict
from datetime import date, datetime
from pathlib import Path
from typing import Any

import click

from abstracts.lease_file import FileValue, LeaseFile, is_stale
from abstracts.lease_json import abstract_json, citation_json, right_json
from abstracts.rent_roll import Choices
from abstracts.rent_roll.records import TableReading
from estoppel_site.cli.abstract_text import abstract_lines
from estoppel_site.cli.answer_options import answer_options, as_an_option
from estoppel_site.cli.catalogue_option import catalogue_option
from estoppel_site.cli.given_files import named_files
from estoppel_site.cli.lease_options import lease_reader_option
from estoppel_site.cli.reading_sources import read_sources
from estoppel_site.cli.terminal import aligned, printable, say
from reading.catalogue import Catalogue
from reading.values import Kind


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path), metavar="FILE|DIR...")
@click.option("--format", "output", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option(
    "--as-of",
    type=click.DateTime(["%Y-%m-%d"]),
    help="The day for which leases' terms are given (default: today), and a roll's date in place of the one it prints.",
)
@lease_reader_option
@answer_options
@catalogue_option
def extract(
    paths: tuple[Path, ...],
    output: str,
    as_of: datetime | None,
    lease_reader: str,
    catalogue: Catalogue,
    answers: dict[str, str],
) -> None:
    """Print what rent rolls, lease abstracts, and leases with their amendments carry for each lease.

    Files, folders and ZIPs combine into one extract a lease. Exits 1 if a file is refused; the rest are still printed.
    """
    if not (files := named_files(paths)):
        raise click.UsageError(printable(f"There are no files in {', '.join(map(str, paths))}."))
    day = as_of.date() if as_of else None
    sources, _ = read_sources(files, catalogue, Choices(as_of=day, answers=answers), lease_reader)
    combined, tables = sources.combined(day or date.today()), sources.tables
    warnings = [notice.with_how_to_answer(as_an_option) for notice in combined.warnings]
    warnings += [
        f"{each.name}: This source is over 12 months old." for each in tables if is_stale(each.as_of, date.today())
    ]
    if output == "json":
        reply = {
            "suites": [_lease_json(lease, catalogue) for lease in combined.leases],
            "warnings": warnings,
            "tables": list(map(_table_json, tables)),
            "refused": list(map(asdict, sources.refused)),
        }
        click.echo(json.dumps(reply, indent=2))
    else:
        _print_text(combined.leases, tables, catalogue)
    say([*warnings, *(refusal.reason for refusal in sources.refused)], aside=True)
    sys.exit(1 if sources.refused else 0)


def _lease_json(lease: LeaseFile, catalogue: Catalogue) -> dict[str, Any]:
    amendments = [{"name": each.name, "date": each.dated and each.dated.isoformat()} for each in lease.amendments or ()]
    return {
        "property": lease.property,
        "suite": lease.suite,
        "suites": lease.suites,
        "tenant": lease.tenant,
        "area": None if lease.area is None else str(lease.area),
        "values": {key: lease.values[key].value.text if key in lease.values else None for key in catalogue.keys},
        "sources": {key: _source_json(value) for key, value in lease.values.items()},
        "rent_steps": [
            {"from": step.starts.isoformat() if step.is_dated else None, "rent": step.rent.value.text}
            for step in lease.rent_steps
        ],
        "amendments": None if lease.amendments is None else amendments,
        "notes": lease.notes,
        "needs_reading": [key for key in catalogue.keys if _is_unsure(lease, key)],
        "rights": [right_json(right) for right in lease.abstract.rights if right.stands] if lease.abstract else [],
        "lease": abstract_json(lease.abstract) if lease.abstract else None,
    }


def _is_unsure(lease: LeaseFile, key: str) -> bool:
    """Of the value printed. That is an empty one too, where the lease may hold one that could not be read."""
    if value := lease.values.get(key):
        return value.is_unsure
    term = lease.abstract.terms.get(key) if lease.abstract else None
    return term is not None and term.is_unsure


def _source_json(value: FileValue) -> dict[str, Any]:
    others = [{"value": other.value.text, **_source_json(other)} for other in value.others]
    as_of = value.as_of and value.as_of.isoformat()
    return {
        "source": value.source,
        "as_of": as_of,
        "working": value.working,
        "currency": value.currency or None,
        "others": others,
        "citations": [citation_json(each) for each in value.citations],
        "doubt": value.doubt or None,
    }


def _table_json(table: TableReading) -> dict[str, Any]:
    return {
        "source": table.name,
        "kind": table.kind,
        "as_of": table.as_of and table.as_of.isoformat(),
        "header_rows": table.header_rows,
        "columns": [{"column": each.place, "heading": each.heading, "holds": each.meaning} for each in table.columns],
        "totals": [str(tie.notice) for tie in table.ties],
        "questions": list(map(asdict, table.questions)),
        "skipped": list(map(str, table.skipped)),
    }


def _print_text(leases: list[LeaseFile], tables: list[TableReading], catalogue: Catalogue) -> None:
    items = [item for item in catalogue.items if any(item.key in lease.values for lease in leases)]
    figures = [3, *(place for place, item in enumerate(items, 4) if item.kind in (Kind.MONEY, Kind.COUNT))]
    rows = [["Property", "Suite", "Tenant", "Area", *(item.key for item in items)]]
    for lease in leases:
        values = [_shown(lease.values.get(item.key)) for item in items]
        rows.append([lease.property, lease.suite, lease.tenant, f"{lease.area:,}" if lease.area else "", *values])
    say(aligned(rows, figures=figures) if leases else ())
    for abstract in filter(None, (lease.abstract for lease in leases)):
        say(["", *abstract_lines(abstract, catalogue)])
    for table in tables:
        dated = f"as of {table.as_of.isoformat()}" if table.as_of else "undated"
        click.echo(f"\n{printable(table.name)}: {table.kind.label}, {dated}. Leases: {len(table.leases)}.", nl=False)
        click.echo(f" Rows skipped: {len(table.skipped)}.")
        say(str(tie.notice) for tie in table.ties)


def _shown(value: FileValue | None) -> str:
    return f"{value.display}{' (to read)' * value.is_unsure}" if value else ""
