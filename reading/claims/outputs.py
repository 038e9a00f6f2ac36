"""What each output of the model's head means. The trained file lists its own, so no code knows their order."""

from enum import StrEnum
from typing import NamedTuple


class Stance(StrEnum):
    GIVES = "gives"  # a figure of the topic. A figure is one topic's at most, so these outputs share a softmax.
    STATES = "states"
    DENIES = "denies"
    LEAVES_OPEN = "leaves open"  # a blank, a non-answer or a reference to the lease
    REMARKS = "remarks"  # the tenant's own explanation, claim or refusal
    MENTIONS = "mentions"  # only its label was found, in words that no model has read
    NAMES = "names"  # the very words are wanted: a name, or a disclosure's sum


class Output(NamedTuple):
    stance: Stance
    topic: str


NO_TOPIC = Output(Stance.GIVES, "")
DISCLOSES = Output(Stance.STATES, "any disclosure")
PROMPTS = Output(Stance.STATES, "prompt for exceptions")
SUM = Output(Stance.NAMES, "sum")

# Figures that are no item, but that code works from.
ANNUAL_RENT, PAID_THROUGH = "annual-rent", "paid-through"
OPTIONS_GRANTED, OPTIONS_USED = "options-granted", "options-used"
COMMENCEMENT, DATE_SIGNED = "commencement-date", "date-signed"
