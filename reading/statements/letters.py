"""What a cover letter, a notice or an enclosure discloses. It has no findings to carry its remarks."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from reading.claims.records import Claims
from reading.statements.records import ItemStatement, Note, Remark

# Whatever a model makes of them, these words put the certificate itself in doubt.
_TAKES_IT_BACK = re.compile(
    r"\b(?:in error|by (?:mistake|accident)|mistakenly|disregard|ignore|withdr[ae]w\w*|retract\w*|revok\w+|rescind\w*"
    r"|recall:|void|under (?:protest|duress)|(?:not|n['’]t) (?:be )?(?:use|rel(?:y|ied))\b"
    r"|(?:not|never) have (?:been )?(?:signed|sent)|(?:no|without) authority|not authori[sz]ed"
    r"|wrong (?:version|one|form|file))(?!\w)",
    re.IGNORECASE,
)
_TO_A_WRONG_ADDRESSEE = re.compile(
    r"\bif you\b[^.]*\b(?:receiv\w+|recipient|addressee|already)\b|\bintended (?:recipient|only|solely)"
    r"|\bon this (?:cover )?letter\b",
    re.IGNORECASE,
)


def letter_notes(claims: Claims, items: Iterable[ItemStatement], disclosures: Sequence[Note]) -> list[Note]:
    """Its disclosures, its remarks on items, and any sentence that takes the certificate back."""
    remarks = (remark.pin for item in items for remark in item.remarks if not remark.is_loose)
    doubting = (each for each in claims.sentences if _TAKES_IT_BACK.search(each.text))
    retractions = (pin for each in doubting if not _TO_A_WRONG_ADDRESSEE.search(each.text) for pin in each.pins)
    notes = list(disclosures)
    for pin in (*remarks, *retractions):
        shown = [each for note in notes for each in (note.pin, *note.continued) if each.overlaps(pin)]
        if sum(len(each.quote) for each in shown) < len(pin.quote) / 2:
            notes.append(Note(pin))
    return notes


def with_letters_remarks(item: ItemStatement, remarks: Sequence[Remark]) -> ItemStatement:
    """A letter gives no value, but an item that it speaks of never agrees unread."""
    if not (pins := tuple(remark.pin for remark in remarks if not remark.is_loose)):
        return item
    doubts = (*item.box.doubts, "A paper that came with the certificate speaks of this item.")
    return replace(item, box=replace(item.box, others=(*item.box.others, *pins), doubts=doubts))
