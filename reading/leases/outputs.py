"""What the lease model can say, in the order of its head."""

from reading.leases.figures import DEFINED
from reading.leases.records import RENEWAL, Mode, PaperKind, Role, Says
from reading.topics import shipped_topics
from reading.values.figure import Figure, Shape

NO_ROLE = ""
SMALLEST_SUM = 100  # a bare whole number under it is no rent, deposit or area
RIGHTS = tuple(topic.key for topic in shipped_topics() if topic.in_leases)
NO_DEPOSIT = "no.deposit"
TITLES = {f"title.{kind}": kind for kind in PaperKind}

ROLES: tuple[str, ...] = (NO_ROLE, *Role)
MODES = tuple(Mode)
# Said by a whole sentence, and by the very words.
STATEMENTS: tuple[str, ...] = (
    *(f"{stance}.{topic}" for stance in ("has", "no") for topic in sorted((RENEWAL, *RIGHTS))),
    NO_DEPOSIT,
    Says.EXERCISED,
    Says.FIRST_TERM,
    Says.UNFIXED,
    Says.ON_SIGNING,
)
NAMES: tuple[str, ...] = (*(each for each in Says if each not in STATEMENTS), *TITLES)
OUTPUTS = (*ROLES, *MODES, *STATEMENTS, *NAMES)
FIRST_MODE, FIRST_STATEMENT, FIRST_NAME = len(ROLES), len(ROLES) + len(MODES), len(OUTPUTS) - len(NAMES)

AMOUNTS = (Role.MONTHLY, Role.ANNUAL, Role.PSF, Role.PSF_MONTH)
PERIODS = (Role.FROM, Role.TO, Role.FROM_MONTH, Role.TO_MONTH, Role.FROM_YEAR, Role.TO_YEAR)

_REFERRED = {Role.FROM, Role.TO, Role.ONSET, Role.EFFECTIVE, Role.ANCHOR, Role.UNTIL}
_DATES = _REFERRED | {Role.DATED, Role.SIGNED, Role.LEASE, Role.PRIOR, Role.START, Role.RENT_START, Role.END}
_SUMS = {*AMOUNTS, Role.DEPOSIT, Role.LETTER_OF_CREDIT, Role.RISE}
_LARGE = {Role.MONTHLY, Role.ANNUAL, Role.DEPOSIT, Role.LETTER_OF_CREDIT, Role.AREA}
_LENGTHS = set(Role) - _DATES - _SUMS - {Role.AREA, Role.OPTIONS}
_FITTING = {
    Shape.DATE: _DATES,
    Shape.MONTH: {Role.FROM, Role.TO, Role.UNTIL, Role.DATED, Role.LEASE, Role.PRIOR},
    DEFINED: _REFERRED,
    Shape.MONEY: _SUMS,
    Shape.SHARE: {Role.RISE},
    Shape.MONTHS: _LENGTHS | {Role.OPTIONS},  # "for one additional year"
    Shape.NUMBER: set(Role) - _DATES,
    Shape.GARBLED: _DATES | _SUMS | {Role.AREA},
}


def fitting_roles(figure: Figure) -> list[bool]:
    """Which of ROLES a figure of its shape can have."""
    is_a_count = figure.shape is Shape.NUMBER and figure.number in range(1, SMALLEST_SUM)
    fitting = _FITTING[figure.shape] - (_LARGE if is_a_count else set())
    return [role == NO_ROLE or role in fitting for role in ROLES]
