"""Converts an export's cells to slot values: markup, spellings, lists and prices."""

import html
import re
from collections import Counter
from collections.abc import Collection, Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from slotwise.common.errors import SlotwiseError
from slotwise.data.catalog import compute_value_key, normalize_cell
from slotwise.dialogue.values import format_number, is_canonical

HTML_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
DECIMAL_WITH_COMMA = re.compile(r"\d+,\d( ?[^\d,;|]*)?")  # a size such as "38,5"
PRICE = re.compile(r"(?P<before>[^\d.,-]{0,6}|[a-z]{1,3}\. ?)(?P<number>[.,]?\d[\d.,' ]*?)(?:[.,]-)?(?P<after>\D{0,8})")
EXPONENT_NUMBER = re.compile(r"\d([.,]\d+)?[eE][+-]?0?\d")
PLAIN_NUMBER = re.compile(r"(?P<whole>\d*)(?:(?P<mark>[.,])(?P<fraction>\d+))?")
GROUPED_NUMBER = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<group>[.,' ])(?:\d{2,3}(?P=group))*\d{3})"
    r"(?:(?!(?P=group))(?P<mark>[.,])(?P<fraction>\d+))?"
)
CURRENCY_SYMBOLS = {"€": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "元": "CNY"}  # "$" and "¥" name several


class Price(NamedTuple):
    amount: str  # canonical
    currency: str  # empty if the cell names none


def clean_text(cell: str) -> str:
    """Removes HTML tags and entities, and collapses whitespace."""
    if "<" in cell or "&" in cell:
        cell = HTML_TAG.sub(" ", html.unescape(html.unescape(cell)))  # some exporters escape twice
    return " ".join(cell.split())


@lru_cache(65536)
def clean_value(cell: str) -> str:
    """Returns "" if the cell marks the value as unknown."""
    return normalize_cell(clean_text(cell))


def split_value_list(cell: str) -> tuple[str, ...]:
    cell = clean_text(cell)
    return (cell,) if DECIMAL_WITH_COMMA.fullmatch(cell) else tuple(re.split("[,;|]", cell))


def select_spellings(values: Iterable[str]) -> dict[str, str]:
    """Maps each value to the shortest spelling with its key, so that the order of the rows does not matter."""
    by_key: dict[str, str] = {}
    ordered = sorted(set(values), key=lambda value: (len(value), value))
    return {value: by_key.setdefault(compute_value_key(value), value) for value in ordered}


class PriceParser:
    """Reads the prices of one column. Those that show their decimal mark decide how "1,250" is read."""

    def __init__(self, cells: Collection[str], default_decimal_marks: str) -> None:
        marks: Counter[str] = Counter()
        for cell in cells:
            match _match_numbers(cell):
                case (None, grouped) if grouped and grouped["group"] in ".,":
                    marks["." if grouped["group"] == "," else ","] += 1
                case (None, number) | (number, None) if number and number["mark"]:
                    marks[number["mark"]] += 1
        self._decimal_marks = "".join(marks) if len(marks) == 1 else default_decimal_marks

    def parse_price(self, cell: str) -> Price | None:
        """Returns None if `cell` is not one amount. Raises SlotwiseError if it has two readings."""
        plain, grouped = _match_numbers(cell)
        if plain and grouped and not self._decimal_marks:
            fix = "write the prices without thousands separators, and with two decimals"
            raise SlotwiseError(f"the {plain['mark']!r} in the price {cell!r} may be decimal or for thousands; {fix}")
        number = plain if plain and (not grouped or plain["mark"] in self._decimal_marks) else grouped
        if not number:
            return None
        whole = re.sub(r"\D", "", number["whole"]) or "0"
        amount = format_number(Decimal(f"{whole}.{number['fraction'] or 0}"))
        return Price(amount, _find_currency(cell)) if is_canonical(amount, "number") else None


def _match_numbers(cell: str) -> tuple[re.Match[str] | None, re.Match[str] | None]:
    """Returns the readings of a price without and with thousands separators."""
    if EXPONENT_NUMBER.fullmatch(cell):
        cell = f"{Decimal(cell.replace(',', '.')):.4f}"
    if not (price := PRICE.fullmatch(clean_value(cell).replace("’", "'"))) or price["after"].strip() in ("k", "%"):
        return None, None
    number = price["number"].strip()
    return PLAIN_NUMBER.fullmatch(number), GROUPED_NUMBER.fullmatch(number)


def _find_currency(cell: str) -> str:
    if code := re.search(r"(?<![a-z])[a-z]{3}(?![a-z])", clean_value(cell)):
        return code[0].upper()
    return next((code for symbol, code in CURRENCY_SYMBOLS.items() if symbol in cell), "")
