"""Importing a rent roll, from its bytes to stored extracts; how that grows; and how soon a bad file is refused."""

import csv
import io
import os
import time
from collections.abc import Iterator
from datetime import date

import django
import xlsxwriter
from django.core.management import call_command

from abstracts.rent_roll import RollRefused, read_roll
from abstracts.rent_roll.sheets.grid import MOST_BYTES
from evals.benchmarks.measurement import Measurement
from reading.catalogue import default_catalogue

SUITES = 10_000
SUITES_A_PROPERTY = 200
HEADER = ["Property", "Suite", "Tenant", "Area", "Lease From", "Lease To", "Monthly Base Rent", "Annual Base Rent"]
HEADER += ["Security Deposit", "Renewal Options"]

Row = list[str | float | date]


def run(scale: float = 1.0) -> list[Measurement]:
    os.environ["DJANGO_SETTINGS_MODULE"] = "estoppel_site.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    suites = max(int(SUITES * scale), 100)
    _import_seconds([_workbook(50)])  # so that loading code is not timed
    [tenth] = _import_seconds([_workbook(suites // 10)])
    first, second = _import_seconds([_workbook(suites), _workbook(suites, increase=1.03)])
    [from_text] = _import_seconds([_text(suites)])
    return [
        Measurement(f"{suites:,} suites from XLSX", first, "s", at_most=10),
        Measurement(f"{suites:,} suites from CSV", from_text, "s", at_most=10),
        Measurement("a newer roll of the same suites, every rent changed", second, "s", at_most=10),
        Measurement("time for ten times the suites", first / tenth, "x", at_most=12),
        Measurement("refusing an oversized file", _refusal_seconds(b"a" * (MOST_BYTES + 1)), "s", at_most=1),
        Measurement(
            "refusing a workbook that is cut short", _refusal_seconds(_workbook(suites)[:-2000]), "s", at_most=1
        ),
    ]


def _import_seconds(editions: list[bytes]) -> list[float]:
    """Each edition in turn, into one new acquisition."""
    from abstracts.services.acquisitions import create_acquisition
    from abstracts.services.imports import import_files

    acquisition = create_acquisition("Benchmark", None)
    seconds = []
    for data in editions:
        started = time.perf_counter()
        version = import_files(acquisition, [("roll", data)], None)
        seconds.append(time.perf_counter() - started)
        if version.record.uncarried != ("prepaid-rent", "landlord-default") or version.notes.warnings:
            raise RuntimeError("The roll was not read whole.")
    return seconds


def _refusal_seconds(data: bytes) -> float:
    started = time.perf_counter()
    try:
        read_roll("roll.xlsx", data, default_catalogue())
    except RollRefused:
        return time.perf_counter() - started
    raise RuntimeError("The file was not refused.")


def _rows(suites: int, increase: float) -> Iterator[Row]:
    yield [f"Rent roll as of {'October 1' if increase > 1 else 'August 31'}, 2026"]
    yield list(HEADER)
    for n in range(suites):
        home, place = divmod(n, SUITES_A_PROPERTY)
        area = 800 + n * 37 % 5000
        rent = round(area * (1.5 + n % 97 / 100) * increase, 2)
        term = [date(2015 + n % 10, 1 + n % 12, 1), date(2028 + n % 11, 1 + n % 12, 28)]
        names = [f"Plaza {home}", str(100 + place), f"Tenant {n} LLC"]
        yield [*names, area, *term, rent, round(rent * 12, 2), area * 2, f"{1 + n % 3} x 5 yrs"]


def _workbook(suites: int, increase: float = 1.0) -> bytes:
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True, "default_date_format": "m/d/yyyy"}) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(_rows(suites, increase)):
            sheet.write_row(number, 0, row)
    return stream.getvalue()


def _text(suites: int) -> bytes:
    stream = io.StringIO()
    csv.writer(stream).writerows(map(_as_typed, row) for row in _rows(suites, 1.0))
    return stream.getvalue().encode()


def _as_typed(cell: str | float | date) -> str:
    if isinstance(cell, date):
        return f"{cell.month}/{cell.day}/{cell.year}"
    return f"${cell:,.2f}" if isinstance(cell, float) else str(cell)
