"""`marked-up.xls` and `.ods` are `marked_up()` as LibreOffice saves it."""

import io
from datetime import date

import openpyxl
import pytest
import xlsxwriter

from abstracts.rent_roll import Choices, read_lease_files, read_roll
from abstracts.rent_roll.sheets.appearance import Run, live_text
from abstracts.rent_roll.sheets.grid import StoredNumber
from abstracts.rent_roll.sheets.number_formats import formatted
from reading.catalogue import default_catalogue
from tests.factories import DATA
from tests.layouts import grid, workbook
from tests.rolls import column_of, table_of, values_of, warnings_of

HEADINGS = ["Suite", "Tenant", "Area", "Monthly Base Rent", "Rent", "Security Deposit", "Lease End", "Renewal Options"]
SEEN = {
    "101": ["2400.00", "4000.00", "2029-02-28", "3"],
    "102": [None, "4100.00", "2030-05-31", "1"],
    "103": ["2885.00", None, "2030-05-31", "0"],
    "104": ["3000.00", None, None, "2"],
    "105": ["4083.33", None, "2031-08-31", "1"],
    "106": ["1900.00", "3500.00", "2032-03-31", None],
}


def marked_up():
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"date_1904": True, "default_date_format": "m/d/yy"}) as book:
        sheet, struck, raised = (
            book.add_worksheet("Roll"),
            *map(book.add_format, ({"font_strikeout": 1}, {"font_script": 1})),
        )

        def shown_as(code):
            return book.add_format({"num_format": code})

        sheet.write_row(0, 0, HEADINGS)
        for row, (suite, name) in enumerate(zip("1123456", "AABCDEF", strict=True), 1):
            sheet.write_row(row, 0, [f"10{suite}", f"Tenant {name}", 1500, 1111])
            sheet.write(row, 4, 2400 if row < 7 else 1900, shown_as('$#,##0" /mo"'))
        sheet.set_column(3, 3, None, None, {"hidden": True})
        sheet.write_row("F2", [4000, date(2029, 2, 28)])
        sheet.write_rich_string("H2", "3", raised, "2")
        sheet.write_row("F3", [999, date(2024, 1, 31), 9])
        sheet.set_row(2, None, None, {"hidden": True})
        sheet.write("E4", 5280, struck)
        sheet.write("F4", 4100)
        sheet.merge_range("G4:G5", "")
        sheet.write("G4", date(2030, 5, 31))
        sheet.write_column("H4", [1, 0, 2, 1])
        sheet.write_rich_string("E5", struck, "$3,185.00", " $2,885.00 /mo")
        sheet.write("F5", 7000, shown_as(";;;"))
        sheet.write("E6", 24, shown_as('$0.00" /SF/yr"'))
        sheet.write("F6", 2, shown_as('0" months"'))
        sheet.write("G6", date(2029, 2, 1), shown_as("mmm-yy"))
        sheet.write("E7", 4083.33, shown_as('$0.0,"K /mo"'))
        sheet.write_formula("F7", "=1/0", None, "#DIV/0!")
        sheet.write("G7", date(2031, 8, 31), shown_as("mmm-yy"))
        sheet.write_row("F8", [3500, (date(2032, 3, 31) - date(1904, 1, 1)).days])
        sheet.autofilter("A7:H8")
        sheet.filter_column_list(1, ["Tenant E"])
        sheet.set_row(7, None, None, {"hidden": True})
    return stream.getvalue()


def seen(table):
    keys = ("base-rent", "security-deposit", "lease-expiration", "renewal-options")
    return {lease.suite: [values_of(lease).get(key) for key in keys] for lease in table.leases}


def one_lease(change, rent=2400):
    book = openpyxl.Workbook()
    book.active.append(["Suite", "Tenant", "Area", "Monthly Rent"])
    book.active.append(["101", "Pinch", 1200, rent])
    book.active.append(["102", "Slate", 600, 900])
    change(book.active)
    stream = io.BytesIO()
    book.save(stream)
    return table_of(stream.getvalue(), name="roll.xlsx")


