from django import template

from certificates.topic_order import topic_of
from reading.catalogue import Catalogue
from review.selectors.as_drawn import form_state

register = template.Library()
register.filter(form_state)


@register.filter
def topic_label(key: str, catalogue: Catalogue) -> str:
    return topic_of(key, catalogue).label
