"""The recheck: findings from a reading and the file, trusting the reader for the two readings and no more."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date

from abstracts.lease_file import FileValue, LeaseFile
from abstracts.lease_sides import lease_sides
from certificates.rulebook.changes import counted_once
from certificates.rulebook.file_disclosures import with_file_disclosures
from certificates.rulebook.file_notices import file_notices
from certificates.rulebook.reasons import ANOTHER_CURRENCY, UNREAD, reason_for_no_verdict, reason_for_verdict
from certificates.rulebook.records import Check, Confidence, Finding, Verdict
from certificates.rulebook.shared_wording import without_the_forms
from certificates.rulebook.verdicts import amount_at_issue, verdict_of
from reading.catalogue import Catalogue, Item
from reading.intake.pages import Pin
from reading.readers.records import Basis, ItemReading, Reading
from reading.statements.records import UNSURE, Box, BoxState, ItemStatement, Statements
from reading.values import Kind, Value
from reading.values.currency import is_another_currency

ANALYST = "analyst"
HIGH_FROM = 0.97
# The wrong words would most often differ from the file, so agreement needs less.
SURE_OF_A_FIGURE, SURE_OF_AGREEMENT, SURE_OF_A_DIFFERENCE = 0.1, 0.4, 0.8


def recheck(
    statements: Statements,
    reading: Reading | None,
    file: LeaseFile | None,
    catalogue: Catalogue,
    shared: Collection[str] = (),
) -> Check:
    """`shared` holds those of its doubted sentences that another tenant's return in the deal has too."""
    statements = replace(statements, notes=tuple(without_the_forms(statements.notes, shared)))
    findings = tuple(
        recheck_item(
            statements.items.get(key) or ItemStatement(key, Box(BoxState.NOT_STATED)),
            reading.items.get(key) if reading else None,
            file,
            catalogue,
            statements.header.dated,
        )
        for key in catalogue.keys
    )
    notices = (
        *statements.notices,
        *(reading.notices if reading else ()),
        *(file_notices(statements, file, catalogue) if file else ()),
    )
    notes = with_file_disclosures(statements, file, catalogue, reading.notes if reading else ())
    in_lease = lease_sides(file, catalogue, statements.header.dated)
    particulars = statements.particulars if in_lease else ()
    return Check(findings, notes, notices, catalogue.version, in_lease=in_lease, particulars=particulars)


def recheck_item(
    statement: ItemStatement,
    item_reading: ItemReading | None,
    file: LeaseFile | None,
    catalogue: Catalogue,
    dated: date | None,
) -> Finding:
    item, box = catalogue.item(statement.key), statement.box
    reading = _usable(item_reading, item, box)
    is_compared = file is None or item.key not in file.uncompared
    filed = file.value_on(item.key, dated) if file and is_compared else None
    if filed and box.value:
        reading = counted_once(reading, box.value, filed.value)
    verdict, amount = None, None
    is_foreign = filed is not None and _is_foreign(statement, reading, filed)
    if _is_unread(box, reading):
        reason = UNREAD[box.state]
    elif is_foreign:
        reason, reading = ANOTHER_CURRENCY, replace(reading, certified=None, working="")
    elif filed is None:
        reason = reason_for_no_verdict(box, reading, is_matched=file is not None, is_compared=is_compared)
    else:
        verdict = verdict_of(filed.value, reading.certified, reading.basis)
        amount = amount_at_issue(filed.value, reading.certified)
        reason = reason_for_verdict(verdict, box, reading, filed)
    cautions = list(_cautions(box, reading, verdict, file, dated))
    is_doubted = filed is not None and filed.is_unsure
    needs_reading = bool(cautions) or is_foreign or is_doubted or _is_unread(box, reading)
    working = reading.working or (box.working if reading.certified == box.value else "")
    citation = _citation(statement, reading) if verdict is not Verdict.AGREES or needs_reading else None
    return Finding(
        number=catalogue.number(item.key),
        key=item.key,
        label=item.label,
        kind=item.kind,
        total=item.total,
        file=filed,
        certified=reading.certified,
        basis=reading.basis,
        verdict=verdict,
        amount_at_issue=amount,
        citation=citation,
        needs_reading=needs_reading,
        confidence=Confidence.LOW if needs_reading else _confidence(reading, working),
        reason=" ".join([reason, *_of_the_lease(filed), *(cautions or _grounds(reading, working))]),
        working=working,
        qualifier=box.qualifier,
        step_downs=reading.step_downs,
        compared=is_compared,
        parts=_parts(citation, statement) if citation else (),
    )


