"""The types of slot, and their canonical strings: the only form in which a state holds a value."""

import re
from datetime import date, time
from decimal import Decimal
from typing import Literal, NamedTuple

SlotType = Literal["categorical", "text", "integer", "number", "date", "time", "boolean"]
TypedValue = str | int | float | bool | date | time
ORDERED_TYPES = ("integer", "number", "date", "time")  # those that can have a range
BOOLEAN_VALUES = ("true", "false")
RANGE_SEPARATOR = ".."
MAX_TEXT_CHARACTERS = 200
EXAMPLES = {"integer": "4", "number": "19.5", "date": "2027-03-05", "time": "18:30", "boolean": "true"}
_PATTERNS = {
    "integer": re.compile(r"0|-?[1-9]\d{0,17}", re.ASCII),
    "number": re.compile(r"0|-?[1-9]\d{0,17}|-?(0|[1-9]\d{0,17})\.\d{0,17}[1-9]", re.ASCII),
    "date": re.compile(r"\d{4}-\d\d-\d\d", re.ASCII),
    "time": re.compile(r"([01]\d|2[0-3]):[0-5]\d", re.ASCII),
    "boolean": re.compile("true|false"),
}


class Range(NamedTuple):
    """Both ends are inclusive, and None is an open end."""

    low: TypedValue | None
    high: TypedValue | None


def format_number(number: Decimal | int) -> str:
    return format(Decimal(number).normalize() + 0, "f")


def format_range(low: str, high: str) -> str:
    """An empty string is an open end. Equal ends give a single value."""
    return low if low == high else f"{low}{RANGE_SEPARATOR}{high}"


def convert_value(value: str, slot_type: str) -> TypedValue:
    """Returns a canonical single value as a Python object."""
    match slot_type:
        case "integer" | "number":
            return float(value) if "." in value else int(value)
        case "date":
            return date.fromisoformat(value)
        case "time":
            return time.fromisoformat(value)
        case "boolean":
            return value == "true"
    return value


def convert_range(value: str, slot_type: str) -> Range:
    """A single value is a range whose ends are equal."""
    ends = value.split(RANGE_SEPARATOR) if RANGE_SEPARATOR in value else (value, value)
    return Range(*(convert_value(end, slot_type) if end else None for end in ends))


def is_canonical(value: str, slot_type: str, allow_range: bool = False) -> bool:
    """`slot_type` is any type but categorical."""
    if slot_type == "text":
        return 0 < len(value) <= MAX_TEXT_CHARACTERS and value == " ".join(value.split())
    if RANGE_SEPARATOR in value:
        low, _, high = value.partition(RANGE_SEPARATOR)
        are_ends_valid = low != high and all(is_canonical(end, slot_type) for end in (low, high) if end)
        return allow_range and are_ends_valid and not _are_crossed(low, high, slot_type)
    try:
        return bool(_PATTERNS[slot_type].fullmatch(value)) and convert_value(value, slot_type) is not None
    except ValueError:  # a day that the month lacks
        return False


def merge_range(current: str, limit: str, slot_type: str) -> str:
    """Returns `limit` with its open end taken from the range `current`, unless the ends would cross."""
    if RANGE_SEPARATOR not in current or RANGE_SEPARATOR not in limit:
        return limit
    if not is_canonical(current, slot_type, allow_range=True):  # retained from an ontology in which it had another type
        return limit
    (current_low, current_high), (low, high) = current.split(RANGE_SEPARATOR), limit.split(RANGE_SEPARATOR)
    low, high = low or current_low, high or current_high
    return limit if _are_crossed(low, high, slot_type) else format_range(low, high)


def _are_crossed(low: str, high: str, slot_type: str) -> bool:
    if not (low and high):
        return False
    return low > high if slot_type in ("date", "time") else Decimal(low) > Decimal(high)
