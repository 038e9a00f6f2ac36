"""The words of a reminder, which a person sends from their own mail.

It goes to a tenant, so it holds nothing of the buyer's file, the findings, the team's notes or the deal's name.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from certificates.standing import Standing
from review.reports.cells import in_words
from review.selectors.chasing import Chased
from review.templatetags.desk import suite


@dataclass(frozen=True)
class Reminder:
    subject: str
    body: str

    @property
    def link(self) -> str:
        """It names no recipient, since the file holds no addresses."""
        fields = {"subject": self.subject, "body": self.body.replace("\n", "\r\n")}
        return f"mailto:?{urlencode(fields, quote_via=quote)}"


def reminder_for(chased: Chased, sender: str) -> Reminder:
    place = chased.lease.place
    premises = _one_line(", ".join(filter(None, (suite(place.suite), place.building))))
    certificate = f"estoppel certificate for {premises}" if premises else "estoppel certificate"
    said = _of_a_stale_one(chased, certificate) if chased.is_stale else _of_an_outstanding_one(chased, certificate)
    paragraphs = [f"Dear {_one_line(place.tenant) or 'tenant'},", " ".join(said), f"Thank you,\n{_one_line(sender)}"]
    return Reminder(certificate[0].upper() + certificate[1:], "\n\n".join(paragraphs))


def _of_an_outstanding_one(chased: Chased, certificate: str) -> Iterator[str]:
    lease = chased.lease
    if lease.standing is Standing.UNSIGNED:
        yield f"We received your {certificate} on {in_words(lease.returned_on)}, but we see no signature on our copy."
    else:
        yield f"We do not yet have your signed {certificate}."
    if lease.requested_on and lease.requested_on <= lease.today:
        yield f"It was requested on {in_words(lease.requested_on)}."
    if lease.due_on:
        yield f"It {'was' if lease.is_overdue else 'is'} due on {in_words(lease.due_on)}."
    yield "Could you let us know when we may expect a signed copy? If you have already sent one, please tell us when."


def _of_a_stale_one(chased: Chased, certificate: str) -> Iterator[str]:
    signed_on, renewed_on = chased.lease.signed_on, chased.lease.renewed_on
    if signed_on is None or chased.lease.is_date_unsure:
        trouble = "cannot make out the date" if signed_on else "see no date"
        yield f"Thank you for your {certificate}. We {trouble} on our copy. Could you tell us when it was signed?"
        return
    confirmed = f" and confirmed on {in_words(renewed_on)}" if renewed_on else ""
    yield f"Thank you for your {certificate}, dated {in_words(signed_on)}{confirmed}."
    yield "As some time has passed, could you tell us in a signed and dated letter whether it is still true?"
    if chased.fresh_from and chased.fresh_from > chased.lease.today:
        yield f"Please write on or after {in_words(chased.fresh_from)}."


def _one_line(text: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())
