"""What a column can hold."""

from dataclasses import dataclass
from enum import StrEnum

from reading.catalogue import Catalogue


class Role(StrEnum):
    """Where a role is a catalogue item, it is spelled as the item's key."""

    IGNORED = "ignored"
    PROPERTY = "property"
    SUITE = "suite"
    TENANT = "tenant"
    TRADE_NAME = "trade-name"
    LEASE_ID = "lease-id"
    STATUS = "status"
    AS_OF = "as-of"
    AREA = "area"
    DATED = "date-of-lease"
    COMMENCEMENT = "commencement-date"
    EXPIRATION = "lease-expiration"
    TERM = "term"
    RENT = "base-rent"
    FREQUENCY = "frequency"
    CURRENCY = "currency"
    CHARGE = "charge-code"
    AMOUNT = "charge-amount"
    STEP_CHARGE = "step-code"
    STEP_FROM = "step-from"
    STEP_TO = "step-to"
    STEP_RENT = "step-rent"
    DEPOSIT = "security-deposit"
    DEPOSIT_FORM = "deposit-form"
    LETTER_OF_CREDIT = "letter-of-credit"
    PREPAID = "prepaid-rent"
    OPTIONS = "renewal-options"
    OPTIONS_USED = "options-exercised"
    DEFAULT = "landlord-default"
    CAM = "monthly-cam"
    ALLOWANCE = "unpaid-allowance"
    AMENDMENTS = "amendments"
    AMENDMENT_DATE = "amendment-date"


class Period(StrEnum):
    MONTHLY = "monthly"
    QUARTERLY = "quarterly"
    ANNUAL = "annual"

    @property
    def months(self) -> int:
        return {Period.MONTHLY: 1, Period.QUARTERLY: 3, Period.ANNUAL: 12}[self]


PERIODIC: dict[str, str] = {
    Role.RENT: "Base rent",
    Role.AMOUNT: "Amount of a charge",
    Role.STEP_RENT: "Rent from a step",
    Role.CAM: "Common area charges",
}
_LABELS: dict[str, str] = {
    Role.IGNORED: "Not used",
    Role.PROPERTY: "Property",
    Role.SUITE: "Suite",
    Role.TENANT: "Tenant",
    Role.TRADE_NAME: "Trading name",
    Role.LEASE_ID: "Lease id",
    Role.STATUS: "Status",
    Role.AS_OF: "As-of date",
    Role.AREA: "Area",
    Role.DATED: "Date of the lease itself",
    Role.COMMENCEMENT: "Lease commencement date",
    Role.TERM: "Lease term, from and to",
    Role.FREQUENCY: "How often a charge is billed",
    Role.CURRENCY: "Currency",
    Role.CHARGE: "Charge code",
    Role.STEP_CHARGE: "Charge code of a step",
    Role.STEP_FROM: "First day of a step",
    Role.STEP_TO: "Last day of a step",
    Role.DEPOSIT_FORM: "Form of the deposit",
    Role.LETTER_OF_CREDIT: "Letter of credit",
    Role.OPTIONS_USED: "Options exercised",
    Role.AMENDMENTS: "Amendments",
    Role.AMENDMENT_DATE: "Date of an amendment",
}


@dataclass(frozen=True, slots=True)
class Meaning:
    role: str  # a Role, or the key of an item that a manager added
    period: Period | None = None
    per_area: bool = False
    rank: int = 5  # how surely the heading means it: of two columns for one role, the higher counts

    @property
    def code(self) -> str:
        """The spelling in aliases and saved layouts: "suite", "base-rent/annual/per-area"."""
        return "/".join(filter(None, [self.role, self.period, "per-area" * self.per_area]))

    @classmethod
    def declared(cls, code: str) -> "Meaning":
        """What a person said that a column holds. It outranks any heading."""
        role, *rest = code.split("/")
        period = next((period for period in Period if period in rest), None)
        return cls(role, period, "per-area" in rest, DECLARED)


DECLARED = 10
UNUSED = Meaning(Role.IGNORED)  # known to be of no use, such as market rent
UNKNOWN = Meaning(Role.IGNORED, rank=0)


def meaning_choices(catalogue: Catalogue) -> dict[str, str]:
    """Every meaning that a person can give a column, by code, with its label."""
    items = {item.key: item.label for item in catalogue.items if item.key not in PERIODIC}
    periodic = {
        Meaning(role, period, per_area).code: f"{label}, {period}{' per square foot' * per_area}"
        for role, label in PERIODIC.items()
        for per_area in (False, True)
        for period in Period
    }
    return {str(code): label for code, label in (_LABELS | items | periodic).items()}
