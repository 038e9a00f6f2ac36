"""What a minus sign means on a deposit or prepaid rent: a ledger's credit, or a sum that is not held."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from abstracts.rent_roll.entries import cents_of
from abstracts.rent_roll.meanings import Role
from reading.values import UnreadableValue, Value, dollars

BALANCES = (Role.DEPOSIT, Role.PREPAID)


@dataclass(frozen=True)
class Balances:
    held_negative: bool

    @classmethod
    def among(cls, key: str, numbers: Sequence[Decimal]) -> "Balances":
        """A ledger shows them all as credits. Prepaid rent is a credit anyway; one deposit among nils shows nothing."""
        credits, debits = sum(number < 0 for number in numbers), sum(number > 0 for number in numbers)
        stands_alone = key == Role.DEPOSIT and credits == 1 < len(numbers)
        return cls(credits > 2 * debits and not stands_alone)

    def held(self, cell: str, number: Decimal) -> tuple[Value, str]:
        """The sum held, and the working."""
        cents = cents_of(number)
        if cents < 0 and (self.held_negative or cell.casefold().endswith("cr")):
            return Value.of_cents(-cents), f"{dollars(cents)} is a credit on the tenant's ledger"
        if cents < 0:
            raise UnreadableValue(f'"{cell[:60]}" is negative, and the sheet does not show sums held as credits')
        if cents and self.held_negative:
            raise UnreadableValue(f'"{cell[:60]}" is positive, and the sheet shows sums held as credits')
        return Value.of_cents(cents), "" if number * 100 == cents else f"{cell}, to the nearest cent"
