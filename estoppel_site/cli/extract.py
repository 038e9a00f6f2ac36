"""`estoppel extract`: what the buyer's file carries, as an import would read it."""

import json
import sys
from dataclasses import asdict
from datetime import date, datetime
from pathlib import Path
from typing import Any

import click

from abstracts.lease_file import FileValue, LeaseFile, is_stale
from abstracts.questions import check_answers
from abstracts.rent_roll import Choices, RollRefused, combine, read_roll, require_leases
from abstracts.rent_roll.records import TableReading
from abstracts.rent_roll.sheets.grid import MOST_BYTES
from estoppel_site.cli.answer_options import answer_options, as_an_option
from estoppel_site.cli.catalogue_option import catalogue_option
from estoppel_site.cli.terminal import aligned, printable, say
from reading.catalogue import Catalogue
from reading.values import Kind


@click.command()
@click.argument("rolls", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--format", "output", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option("--as-of", type=click.DateTime(["%Y-%m-%d"]), help="The files' date, in place of the one they print.")
@answer_options
@catalogue_option
def extract(
    rolls: tuple[Path, ...], output: str, as_of: datetime | None, catalogue: Catalogue, answers: dict[str, str]
) -> None:
    """Print what rent rolls and lease abstracts carry for each lease.

    Several files combine into one extract a lease. Exits 1 if a file is refused; the rest are still printed.
    """
    tables, refusals = _read(rolls, catalogue, Choices(as_of=as_of.date() if as_of else None, answers=answers))
    if not refusals:  # a refused file may be the one that asks
        check_answers(answers, [question for table in tables for question in table.questions])
    combined = combine(tables, catalogue)
    notices = [notice for table in tables for notice in table.all_warnings] + combined.warnings
    warnings = [notice.with_how_to_answer(as_an_option) for notice in notices]
    warnings += [
        f"{each.name}: This source is over 12 months old." for each in tables if is_stale(each.as_of, date.today())
    ]
    if output == "json":
        suites = [_lease_json(lease, catalogue) for lease in combined.leases]
        reply = {"suites": suites, "warnings": warnings, "tables": list(map(_table_json, tables)), "refused": refusals}
        click.echo(json.dumps(reply, indent=2))
    else:
        _print_text(combined.leases, tables, catalogue)
    say([*warnings, *(refusal["reason"] for refusal in refusals)], aside=True)
    sys.exit(1 if refusals else 0)


def _read(
    rolls: tuple[Path, ...], catalogue: Catalogue, choices: Choices
) -> tuple[list[TableReading], list[dict[str, str]]]:
    tables: list[TableReading] = []
    refusals = []
    for path in rolls:
        name = click.format_filename(path.name)
        try:
            with path.open("rb") as file:
                tables += require_leases(read_roll(name, file.read(MOST_BYTES + 1), catalogue, choices)).tables
        except (RollRefused, OSError) as error:
            refusals.append({"source": name, "reason": str(error)})
    return tables, refusals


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
    }


def _source_json(value: FileValue) -> dict[str, Any]:
    others = [{"value": other.value.text, **_source_json(other)} for other in value.others]
    as_of = value.as_of and value.as_of.isoformat()
    return {
        "source": value.source,
        "as_of": as_of,
        "working": value.working,
        "currency": value.currency or None,
        "others": others,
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
        values = [lease.values[item.key].display if item.key in lease.values else "" for item in items]
        rows.append([lease.property, lease.suite, lease.tenant, f"{lease.area:,}" if lease.area else "", *values])
    say(aligned(rows, figures=figures) if leases else ())
    for table in tables:
        dated = f"as of {table.as_of.isoformat()}" if table.as_of else "undated"
        click.echo(f"\n{printable(table.name)}: {table.kind.label}, {dated}. Leases: {len(table.leases)}.", nl=False)
        click.echo(f" Rows skipped: {len(table.skipped)}.")
        say(str(tie.notice) for tie in table.ties)
