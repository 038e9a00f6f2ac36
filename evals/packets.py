"""Write a certificate in the packet layout."""

from collections.abc import Mapping
from dataclasses import dataclass

from reading.catalogue import default_catalogue
from reading.values import Value


@dataclass(frozen=True)
class Rows:
    """One item's lines. A citation is judged against them."""

    extract: str
    box: str
    remark: str

    @classmethod
    def of(cls, key: str, file: Value, box: str, remark: str) -> "Rows":
        catalogue = default_catalogue()
        number, item = f"   {catalogue.number(key)}  ", catalogue.item(key)
        start = f"{number}{item.label:<38}"
        return cls(f"{start}{item.kind:<9}{file.display}", start + box, number + remark if remark else "")

    @property
    def written(self) -> tuple[str, ...]:
        return tuple(row.strip() for row in (self.extract, self.box, self.remark) if row)


def packet_text(header: Mapping[str, str], rows: Mapping[str, Rows], to_landlord: str = "") -> str:
    """`header` holds Suite, Returned and Signed by, among whatever else is to be printed."""
    sections = {
        "CERTIFICATE HEADER": [f"  {name:<19}{value}" for name, value in header.items()],
        "ABSTRACT EXTRACT": [f"   #  {'Item':<38}Kind     File value", *(each.extract for each in rows.values())],
        "CERTIFIED BY THE TENANT": [f"   #  {'Item':<38}Certified", *(each.box for each in rows.values())],
        "TENANT'S REMARKS": [each.remark for each in rows.values() if each.remark],
        "REMARKS TO LANDLORD": [f"  {to_landlord}"] if to_landlord else [],
        "EXECUTION": [f"  Signed  {header['Signed by']}   {header['Returned']}"],
        "END OF CERTIFICATE": [],
    }
    body = ("\n".join([heading, *lines]) for heading, lines in sections.items())
    return "\n\n".join(["TENANT ESTOPPEL CERTIFICATE - RETURNED, WITH THE BUYER'S ABSTRACT EXTRACT", *body]) + "\n"
