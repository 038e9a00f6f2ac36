"""A blank workbook for a team that has no export, which the reader takes back with no questions."""

import io

import xlsxwriter

from abstracts.rent_roll.meanings import Role
from reading.catalogue import Catalogue, Item
from reading.values import Kind

_FORMATS = {Kind.MONEY: "#,##0.00", Kind.DATE: "yyyy-mm-dd", Kind.COUNT: "0", Kind.YES_NO: "@"}
_HEADINGS = {
    Role.RENT.value: "Monthly base rent",
    Role.DEPOSIT.value: "Security deposit",
    Role.PREPAID.value: "Prepaid rent",
    Role.DEFAULT.value: "Landlord default",
    Role.CAM.value: "Monthly CAM",
    Role.ALLOWANCE.value: "Unpaid improvement allowance",
}
_HELP = [
    "One row for each lease. For a lease on several suites, list them in one cell: 210, 215.",
    "Leave a cell empty where you do not know. An empty cell is never read as zero.",
    "Type the date of the figures in cell B1 of the first sheet.",
    "Amendments: First Amendment 2022-03-01; Second Amendment 2024-06-15. Type None where there is none.",
]


def blank_template(catalogue: Catalogue) -> bytes:
    columns = [("Property", "@"), ("Suite", "@"), ("Tenant", "@"), ("Area", "#,##0")]
    columns += [(_heading(item), _FORMATS[item.kind]) for item in catalogue.items if item.key != Role.AREA]
    columns += [("Next step date", _FORMATS[Kind.DATE]), ("Next step monthly rent", _FORMATS[Kind.MONEY])]
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Leases")
        bold = workbook.add_format({"bold": True, "bottom": 1, "text_wrap": True, "valign": "top"})
        sheet.write_string(0, 0, "As of:")
        sheet.write_blank(0, 1, None, workbook.add_format({"num_format": _FORMATS[Kind.DATE], "border": 1}))
        for n, (heading, shown_as) in enumerate([*columns, ("Amendments", "@")]):
            sheet.set_column(
                n, n, 34 if heading in ("Tenant", "Amendments") else 17, workbook.add_format({"num_format": shown_as})
            )
            sheet.write_string(2, n, heading, bold)
        sheet.freeze_panes(3, 3)
        workbook.add_worksheet("How to fill it in").write_column(0, 0, _HELP)
    return stream.getvalue()


def _heading(item: Item) -> str:
    return _HEADINGS.get(item.key, item.label)
