"""The catalogue's words for an item, found in text."""

import re
from functools import cache

from reading.catalogue import Catalogue, Item
from reading.topics import Topic


@cache
def cue_pattern(item: Item | Topic) -> re.Pattern[str]:
    words = sorted((*item.words, item.label), key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)", re.IGNORECASE)


def items_named(text: str, catalogue: Catalogue) -> list[str]:
    return [item.key for item in catalogue.items if cue_pattern(item).search(text)]
