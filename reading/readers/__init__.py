"""Statements in, the two readings of each item out. No reader sees the buyer's file."""

from collections.abc import Sequence

from reading.catalogue import Catalogue
from reading.intake.pages import Page
from reading.readers.columns import read_columns
from reading.readers.local import read_locally
from reading.readers.records import Reading
from reading.statements.records import Statements


def read(statements: Statements, pages: Sequence[Page], catalogue: Catalogue, reader: str = "local") -> Reading:
    if reader == "columns":
        return read_columns(statements)
    if reader == "local":
        return read_locally(statements, pages, catalogue)
    if reader == "openai":
        from reading.readers.hosted import command_reader

        return command_reader().read(statements, pages, catalogue)
    raise ValueError(f'There is no reader named "{reader}".')
