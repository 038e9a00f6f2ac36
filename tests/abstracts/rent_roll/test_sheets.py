import io
import zipfile

import openpyxl
import pytest
import xlsxwriter

from abstracts.rent_roll import RollRefused, read_lease_files, read_roll
from abstracts.rent_roll.sheets.grid import MOST_BYTES
from reading.catalogue import default_catalogue
from tests.factories import DATA
from tests.layouts import grid, text_file, web_page, workbook
from tests.rolls import column_of, table_of, values_of, warnings_of

ROWS = grid("Suite|Tenant|Monthly Rent|Lease End\n101|Café Noël, Inc.|2,400.50|2/28/2029\n102|Peña & Co|900|5/31/2027")
EXCEL_XML = """<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet ss:Name="Roll"><Table>
<Row><Cell><Data ss:Type="String">Suite</Data></Cell><Cell ss:Index="3"><Data ss:Type="String">Monthly Rent</Data>
</Cell><Cell><Data ss:Type="String">Lease End</Data></Cell></Row>
<Row ss:Index="4"><Cell ss:MergeAcross="1"><Data ss:Type="String">101</Data></Cell>
<Cell><Data ss:Type="Number">2.125</Data></Cell>
<Cell><Data ss:Type="DateTime">2029-02-28T00:00:00.000</Data></Cell></Row></Table></Worksheet></Workbook>"""


def assert_read_whole(data, name="roll.xls"):
    table = table_of(data, name=name)
    assert [lease.tenant for lease in table.leases] == ["Café Noël, Inc.", "Peña & Co"]
    assert column_of(table, "base-rent") == ["2400.50", "900.00"]
    assert column_of(table, "lease-expiration") == ["2029-02-28", "2027-05-31"]


def refusal(data, name="roll.xlsx"):
    with pytest.raises(RollRefused) as refused:
        read_lease_files([(name, data)], default_catalogue())
    assert str(refused.value).startswith(f"{name}: ")
    return str(refused.value)


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_text_is_read_in_any_common_encoding_and_separator_whatever_its_name(separator, encoding):
    assert_read_whole(text_file(ROWS, separator, encoding))


def test_a_web_page_named_xls_is_read():
    assert_read_whole(web_page(ROWS))


@pytest.mark.parametrize("name", ["roll.xls", "roll.ods"])
def test_older_and_open_workbooks_are_read(name):
    assert_read_whole((DATA / "layouts" / name).read_bytes(), name)


def test_excel_2003_xml_keeps_its_columns_and_its_stored_numbers():
    [lease] = table_of(EXCEL_XML.encode(), name="roll.xls").leases
    assert values_of(lease) == {"base-rent": "2.13", "lease-expiration": "2029-02-28"}
    assert lease.values["base-rent"].source == "roll.xls, sheet Roll, cell C4"


def test_a_formula_with_no_stored_value_is_empty_and_named():
    book = openpyxl.Workbook()
    for row in (["Suite", "Tenant", "Monthly Rent"], [101, "Pinch", "=Rates!A1*2"], [102, "Slate", 900]):
        book.active.append(row)
    table = table_of(saved(book), name="roll.xlsx")
    assert column_of(table, "base-rent") == [None, "900.00"]
    assert 'cell C2: "Monthly Rent" is left empty: the formula has no stored value' in warnings_of(table)


@pytest.mark.parametrize(
    ("stored", "rent", "warning"), [(0, None, "no stored value"), ("#REF!", None, "#REF!"), (2400, "2400.00", "")]
)
def test_a_formula_counts_only_if_something_calculated_it(stored, rent, warning):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Suite", "Tenant", "Monthly Rent"])
        sheet.write_row(1, 0, ["101", "Pinch"])
        sheet.write_formula(1, 2, "=MAX(1200,2400)", None, stored)
    table = table_of(stream.getvalue(), name="roll.xlsx")
    assert column_of(table, "base-rent") == [rent]
    assert warning in warnings_of(table)


def test_a_hidden_sheet_is_skipped_and_said_to_be():
    book = openpyxl.load_workbook(io.BytesIO(workbook({"Roll": ROWS, "Copy": ROWS})))
    book["Copy"].sheet_state = "hidden"
    reading = read_roll("roll.xlsx", saved(book), default_catalogue())
    assert [table.sheet for table in reading.tables] == ["Roll"]
    assert list(map(str, reading.skipped_sheets)) == ["roll.xlsx, sheet Copy: hidden"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7 ...", "PDF is damaged"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "a word processor's document"),
        (text_file(ROWS, ",", "utf-16")[:-1], "damaged"),
        (bytes(range(256)) * 8, "not a spreadsheet"),
        (workbook({"Roll": ROWS})[:900], "damaged or cut short"),
        (web_page(ROWS)[:-40], "ends in the middle of its table"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b'Suite,Tenant,Monthly Rent\n101,"Pinch,2400\n102,Slate,900\n', "quote that opens on line 2"),
        (b"Colour,Flavour,Shape\nred,sweet,round\n", "no leases were found"),
        (b"Suite,Tenant,Monthly Rent\n", "no leases were found"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(data, cause):
    assert cause in refusal(data)


def test_an_oversized_file_is_refused():
    assert "over the limit of 50 MB" in refusal(b"a" * (MOST_BYTES + 1))


def test_a_stray_cell_in_the_far_corner_is_refused_before_the_sheet_is_laid_out():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Suite", "x"
    assert "reaches row 1,048,576 and column XFD" in refusal(saved(book))


def test_a_word_file_is_not_taken_for_a_workbook():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as package:
        package.writestr("word/document.xml", "<w/>")
    assert "not a workbook" in refusal(stream.getvalue())
