"""Rules E-3 to E-7."""

from certificates.rulebook.records import Verdict
from reading.readers.records import Basis
from reading.values import Kind, Value


def verdict_of(file: Value, certified: Value | None, basis: Basis) -> Verdict:
    if certified is None or basis is Basis.DECLINES:
        return Verdict.NOT_CERTIFIED
    if certified == file:
        return Verdict.AGREES
    return Verdict.TENANT_ASSERTED if basis is Basis.ASSERTS else Verdict.CLERICAL


def amount_at_issue(file: Value, certified: Value | None) -> int:
    return certified.cents - file.cents if certified and certified.kind is Kind.MONEY else 0