def _usable(reading: ItemReading | None, item: Item, box: Box) -> ItemReading:
    """A reading that is missing or of the wrong kind gives way to the box, and says so."""
    if reading is None or (reading.certified and reading.certified.kind is not item.kind):
        cause = "There was no reading" if reading is None else "The reading's value was of the wrong kind"
        return ItemReading(box.value, Basis.RECORDS, "columns", box.pin, step_downs=(f"{cause}, so the box is taken.",))
    return replace(reading, certified=None) if reading.basis is Basis.DECLINES else reading


def _gives_nothing(reading: ItemReading) -> bool:
    """A machine found neither a value nor a refusal. An analyst who records no value means it."""
    return reading.certified is None and reading.basis is not Basis.DECLINES and reading.reader != ANALYST


def _is_unread(box: Box, reading: ItemReading) -> bool:
    return box.state in UNREAD and _gives_nothing(reading)


def _is_foreign(statement: ItemStatement, reading: ItemReading, filed: FileValue) -> bool:
    """Nothing is the same in every currency, and an analyst's own reading is in the file's."""
    is_an_amount = reading.certified is not None and not reading.certified.is_nil and reading.reader != ANALYST
    return is_an_amount and is_another_currency(statement.box.currency, filed.currency)


def _of_the_lease(filed: FileValue | None) -> Iterator[str]:
    if filed and filed.is_from_lease:
        yield f"The file's value is read from the lease papers{', and is unsure' if filed.is_unsure else ''}."
        yield from filter(None, [filed.doubt])


def _cautions(
    box: Box, reading: ItemReading, verdict: Verdict | None, file: LeaseFile | None, dated: date | None
) -> Iterator[str]:
    if reading.reader == ANALYST:
        return
    yield from dict.fromkeys((*reading.step_downs, *box.doubts, *reading.doubts))
    if box.probability < (_sure_of_agreement(box) if verdict is Verdict.AGREES else SURE_OF_A_DIFFERENCE):
        yield UNSURE
    if box.state in UNREAD and not _gives_nothing(reading):
        yield UNREAD[box.state]
    if box.state is BoxState.NOT_STATED and reading.certified and verdict is not Verdict.AGREES:
        yield "The certificate has no statement of this item; the value is taken from a remark."
    if reading.basis is Basis.ASSERTS and verdict is Verdict.AGREES:
        yield "The remark asserts a right or an event all the same."
    if reading.basis is Basis.ASSERTS and reading.certified is None:
        yield "The remark asserts a right or an event, but gives no value."
    if verdict is None and reading.certified == Value.of_answer(True):
        yield "The tenant answers Yes, and there is nothing to compare it with."
    if box.allows_one_month and reading.certified == box.value and _carries_up_to_a_month(file, dated):
        yield "The file carries no more than a month's rent, so both may be true."


def _sure_of_agreement(box: Box) -> float:
    """An amount or a date is not the file's by chance, as "none" or "2" may be."""
    is_distinctive = box.value is not None and box.value.kind in (Kind.MONEY, Kind.DATE) and not box.value.is_nil
    return SURE_OF_A_FIGURE if is_distinctive else SURE_OF_AGREEMENT


def _carries_up_to_a_month(file: LeaseFile | None, dated: date | None) -> bool:
    if file is None or (prepaid := file.value_on("prepaid-rent", dated)) is None or prepaid.value.cents <= 0:
        return False
    rent = file.value_on("base-rent", dated)
    return rent is None or prepaid.value.cents <= rent.value.cents


def _citation(statement: ItemStatement, reading: ItemReading) -> Pin | None:
    box = reading.box or statement.box.pin
    remark = reading.remark or next((remark.pin for remark in statement.remarks), None)
    remark_decided = reading.basis is not Basis.RECORDS or reading.certified != statement.box.value
    return (remark or box) if remark_decided else (box or remark)


def _parts(citation: Pin, statement: ItemStatement) -> tuple[Pin, ...]:
    sentence = next((pins for pins in statement.run_ons if any(map(citation.overlaps, pins))), ())
    return tuple(citation if citation.overlaps(pin) else pin for pin in sentence)


def _confidence(reading: ItemReading, working: str) -> Confidence:
    is_sure = reading.probability is None or reading.probability >= HIGH_FROM
    return Confidence.HIGH if is_sure and not working else Confidence.MEDIUM


def _grounds(reading: ItemReading, working: str) -> Iterator[str]:
    if working:
        yield "The value is computed, not stated."
    if reading.probability is not None:
        yield f"The reader is {min(reading.probability, 0.99):.0%} sure of the remark."
