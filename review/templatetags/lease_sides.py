"""How a lease's value and its two neighbours are written on the screens."""

from django import template

from abstracts.folding.records import Term
from abstracts.lease_file import FileValue, in_currency
from certificates.rows import Sides
from review.reports.cells import in_words, value_cell
from review.reports.differences import returned_cell

register = template.Library()


@register.filter
def figure(given: Term | FileValue) -> str:
    return in_currency(in_words(value_cell(given.value)), given.currency) if given.value else ""


@register.filter
def returned(sides: Sides) -> str:
    return in_words(returned_cell(sides))
