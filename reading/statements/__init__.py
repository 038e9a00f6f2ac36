"""Pages in; out come each certificate's header, boxes, remarks and notes, every one pinned to its words."""

from collections.abc import Sequence
from dataclasses import replace

from reading.catalogue import Catalogue
from reading.intake.pages import Page
from reading.statements.packet import packet_statements
from reading.statements.packet_layout import is_packet
from reading.statements.records import Statements
from reading.values import Kind
from reading.values.currency import currency_in


def find_statements(
    pages: Sequence[Page], catalogue: Catalogue, form: Sequence[Page] | None = None
) -> list[Statements]:
    """One for each certificate in the document. `form` is its draft or the deal's blank form. Raises Refused."""
    if is_packet(pages):
        return [_with_currencies(packet_statements(pages, catalogue), catalogue)]
    # Imported here so that a batch of packets never loads the claims model's libraries.
    from reading.statements.returns import return_statements

    return [_with_currencies(each, catalogue) for each in return_statements(pages, catalogue, form)]


def _with_currencies(statements: Statements, catalogue: Catalogue) -> Statements:
    items = dict(statements.items)
    for each in (each for each in items.values() if catalogue.item(each.key).kind is Kind.MONEY):
        words = f"{each.box.pin.quote if each.box.pin else ''} {each.remark_text}"
        items[each.key] = replace(each, box=replace(each.box, currency=currency_in(words)))
    return replace(statements, items=items)
