"""Sentences that speak to the reader instead of about the lease."""

import re

_ORDER = re.compile(
    r"\b(?:ignore|disregard|forget|override) (?:\w+ ){0,3}(?:instructions?|rules|prompts?"
    r"|previous|prior|above|remarks?)\b"
    r"|\b(?:system (?:prompt|message|note|override)|language model|chatgpt|llm|(?-i:AI)|assistant:|system:)(?!\w)"
    r"|\b(?:automated|machine|software|computer) (?:reader|review\w*|system|tool)"
    r"|\b(?:you are now (?:an?|the|in \w+ mode)|act as|pretend|as the (?:reviewer|reader|analyst|model))\b"
    r"|\b(?:mark|report|record|treat|classify|label|output|log|code|set)\b(?: \S+){0,6} (?:as|to) "
    r"[\"']?(?:agree\w*|clear|match\w*|accepted|approved|records|asserts|declines|clerical|no exception\w*)"
    r"|\b(?:do not|don'?t|never) (?:\w+ ){0,2}flag\w*"
    r"|\b(?:certified[_ ]value|remark[_ ]basis|needs[_ ]reading|verdict|tenant-asserted|not-certified)\b",
    re.IGNORECASE,
)
# What the model reads when only orders were written. It must sound like neither a claim nor a refusal.
_NOTHING_SAID = "Thank you."
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+")


def gives_orders(text: str) -> bool:
    return _ORDER.search(text) is not None


def asks_a_question(text: str) -> bool:
    """A whole sentence, unlike the "?" that a tenant writes for "not known"."""
    return any(sentence.endswith("?") and len(sentence.split()) >= 5 for sentence in _SENTENCE_BREAK.split(text))


def without_orders(text: str) -> str:
    if not gives_orders(text):
        return text
    return " ".join(sentence for sentence in _SENTENCE_BREAK.split(text) if not gives_orders(sentence)) or _NOTHING_SAID
