"""Every claim in some paragraphs: the model's, and by their labels those that it was not trained to make."""

from collections.abc import Sequence

from reading.catalogue import Catalogue
from reading.claims import labels
from reading.claims.model import model_claims
from reading.claims.outputs import Output, Stance
from reading.claims.records import Claims
from reading.clauses.records import Paragraph
from reading.encoder.base_files import ModelUnavailable


def find_claims(paragraphs: Sequence[Paragraph], catalogue: Catalogue) -> Claims:
    try:
        claims, trained = model_claims(paragraphs)
    except ModelUnavailable:
        claims, trained = [claim for each in paragraphs for claim in labels.header_claims(each)], []
    untrained = [item for item in catalogue.items if Output(Stance.REMARKS, item.key) not in trained]
    for sentence in (each for paragraph in paragraphs for each in paragraph.clauses):
        guessed = labels.item_claims(sentence, untrained) if untrained else ()
        claims += [claim for claim in guessed if Output(claim.stance, claim.topic) not in trained]
        claims += labels.topic_claims(sentence, catalogue.topics)
    return Claims(paragraphs, claims, by_model=bool(trained))
