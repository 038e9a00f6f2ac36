"""Web pages and Excel 2003 XML, which property systems export under the name ".xls"."""

import email
import email.policy
import re

from abstracts.rent_roll.sheets.excel_xml import NAMESPACE, excel_xml_sheets
from abstracts.rent_roll.sheets.grid import Sheet, UnreadableSheet
from abstracts.rent_roll.sheets.web_page import html_sheet

_MARKUP = re.compile(r"\s*(?:<[?!a-z]|mime-version:)", re.IGNORECASE)


def is_markup(text: str) -> bool:
    return bool(_MARKUP.match(text))


def markup_sheets(name: str, text: str) -> list[Sheet]:
    if text.lstrip()[:4].lower() == "mime":
        message = email.message_from_string(text.lstrip(), policy=email.policy.default)
        text = "".join(part.get_content() for part in message.walk() if part.get_content_type() == "text/html")
    if re.search(r"<(?:\w+:)?Workbook\b", text[:2000]) and NAMESPACE in text[:4000]:
        return excel_xml_sheets(name, text)
    if not re.search("<table", text, re.IGNORECASE):
        raise UnreadableSheet("this web page or XML file holds no table. Save it as XLSX or CSV.")
    if not re.search("</table", text[text.lower().rfind("<table") :], re.IGNORECASE):
        raise UnreadableSheet("the file ends in the middle of its table. Export it again.")
    return [html_sheet(name, text)]