def test_a_workbook_reads_as_it_looks_and_names_what_it_leaves_out():
    table = table_of(marked_up(), name="roll.xlsx")
    assert seen(table) == SEEN
    for named in ("Hidden rows are not read: 3.", "Hidden columns are not read: D.", "struck out is not read: E4, E5."):
        assert named in warnings_of(table)
    assert [cell for cell in ("E4", "F5", "F6", "G6", "F7") if cell not in warnings_of(table)] == []


@pytest.mark.parametrize("name", ["marked-up.xls", "marked-up.ods"])
def test_it_reads_alike_in_every_format(name):
    assert seen(table_of((DATA / "layouts" / name).read_bytes(), name=name)) == SEEN


def test_excel_2003_xml_reads_as_it_looks():
    def row(*cells, marks=""):
        return f"<Row{marks}>{''.join(c if '<Data' in c else f'<Cell><Data>{c}</Data></Cell>' for c in cells)}</Row>"

    def number(style):
        return f'<Cell ss:StyleID="{style}"><Data ss:Type="Number">1200</Data></Cell>'

    space = "urn:schemas-microsoft-com:office:spreadsheet"
    book = f"""<Workbook xmlns="{space}" xmlns:ss="{space}"><Styles>
    <Style ss:ID="old"><Font ss:StrikeThrough="1"/></Style>
    <Style ss:ID="year"><NumberFormat ss:Format="0&quot; /yr&quot;"/></Style></Styles>
    <Worksheet ss:Name="Roll"><Table><Column ss:Index="2" ss:Hidden="1"/>
    {row("Suite", "Monthly Base Rent", "Monthly Rent", "Tenant")}{row("101", "1", number("old"), "Pinch")}
    {row("102", "1", number("year"), "Slate")}{row("103", "1", "<S>700</S> 800<Sup>1</Sup>", "Moss")}
    {row("104", "1", "900", "Fern", marks=' ss:Hidden="1"')}</Table></Worksheet></Workbook>"""
    assert column_of(table_of(book.encode()), "base-rent") == [None, "100.00", "800.00"]


def test_a_web_page_reads_as_it_looks():
    page = """<style>.old {text-decoration: line-through} tr.gone {display: none}</style><table>
    <col span=2><col style="display:none"><tr><th>Suite<th>Tenant<th>Monthly Base Rent<th>Monthly Rent
    <tr><td>101<td>Pinch<td>1<td><s>$3,185</s> $2,885<sup>1</sup><tr class=gone><td>101<td>Pinch<td>1<td>7
    <tr><td>102<td>Slate<td>1<td class=old>900<tr><td>103<td>Moss<td>1<td x:num="4083.33">$4,083
    <tr><td>104<td>Fern<td>1<td><span hidden>0042</span>1,100</table>"""
    assert column_of(table_of(page.encode()), "base-rent") == ["2885.00", None, "4083.33", "1100.00"]


def test_a_web_page_whose_styles_are_elsewhere_says_that_hiding_is_unknown():
    page = '<link rel=Stylesheet href="a.css"><table><tr><td>Suite<td>Monthly Rent<tr><td>101<td>900</table>'
    assert "styles are in another file" in warnings_of(table_of(page.encode()))


@pytest.mark.parametrize(
    "hide",
    [
        lambda sheet: setattr(sheet.row_dimensions[2], "height", 0.1),
        lambda sheet: sheet.row_dimensions.group(2, 2, hidden=True),
        lambda sheet: (setattr(sheet.row_dimensions[2], "hidden", True), setattr(sheet.auto_filter, "ref", "A1:D3")),
        lambda sheet: (
            setattr(sheet.row_dimensions[2], "hidden", True),
            setattr(sheet.auto_filter, "ref", "A1:D3"),
            sheet.auto_filter.add_filter_column(1, ["Pinch", "Slate"]),
        ),
    ],
    ids=["squeezed shut", "a closed group", "under a filter that tests nothing", "under a filter that it passes"],
)
def test_a_row_out_of_sight_is_not_live(hide):
    assert [lease.suite for lease in one_lease(hide).leases] == ["102"]


def test_a_white_figure_on_white_is_not_live():
    table = one_lease(lambda sheet: setattr(sheet["D2"], "font", openpyxl.styles.Font(color="FFFFFF")))
    assert column_of(table, "base-rent") == [None, "900.00"]


