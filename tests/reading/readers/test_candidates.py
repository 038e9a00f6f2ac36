from datetime import date

import pytest

from reading.readers.candidates import find_candidates
from reading.readers.mentions import find_mentions
from reading.values import Kind, parse_value


@pytest.mark.parametrize(
    ("kind", "box", "remark", "right", "counted_twice"),
    [
        (Kind.DATE, "2027-01-31", "It rolled for another 5 yrs, to 01/31/2032.", "2032-01-31", "2037-01-31"),
        (Kind.DATE, "2032-02-29", "It was 2/28/2027 until our five-year renewal.", "2032-02-29", "2037-02-28"),
        (Kind.MONEY, "7466.67", "Half is abated, so we owe $3,733.33.", "3733.33", "1866.67"),
        (Kind.MONEY, "7466.67", "Half is abated, so we owe $3,733.33.", "3733.33", "3733.34"),
        (Kind.MONEY, "0", "We prepaid three months, $57,000 in aggregate.", "57000.00", "171000.00"),
    ],
)
def test_a_change_is_not_offered_on_a_figure_that_is_already_its_result(kind, box, remark, right, counted_twice):
    dated = date(2026, 9, 14)
    candidates = find_candidates(kind, parse_value(kind, box), remark, find_mentions(kind, remark, dated), dated)
    values = {str(candidate.value) for candidate in candidates}
    assert right in values
    assert counted_twice not in values
