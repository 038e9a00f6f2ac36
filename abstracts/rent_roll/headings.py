"""What a heading says that its column holds."""

from functools import lru_cache

from abstracts.rent_roll.heading_rules import RULES, VAGUE, Rule
from abstracts.rent_roll.meanings import PERIODIC, UNUSED, Meaning, Period, Role
from abstracts.rent_roll.vocabulary import heading_words
from reading.catalogue import Catalogue

_ROLES = frozenset(Role)
_PERIODS = frozenset(Period)


def meaning_of(heading: str, catalogue: Catalogue) -> Meaning | None:
    """None for a heading that says nothing known; UNUSED for one known to be of no use, such as market rent."""
    if code := catalogue.column_meaning(heading):
        return Meaning.declared(code)
    words = heading_words(heading)
    for item in catalogue.items:
        if item.key not in _ROLES and words in {heading_words(name) for name in (item.key, item.label, *item.words)}:
            return Meaning(item.key, rank=9)
    return _by_rule(words) if words else None


@lru_cache(maxsize=16384)
def _by_rule(words: str) -> Meaning | None:
    rule = next((rule for rule in RULES if rule.pattern.fullmatch(words)), None)
    if rule is None:
        return None
    if rule.role is Role.IGNORED:
        return UNUSED
    return _with_period(rule, words.split()) if rule.role in PERIODIC else Meaning(rule.role, rank=rule.rank)


def _with_period(rule: Rule, words: list[str]) -> Meaning:
    # In "Annual Rent, Monthly" the last counts: the first is a label over several columns.
    period = next((Period(word) for word in reversed(words) if word in _PERIODS), None)
    return Meaning(rule.role, period, "psf" in words, rule.rank + ("current" in words and rule.rank > VAGUE))
