import pytest

from abstracts.rent_roll.headings import meaning_of
from reading.catalogue import default_catalogue

HEADINGS = {
    "suite": (
        "Ste|Suite #|Suite/Unit|Unit Code|Space ID|Space No.|Unit Name|Premises|Bay #|Suite Nbr|Unit(s)|Store #|UnitNo"
    ),
    "tenant": (
        "Lessee Name|Occupant|Tenant(s)|Company|Business Name|Tenant Entity|Resident Name|Tenant / Lessee|Lease Name"
    ),
    "area": (
        "SF|S.F.|Sq. Ft|SqFt|Rentable Area|GLA (SF)|Leased Sq Ft|Square Footage|NRSF|Unit Size|Area (sq ft)|Total RSF"
    ),
    "base-rent/monthly": (
        "Rent (Monthly)|Mo. Rent|Monthly Min Rent|Base Rent Per Month|Rent $/Mo|Monthly Rental|Curr. Mthly Rent|"
        "Monthly Contract Rent|Monthly Base|Base/Mo|Monthly Fixed Rent|Rent PCM|Scheduled Monthly Rent|"
        "MonthlyRent|Monthly Rent (as of 9/1/2026)|Monthly Base Rent (NNN)|Monthly Rate|Monthly Rent Due|"
        "In-Place Monthly Rent|Monthly Base Rent Now Payable|Monthly Lease Rate|Base Rent - Current Month|"
        "Monthly Minimum Guaranteed Rent|Effective Monthly Base Rent|Total Monthly Base Rent|Rent/Mth|"
        "Base Rent Amt (Month)"
    ),
    "base-rent/annual": (
        "Annual Rent|Yearly Rent|Rent/Yr|Annualized Base Rent|ABR|Rent per annum|Ann. Min. Rent|Annual Base|"
        "Base Rent (Annual)|Base Annual Rent|Current Annual Rent|Annual Contract Rent|Base Rent/Year|"
        "Annual Rental Income"
    ),
    "base-rent/annual/per-area": (
        "Annual Rent/SF|Annual PSF Rent|Rent per sq ft per year|Annual Base Rent ($/RSF)|ABR PSF"
    ),
    "security-deposit": (
        "Deposit|Sec Dep|Sec. Deposit|Security|Security Dep. Held|Cash Deposit|Deposit Balance|Tenant Deposit|SD|"
        "Security Deposit on Hand|Deposit Paid|Security Amt|Security Deposit Liability|Dep Amt|Lease Deposit|"
        "Security Deposit (excl. LOC)|Total Deposits|Security Dep$"
    ),
    "prepaid-rent": (
        "Prepaid|Pre-paid Rent|Prepaid Balance|Prepayment|Advance Rent|Rent in Advance|PPD Rent|Prepay Bal"
    ),
    "lease-expiration": (
        "Exp|Expires|Expiry|Lease Exp Dt|Lease End Date|End of Term|Term End|Lease Through|Termination Date|LXD|"
        "Lease Expiry Date|Date of Expiration|Ending Date|Lease To Date|To Date|Current Term Expires|"
        "Lease Ends On|Lease Term Ends|Exp'n|Scheduled Expiration|Maturity|Expiration Date (Current Term)|"
        "Lease Termination|Lease Finish"
    ),
    "renewal-options": (
        "Options|Renewals|Renewal Option(s)|# Options|Extension Options|Options to Extend|Remaining Options|Opts|"
        "Lease Options|Option Periods|Renewal Terms|Options Left|Extensions|Renewal Options (No. x Years)|"
        "Option(s) to Renew"
    ),
    "landlord-default": (
        "Landlord Default|LL Default?|Lessor in default|Default by Landlord|Owner Default|Known Landlord Defaults"
    ),
    "ignored": (
        "Market Rent|Asking Rate|Total Rent|Gross Monthly Rent|Percentage Rent|Additional Rent|Storage Rent|"
        "Free Rent|Past Due Rent|Rent Paid Through|Option Rent|Option Notice Date|Termination Option|"
        "Option Expiration|Move Out|Insurance Expiration|Tenant Default|Pet Deposit|Deposit Date|Base Year|"
        "Last Increase|Rent + CAM|Rent incl. CAM|Monthly Rent & CAM|Months Remaining|Tenant Contact|Unit Type|"
        "Lease Type|Expense Stop|Rent Balance|Year 2 Rent|Fully Extended Expiration|Expiration incl. Options|"
        "Tenant Improvements|Tenant Share|CAM Base Year|Total Charges"
    ),
}


@pytest.mark.parametrize("code", HEADINGS)
def test_headings_are_understood_in_their_usual_spellings(code):
    meanings = {heading: meaning_of(heading, default_catalogue()) for heading in HEADINGS[code].split("|")}
    codes = {heading: meaning.code if meaning else "ignored" for heading, meaning in meanings.items()}
    assert {heading: read for heading, read in codes.items() if read != code} == {}
