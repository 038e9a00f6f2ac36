from django import template

from abstracts.citations import clause_url
from abstracts.lease_file import in_currency
from abstracts.telling_words import telling_words

register = template.Library()
register.filter(clause_url)
register.filter(in_currency)
register.filter(telling_words)


@register.filter
def file_name(path: str) -> str:
    return path.rpartition("/")[2]
