"""Selects an export's slots, and converts the items' raw cells to their values."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mode

from slotwise.common.errors import SlotwiseError, suggest_name
from slotwise.data.table import normalize_column_name
from slotwise.data.variants import VALUE_SEPARATOR
from slotwise.dialogue.ontology import Slot
from slotwise.formats.corpus import WarningCounts
from slotwise.formats.shop.items import Export, Item, expand_alternatives
from slotwise.formats.shop.schema_inference import MAX_VALUE_COUNT, MAX_VALUE_LENGTH
from slotwise.formats.shop.slot_names import (
    COLOUR,
    PRICE,
    SIZE,
    STANDARD_SLOTS,
    TYPE,
    find_standard_slot,
    is_price_slot,
    is_size_slot,
    is_visual_slot,
    normalize_name,
)
from slotwise.formats.shop.values import PriceParser, clean_value, select_spellings

MAX_OTHER_SLOTS = 12  # beside the standard ones
MIN_PRODUCT_FRACTION = 0.02  # that have a value for such a slot


def apply_slot_options(path: Path, items: Sequence[Item], slot_columns: Mapping[str, str]) -> None:
    """Replaces the attributes of a platform's `items`. A source is a slot that the reader found, or else a column."""
    found_slots = {slot for item in items for slot in item.attributes}
    columns = {column for item in items for column in item.cells}
    sources = {}
    for name, column in slot_columns.items():
        source = find_standard_slot(column) or normalize_name(column)
        if source not in found_slots and (source := normalize_column_name(column)) not in columns:
            fix = suggest_name(column, sorted(found_slots | columns))
            raise SlotwiseError(f"{path}: no option or column {column!r}; {fix}")
        sources[name] = source
    for item in items:
        item.attributes = {
            name: item.attributes.get(source, ()) if source in found_slots else (item.cells.get(source, ""),)
            for name, source in sources.items()
        }


def draft_slots(path: Path, export: Export, warnings: WarningCounts) -> tuple[dict[str, Slot], list[Item]]:
    """Returns every slot that has a value, and the items with canonical values and one size each."""
    cells: dict[str, dict[str, int]] = defaultdict(dict)  # the first line of each distinct cell, by slot
    for item in export.items:
        for name, values in item.attributes.items():
            slot_cells = cells[name]
            for value in filter(clean_value, values):
                slot_cells.setdefault(value, item.line)
    slots, conversions = {}, {}
    for name, lines in cells.items():
        if is_price_slot(name) and (prices := _convert_prices(path, lines, export, warnings)):
            conversions[name], currency = prices
            slots[name] = Slot(type="number", range=True, unit=currency)
        elif lines and not (export.platform and name == PRICE):
            cleaned = {cell: clean_value(cell).replace(VALUE_SEPARATOR, "/") for cell in lines}
            spellings = select_spellings(cleaned.values())
            conversions[name] = {cell: spellings[value] for cell, value in cleaned.items()}
            visual = is_visual_slot(name, is_option=bool(export.platform))
            slots[name] = Slot(values=sorted(set(spellings.values())), visual=visual)
    size_slots, items = list(filter(is_size_slot, slots)), []
    for item in export.items:
        attributes = {
            name: values
            for name, raw in item.attributes.items()
            if name in slots and (values := tuple(dict.fromkeys(filter(None, map(conversions[name].get, raw)))))
        }
        if not (attributes or item.images or item.gallery):  # such as a footer
            warnings["rows without any value or image, dropped"] += 1
            continue
        items += [replace(item, attributes=one) for one in expand_alternatives(attributes, size_slots)]
    return slots, items


def _convert_prices(
    path: Path, lines: Mapping[str, int], export: Export, warnings: WarningCounts
) -> tuple[dict[str, str], str] | None:
    """Returns the amount of each cell and the currency, or None if most cells are not amounts, such as "cheap"."""
    parser, prices = PriceParser(lines, export.decimal_marks), {}
    for cell, line in lines.items():
        try:
            if price := parser.parse_price(cell):
                prices[cell] = price
        except SlotwiseError as error:
            raise SlotwiseError(f"{path}:{line}: {error}") from error
    if not prices or (len(prices) <= len(lines) / 2 and not export.platform):
        return None
    currency = mode([price.currency for price in prices.values() if price.currency] or [""])
    amounts = {cell: price.amount for cell, price in prices.items() if price.currency in ("", currency)}
    if rejected := [cell for cell in lines if cell not in amounts]:
        example = f"such as {rejected[0][:MAX_VALUE_LENGTH]!r} on line {lines[rejected[0]]}"
        warnings[f"prices that are not one amount{f' in {currency}' * bool(currency)}, {example}, left unknown"] += len(
            rejected
        )
    return amounts, currency


def select_slots(slots: Mapping[str, Slot], items: Sequence[Item], required: Collection[str]) -> dict[str, Slot]:
    """Returns a platform's standard slots, its most used other options, and the `required` slots."""
    products: dict[str, set[str]] = defaultdict(set)
    for item in items:
        for name in item.attributes:
            products[name].add(item.product_id)
    min_product_count = MIN_PRODUCT_FRACTION * len({item.product_id for item in items})

    def is_useful(name: str) -> bool:
        values = slots[name].values
        if name in STANDARD_SLOTS:
            return name in (TYPE, COLOUR, SIZE, PRICE) or len(values) > 1
        is_short = sum(map(len, values)) <= MAX_VALUE_LENGTH * len(values)
        return 1 < len(values) <= MAX_VALUE_COUNT and is_short and len(products[name]) >= min_product_count

    standard = [name for name in STANDARD_SLOTS if name in slots and is_useful(name)]
    others = sorted(filter(is_useful, slots.keys() - STANDARD_SLOTS), key=lambda name: (-len(products[name]), name))
    return {name: slots[name] for name in (*standard, *others[:MAX_OTHER_SLOTS], *required) if name in slots}
