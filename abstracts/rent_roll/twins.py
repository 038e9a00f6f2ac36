"""Sheets of one workbook that list the same leases again: a copy, or a view with other figures."""

import re
from dataclasses import replace

from abstracts.lease_file import LeaseFile
from abstracts.rent_roll.records import Notice, TableReading
from reading.names import plain_words, suite_key, tenant_key

LEAST_SHARED = 0.8

_TODAYS = re.compile(r"\b(?:rent ?roll|rr|current|actuals?|in place|contract|certified|final)\b")
_ANOTHER_VIEW = re.compile(r"\b(?:market|copy|draft|backup|scenario|view|adjusted|asking|target|what if)\b| \d$")

Key = tuple[str, str, str]


def without_twins(tables: list[TableReading]) -> tuple[list[TableReading], list[Notice]]:
    """Twins that differ give way to the one whose name says that it is the roll. Else what differs stays empty."""
    if len({table.sheet for table in tables}) < 2:
        return tables, []
    leases = [{_key(lease): lease for lease in table.leases} for table in tables]
    kept, skipped = dict[int, TableReading](), list[Notice]()
    for n in sorted(range(len(tables)), key=lambda n: -_standing(tables[n])):
        twin = next((k for k in kept if _are_twins(tables[k], tables[n], leases[k], leases[n])), None)
        if twin is None:
            kept[n] = tables[n]
            continue
        differing = {
            key: items for key, lease in leases[n].items() if (items := _differences(lease, leases[twin].get(key)))
        }
        if differing and _standing(tables[twin]) == _standing(tables[n]):
            kept[twin], kept[n] = (
                _without(kept[twin], differing, tables[n]),
                _without(tables[n], differing, tables[twin]),
            )
        elif differing:
            skipped.append(
                Notice(tables[n].name, f"it lists the leases of sheet {tables[twin].sheet} with other values")
            )
            warning = Notice(tables[n].name, f"This sheet is not read: it has other values than {tables[twin].sheet}.")
            kept[twin] = replace(kept[twin], warnings=(*kept[twin].warnings, warning))
        elif tables[n].layout == tables[twin].layout and leases[n].keys() <= leases[twin].keys():
            skipped.append(Notice(tables[n].name, f"it repeats sheet {tables[twin].sheet}"))
        else:
            kept[n] = tables[n]
    return [kept[n] for n in sorted(kept)], skipped


def _key(lease: LeaseFile) -> Key:
    return plain_words(lease.property), suite_key(lease.suite), tenant_key(lease.tenant)


def _standing(table: TableReading) -> int:
    words = plain_words(table.sheet)
    return bool(_TODAYS.search(words)) - 2 * bool(_ANOTHER_VIEW.search(words))


def _are_twins(
    one: TableReading, other: TableReading, ones: dict[Key, LeaseFile], others: dict[Key, LeaseFile]
) -> bool:
    alike = (one.kind, one.as_of) == (other.kind, other.as_of) and (one.layout == other.layout or _standing(other) < 0)
    shared = len(ones.keys() & others.keys()) >= LEAST_SHARED * max(len(ones), len(others), 1)
    return alike and shared and one.sheet != other.sheet and not (one.supplement or other.supplement)


def _differences(lease: LeaseFile, twin: LeaseFile | None) -> set[str]:
    theirs = twin.values if twin else {}
    return {item for item, value in lease.values.items() if item in theirs and theirs[item].value != value.value}


def _without(table: TableReading, differing: dict[Key, set[str]], twin: TableReading) -> TableReading:
    leases, warnings = [], list(table.warnings)
    message = f"This value is left empty: sheet {twin.sheet} has another. Turn one of the two sheets off."
    for lease in table.leases:
        items = differing.get(_key(lease), set())
        warnings += [Notice(value.source, message) for item, value in lease.values.items() if item in items]
        values = {item: value for item, value in lease.values.items() if item not in items}
        leases.append(replace(lease, values=values, rent_steps=() if "base-rent" in items else lease.rent_steps))
    return replace(table, leases=tuple(leases), warnings=tuple(warnings))
