import io
from dataclasses import replace

import pytest
from pypdf import PdfWriter
from reportlab.pdfgen.canvas import Canvas

from abstracts.rent_roll import RollRefused, read_roll
from abstracts.rent_roll.header import find_headers
from abstracts.rent_roll.printed.checking import UNTIED
from abstracts.rent_roll.printed.pages import MOST_PAGES, pages_of
from abstracts.rent_roll.sheets import open_sheets
from reading.catalogue import default_catalogue
from reading.intake.pages import Mark, MarkKind, Origin
from tests.layouts import LAYOUTS, grid
from tests.printing import Printer
from tests.rolls import column_of, table_of, values_of, warnings_of

ROLL = """Alder Court rent roll as of 8/31/2026
Suite|Tenant|Rentable Area|Monthly Base Rent|Security Deposit|Lease Expiration
101|Pell & Oakes Family Dental Partners, LLC|1,200|2,400.00|4,800.00|2/28/2029
102|Slate Yoga|2,000|3,950.50||5/31/2027
103|Greenholt Markets of Northern Ohio|48,200|50,208.33|900.00|1/31/2034
104|Moss Books|900|1,875.00|1,650.00|10/31/2027
|Total|52,300|58,433.83|7,350.00|"""
TENANTS = ["Pell & Oakes Family Dental Partners, LLC", "Slate Yoga", "Greenholt Markets of Northern Ohio", "Moss Books"]
PRINTERS = {
    "a spreadsheet's": Printer(stands="bottom", wrap_at=70, padding=2, ruled=True),
    "a web report's": Printer(stands="middle", wrap_at=80, headings="centre", rows_a_page=3, font="Times-Roman"),
    "a line printer's": Printer(headings="right", wrap_at=110, font="Courier", rows_a_page=4, repeats_header=False),
}
SYSTEMS = ("yardi-commercial", "yardi-tenancy", "mri-", "three-row-header", "two-line-", "current-and-pro")


def as_scanned(text, doubted=""):
    """The table as OCR would give it if it read just these words."""
    data = Printer().pdf(grid(text))
    [page] = pages_of("roll.pdf", data)
    start = page.text.index(doubted)
    marks = (Mark(MarkKind.UNREADABLE, start, start + len(doubted)),)
    pages = [replace(page, origin=Origin.OCR, marks=marks)]
    return read_roll("roll.pdf", data, default_catalogue(), pages=pages).tables[0]


def drawn(*pages):
    """Each page is lines of (x, text)."""
    stream = io.BytesIO()
    canvas = Canvas(stream)
    for page in pages:
        canvas.setFont("Helvetica", 9)
        for n, line in enumerate(page):
            for x, text in line:
                canvas.drawString(x, 740 - 14 * n, text)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


@pytest.mark.parametrize("printer", PRINTERS)
def test_wrapped_names_and_headings_empty_cells_and_page_furniture_read_as_the_sheet_does(printer):
    table = table_of(PRINTERS[printer].pdf(grid(ROLL)), name="roll.pdf")
    assert [lease.tenant for lease in table.leases] == TENANTS
    assert list(map(values_of, table.leases)) == list(map(values_of, table_of(ROLL).leases))
    assert (str(table.as_of), table.leases[3].property, warnings_of(table)) == ("2026-08-31", "Alder Court", "")
    assert [tie.agrees for tie in table.ties] == [True] * 3


@pytest.mark.parametrize("printer", PRINTERS)
@pytest.mark.parametrize("layout", [each for each in LAYOUTS if each.name.startswith(SYSTEMS)], ids=lambda e: e.name)
def test_the_reports_of_property_systems_read_in_print_as_they_do_exported(layout, printer):
    [sheet], [rows] = open_sheets(layout.name, layout.data), layout.sheets.values()
    header = next(each for each in find_headers(sheet, default_catalogue()) if each.lists_leases)
    reading = read_roll("roll.pdf", replace(PRINTERS[printer], header=header.rows).pdf(rows), default_catalogue())
    assert {lease.suite: values_of(lease) for table in reading.tables for lease in table.leases} == layout.key


