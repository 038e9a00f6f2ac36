"""Pages in; out come each certificate's header, boxes, remarks and notes, every one pinned to its words."""

from collections.abc import Sequence

from reading.catalogue import Catalogue
from reading.intake.pages import Page
from reading.statements.packet import packet_statements
from reading.statements.packet_layout import is_packet
from reading.statements.records import Statements


def find_statements(
    pages: Sequence[Page], catalogue: Catalogue, form: Sequence[Page] | None = None
) -> list[Statements]:
    """One for each certificate in the document. `form` is its draft or the deal's blank form. Raises Refused."""
    if is_packet(pages):
        return [packet_statements(pages, catalogue)]
    # Imported here so that a batch of packets never loads the claims model's libraries.
    from reading.statements.returns import return_statements

    return return_statements(pages, catalogue, form)