def test_a_pasted_error_is_named():
    assert 'cell D2: "Monthly Rent" is left empty: the cell holds the spreadsheet error #REF!' in warnings_of(
        one_lease(lambda sheet: None, "#REF!")
    )


@pytest.mark.parametrize(
    ("formula", "rent"),
    [
        ("=63300/12", "5275.00"),
        ("=ROUND($C$2*24.5/12,0)", "2450.00"),
        ("=SUM(C2:C3)+D3", "2700.00"),
        ("=D2+1", None),
        ("=E2*12", None),
        ("=1/0", None),
        ("=9**9**9", None),
        ("=SUM(E1:XFD1048576)", None),
    ],
)
def test_plain_arithmetic_that_nothing_calculated_is_worked_out_and_no_more(formula, rent):
    table = one_lease(lambda sheet: None, formula)
    assert column_of(table, "base-rent")[0] == rent
    assert "D2" in warnings_of(table)


@pytest.mark.parametrize(
    ("number", "code", "text"),
    [
        ("4083.33", "$#,##0", "4083.33"),
        ("4083.33", '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_);_(@_)', "4083.33"),
        ("0", '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"??_);_(@_)', "0"),
        ("0", "#,##0;-#,##0;", ""),
        ("0", '0;0;"MTM"', "MTM"),
        ("-500", '#,##0.00" /yr";[Red]\\(#,##0.00" /yr"\\)', "-500 /yr"),
        ("2.125", "0.00\\ \\p\\s\\f", "2.1250 psf"),
        ("4200", "[$€-2]\\ #,##0", "€ 4200"),
        ("4200", "[$$-409]#,##0", "4200"),
        ("4200", '#,##0.0,"K"', "4200"),
        ("0.03", "0.0%", "3%"),
        ("7", "000", "007"),
        ("1500", '#,##0" SF"', "1500"),
    ],
)
def test_a_format_gives_units_and_hiding_but_never_rounds(number, code, text):
    assert formatted(StoredNumber(number), code) == text


@pytest.mark.parametrize("parts", [("$4,", "08", "3.33"), ("", "$4,", "083.33"), ("12/31/20", "28", "")])
def test_what_is_left_of_a_partly_struck_figure_is_doubted(parts):
    assert live_text([Run(parts[0]), Run(parts[1], struck=True), Run(parts[2])])[1]


def test_plain_text_has_its_own_strokes_and_raised_numbers():
    struck = "".join(f"{digit}\u0336" for digit in "5280")
    table = table_of(f"Suite|Tenant|Monthly Rent|Renewal Options\n101|Pinch|{struck}|3²\n102|Slate|{struck} 900⁵|1")
    assert (column_of(table, "base-rent"), column_of(table, "renewal-options")) == ([None, "900.00"], ["3", "1"])


def views(*names_and_rents):
    header = "Suite|Tenant|Monthly Rent|Security Deposit"
    return workbook(
        {name: grid(f"{header}\n101|Pinch|{rent}|500\n102|Slate|900|600") for name, rent in names_and_rents}
    )


def test_of_sheets_that_list_the_same_leases_the_one_named_as_the_roll_is_read():
    data = views(("Market View", 3300), ("Rent Roll", 2400), ("Copy", 2400))
    reading = read_roll("roll.xlsx", data, default_catalogue())
    assert [(table.sheet, column_of(table, "base-rent")[0]) for table in reading.tables] == [("Rent Roll", "2400.00")]
    assert len(reading.skipped_sheets) == 2


def test_where_no_name_says_which_is_the_roll_what_differs_stays_empty_until_one_is_turned_off():
    data = views(("Sheet1", 3300), ("Sheet2", 2400))
    leases, warnings = read_lease_files([("roll.xlsx", data)], default_catalogue())
    assert [values_of(lease).get("base-rent") for lease in leases] == [None, "900.00"]
    assert "sheet Sheet1, cell C2: This value is left empty: sheet Sheet2 has another" in "".join(warnings)
    [table] = read_roll("roll.xlsx", data, default_catalogue(), Choices(answers={"use:Sheet1": "no"})).tables
    assert column_of(table, "base-rent") == ["2400.00", "900.00"]
