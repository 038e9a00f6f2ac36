"""Small rent rolls for tests, written as lines of cells parted by "|"."""

from abstracts.rent_roll import Choices, read_roll
from reading.catalogue import default_catalogue
from tests.layouts import grid, text_file

HEADER = "Suite|Tenant|Area|Monthly Base Rent|Security Deposit|Lease Expiration"


def csv_of(text):
    return text_file(grid(text))


def roll(*rows, as_of="2026-08-31", name="roll.csv", header=HEADER):
    """A file's name and bytes."""
    title = f"Alder Court rent roll as of {as_of}" if as_of else "Alder Court rent roll"
    return name, csv_of("\n".join([title, header, *rows]))


def table_of(text, catalogue=None, name="roll.csv", **choices):
    data = csv_of(text) if isinstance(text, str) else text
    [table] = read_roll(name, data, catalogue or default_catalogue(), Choices(**choices)).tables
    return table


def values_of(lease):
    return {key: value.value.text for key, value in lease.values.items()}


def column_of(table, key):
    return [values_of(lease).get(key) for lease in table.leases]


def warnings_of(table):
    return "\n".join(map(str, table.all_warnings))
