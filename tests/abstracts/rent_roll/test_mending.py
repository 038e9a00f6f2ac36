import pytest

from tests.layouts import grid, workbook
from tests.rolls import column_of, table_of, values_of, warnings_of

HEADER = "Suite,Tenant,Area,Monthly Rent,Security Deposit,Lease End"
OTHERS = "101,Pinch,1200,2400.00,2000.00,2/28/2029\n103,Moss,1500,3000.00,2500.00,5/31/2030"
WHOLE = {"base-rent": "8225.00", "security-deposit": "7750.00", "lease-expiration": "2031-03-31"}


def odd_row(row, header=HEADER, others=OTHERS):
    table = table_of(f"{header}\n{row}\n{others}\n".encode())
    assert column_of(table, "base-rent")[1:] == ["2400.00", "3000.00"]
    return table.leases[0], warnings_of(table)


@pytest.mark.parametrize(
    "row",
    [
        "102,Slate,3840,8,225.00,7750.00,3/31/2031",
        "102,Slate,3,840,$8,225.00,7,750.00,3/31/2031",
        "102,Slate, Inc.,3840,8225.00,7750.00,3/31/2031",
        "102,Slate,3840,8225.00,7750.00,March 31, 2031",
        '102,Slate,3840,"$8,225.OO",775O,3/31/2O31',
    ],
)
def test_a_row_that_can_be_put_right_in_one_way_only_is_and_is_named(row):
    lease, warnings = odd_row(row)
    assert values_of(lease) == WHOLE
    assert "row 2: " in warnings or "cell D2: " in warnings


def test_a_split_is_seen_though_the_extra_cell_falls_in_an_empty_last_column():
    header, others = "Suite,Tenant,Monthly Rent,Security Deposit,Notes", "101,Pinch,2400,2000,\n103,Moss,3000,2500,"
    lease, _ = odd_row("102,Slate,8,225.00,7750.00,", header, others)
    assert values_of(lease) == {"base-rent": "8225.00", "security-deposit": "7750.00"}


def test_a_row_that_can_be_put_right_in_two_ways_keeps_only_what_both_agree_on():
    lease, warnings = odd_row("102,Slate,1,560,950,7750.00,3/31/2031")
    assert (lease.area, values_of(lease).keys()) == (None, {"security-deposit", "lease-expiration"})
    assert 'cell D2: "Monthly Rent" is left empty: the cells of its row are out of step' in warnings


@pytest.mark.parametrize("row", ["102,Slate,8225.00,7750.00,3/31/2031", "102,Slate,,3840,8225.00,7750.00,3/31/2031"])
def test_a_row_that_has_lost_or_gained_a_cell_gives_no_figure(row):
    lease, warnings = odd_row(row)
    assert not lease.values
    assert "out of step" in warnings


def test_a_note_beyond_the_last_heading_changes_nothing():
    lease, warnings = odd_row("102,Slate,900,950,7750.00,3/31/2031,see the lease")
    assert (lease.area, values_of(lease)["base-rent"]) == (900, "950.00")
    assert "more cells" not in warnings


def test_a_date_that_has_run_into_a_long_name_is_parted_from_it():
    [lease] = table_of("Suite|Tenant|Lease End|Monthly Rent\n102|Slate and Affiliates07/31/2033||900").leases
    assert (lease.tenant, values_of(lease)["lease-expiration"]) == ("Slate and Affiliates", "2033-07-31")


def test_a_merged_date_holds_for_each_lease_but_a_sum_merged_across_tenants_for_none():
    rows = grid(
        "Suite|Tenant|Monthly Rent|Security Deposit|Lease End\n101|Pinch|2400|5000|2029-02-28\n102|Slate|900|^|^"
    )
    table = table_of(workbook({"Roll": rows}), name="roll.xlsx")
    assert column_of(table, "lease-expiration") == ["2029-02-28", "2029-02-28"]
    assert column_of(table, "security-deposit") == [None, None]
    assert 'cell D3: "Security Deposit" is left empty: "5000" is merged across several tenants' in warnings_of(table)