def test_argus_blocks_read_in_print():
    [layout] = [each for each in LAYOUTS if each.name.startswith("argus")]
    table = table_of(Printer(header=range(4, 4)).pdf(*layout.sheets.values()), name="roll.pdf")
    assert {lease.suite: values_of(lease) for lease in table.leases} == layout.key


def test_a_value_is_sourced_by_page_line_and_column():
    lease = table_of(Printer(rows_a_page=3).pdf(grid(ROLL)), name="roll.pdf").leases[3]
    assert lease.values["base-rent"].source == "roll.pdf, page 2, line 5, column D"


def test_columns_that_did_not_fit_are_taken_from_the_page_beside():
    def page(*lines):
        return [list(zip((50, 200), line, strict=True)) for line in lines]

    data = drawn(
        page(("Suite", "Tenant"), ("101", "Pinch"), ("102", "Slate")),
        page(("Monthly Rent", "Security Deposit"), ("2,400", "500"), ("900", "600")),
    )
    assert column_of(table_of(data, name="roll.pdf"), "security-deposit") == ["500.00", "600.00"]


def test_the_day_that_a_report_was_printed_is_not_its_date_nor_is_its_name_a_property():
    head = [
        [(50, "Tenant Rent Roll"), (300, "Date: 9/3/2026")],
        [(50, "Alder Court 8/31/2026"), (300, "Time: 9:14 AM")],
    ]
    roll = [[(50, "Suite"), (100, "Tenant"), (300, "Monthly Rent")], [(50, "101"), (100, "Pinch"), (300, "2,400")]]
    table = table_of(drawn(head + roll), name="roll.pdf")
    assert str(table.as_of) == "2026-08-31"
    assert table.leases[0].property != "Tenant"


def test_a_page_of_something_else_is_left_out_and_named():
    roll = [[(50, "Suite"), (100, "Tenant"), (300, "Monthly Rent")], [(50, "101"), (100, "Pinch"), (300, "2,400")]]
    table = table_of(drawn(roll, [[(150, "Roof repairs"), (400, "18,000")]] * 3), name="roll.pdf")
    assert column_of(table, "base-rent") == ["2400.00"]
    assert "are not read: 2." in warnings_of(table)


def test_a_figure_that_ocr_doubts_or_that_lost_its_point_is_no_value_and_is_named():
    table = as_scanned(ROLL.replace("1,875.00", "1,875"), doubted="3,950.50")
    assert column_of(table, "base-rent") == ["2400.00", None, "50208.33", None]
    assert 'scanned page 1, line 6, column D: "Monthly Base Rent" is left empty: "3,950.50" cannot' in warnings_of(
        table
    )
    assert 'the scan reads "1,875", where its column has cents' in warnings_of(table)


def test_scanned_figures_that_miss_their_total_by_cents_are_marked_and_those_that_tie_are_not():
    table = as_scanned(ROLL.replace("50,208.33", "50,208.38"))
    marked = {key for lease in table.leases for key, value in lease.values.items() if UNTIED in value.working}
    assert marked == {"base-rent"}
    assert UNTIED in warnings_of(table)
    assert UNTIED not in warnings_of(as_scanned(ROLL))


def test_a_certificate_is_refused_though_it_holds_a_small_table():
    prose = [[(50, "The undersigned tenant certifies to the buyer that each of these statements is true today.")]] * 4
    table = [[(50, "Suite"), (100, "Tenant"), (300, "Monthly Rent")], [(50, "101"), (100, "Pinch"), (300, "2,400")]]
    for data in (drawn(prose), drawn([*prose, [], *table, [], *prose])):
        with pytest.raises(RollRefused, match=r"estoppel\.pdf: this is not a rent roll"):
            table_of(data, name="estoppel.pdf")


def test_too_many_pages_are_refused():
    writer, stream = PdfWriter(), io.BytesIO()
    for _ in range(MOST_PAGES + 1):
        writer.add_blank_page(100, 100)
    writer.write(stream)
    with pytest.raises(RollRefused, match="301 pages, and the limit for a printed rent roll is 300"):
        table_of(stream.getvalue())
