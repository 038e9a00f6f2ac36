"""The currency that some words give their amounts."""

import re

US_DOLLAR = "USD"
SOME_DOLLAR = "$"

_MARKS = {
    "EUR": r"€|\beuros\b",
    "GBP": r"£|\bpounds sterling\b",
    "JPY": r"¥|\bjapanese yen\b",
    "INR": r"₹|\brupees\b",
    "CHF": r"\b(?:swiss )?francs\b",
    "MXN": r"\bMX\$|\bpesos\b",
    "CAD": r"\b(?:CA?|CAD|Cdn|Can)\$|\bcanadian dollars\b",
    "AUD": r"\b(?:AU?|AUD)\$|\baustralian dollars\b",
    "NZD": r"\bNZD?\$|\bnew zealand dollars\b",
    US_DOLLAR: r"\bUS ?\$|\bU\.?S\.? dollars\b",
}
_DOLLARS = {"CAD", "AUD", "NZD", US_DOLLAR}
_SIGNS = "€£¥₹$"
# A word or a code counts only beside a figure or in brackets: there are tenants called Euro Motors and CAD Works.
_BEFORE_A_FIGURE, _AFTER_A_FIGURE = (
    re.compile(r" ?\(?[$€£]?\d|\)"),
    re.compile(r"(?:\d\)?|\b(?i:in|hundred|thousand)) ?$"),
)


def currency_in(text: str) -> str:
    """An ISO code, `SOME_DOLLAR` for a bare sign, or nothing. Of several, the one that is not the US dollar."""
    for code, marks in _MARKS.items():
        for match in re.finditer(rf"(?i:{marks})|(?<![A-Za-z]){code}(?![A-Za-z])", text):
            is_sign = match[0][-1] in _SIGNS or " " in match[0]
            if is_sign or _BEFORE_A_FIGURE.match(text, match.end()) or _AFTER_A_FIGURE.search(text[: match.start()]):
                return code
    return SOME_DOLLAR if "$" in text else ""


def is_another_currency(stated: str, filed: str) -> bool:
    """A file that names none is in US dollars. A certificate that names none is in the file's."""
    filed = US_DOLLAR if filed in ("", SOME_DOLLAR) else filed
    return filed not in _DOLLARS if stated == SOME_DOLLAR else stated not in ("", filed)
