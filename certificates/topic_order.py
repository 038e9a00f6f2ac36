"""A topic's label and weight, for a key that a stored check names."""

from functools import cache

from reading.catalogue import Catalogue
from reading.topics import OTHER, Topic, shipped_topics


def topic_of(key: str, catalogue: Catalogue) -> Topic:
    """A team's own topic may have left the catalogue since, and is then called by its key."""
    known = (topic for topic in catalogue.all_topics if topic.key == key)
    return next(known, None) or Topic(key, key.replace("-", " ").capitalize())


@cache
def weight_of(key: str) -> tuple[bool, int, str]:
    """Sorts the weightiest first, then a team's own, then "other". Rows' keys rest on it, so it needs no catalogue."""
    shipped = [topic.key for topic in shipped_topics()]
    return key == OTHER, shipped.index(key) if key in shipped else len(shipped), key
