"""Listing words that the machine missed."""

import hashlib

from django.db import transaction

from certificates.models import Certificate
from certificates.rows import Row
from foundation.accounts.models import User
from foundation.activity import log
from foundation.records.stored import dump
from reading.values import Kind, Value
from review.models import Annotation, AnnotationKind
from review.quoting import Quote, nearest, quotes_of, sums_in, words_of
from review.selectors.lease_papers import LeasePapers
from review.services.entered import AnnotationRefused, typed_value

LONGEST_QUOTE = 3_000


@transaction.atomic
def add_row(
    certificate: Certificate, by: User, words: str, topic_key: str, amount: str = "", page: int = 0, start: int = 0
) -> Annotation:
    """`page` and `start` choose among places that have the same words. `amount` is as typed.

    The same words again give their row another topic or sum. Raises AnnotationRefused.
    """
    topic = next((each for each in certificate.acquisition.catalogue.all_topics if each.key == topic_key), None)
    if topic is None:
        raise AnnotationRefused("Choose one of this acquisition's topics.")
    rows = LeasePapers(certificate, with_notes=False).rows.get(certificate.pk)
    if rows is None:
        raise AnnotationRefused("This certificate has not been read yet.")
    quote = _quote(certificate, words, page, start)
    stated, said = _stated_sum(amount, quote), words_of(quote)
    if any(row.topic == topic and _lists(row, said, stated) for row in rows):
        raise AnnotationRefused(f'These words are already on the list under "{topic.label}".')
    added = Annotation.objects.create(
        acquisition_id=certificate.acquisition_id,
        certificate=certificate,
        item_key=f"added-{_digest(said)[:16]}",
        kind=AnnotationKind.ADDED,
        author=by,
        fingerprint=_digest(said, topic.key, stated),
        topic=topic.key,
        pins=dump(quote),
        amount=stated.cents if stated else None,
    )
    summary = f"Added a row: {certificate.lease or certificate} ({topic.label})"
    log.record(certificate.acquisition, by, "annotation.added", summary, certificate)
    return added


def _quote(certificate: Certificate, words: str, page: int, start: int) -> Quote:
    if not words.strip():
        raise AnnotationRefused("Select the words on the page, or find their sentence.")
    if len(words) > LONGEST_QUOTE:
        raise AnnotationRefused(f"That is {len(words):,} characters, and the most for one row is {LONGEST_QUOTE:,}.")
    if not (quotes := quotes_of(words, certificate.load_pages())):
        raise AnnotationRefused("This certificate does not have those words. A row quotes the text as it was read.")
    return nearest(quotes, page, start)


def _stated_sum(typed: str, quote: Quote) -> Value | None:
    stated = typed_value(Kind.MONEY, typed)
    if stated and stated not in sums_in(quote):
        raise AnnotationRefused(f"{stated.display} is not a figure in those words. Give only a sum that they state.")
    return stated


def _lists(row: Row, words: str, stated: Value | None) -> bool:
    is_same_sum = stated == row.amount or (stated is None and not row.added_by)
    return row.is_listed and is_same_sum and words_of(row.pins) == words


def _digest(*said: object) -> str:
    return hashlib.sha256(dump(said).encode()).hexdigest()[:32]
