"""A packet's own extract, as a source of the buyer's file. A rent roll that has the lease comes before it."""

from collections.abc import Sequence

from abstracts.lease_file import FileValue, LeaseFile
from reading.catalogue import Catalogue
from reading.intake.pages import Page
from reading.statements.packet import packet_extract

OWN_EXTRACT = "It carries its own extract."


def packet_file(pages: Sequence[Page], catalogue: Catalogue) -> LeaseFile | None:
    """None for any document but a packet that carries an extract."""
    if (extract := packet_extract(pages, catalogue)) is None:
        return None
    header, source = extract.header, "the packet's abstract extract"
    values = {key: FileValue(value, f"{source}, row {row}") for key, (row, value) in extract.rows.items()}
    return LeaseFile(header.property, header.suites, header.tenant, values=values, premises=extract.premises)
