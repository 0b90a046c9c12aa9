"""Reads Shopify's product CSV, with the column names of its export or of its newer import template.

A product's fields and option names are on its first row only. `Image Src` lists the gallery, and says nothing about
the variant on its row; `Variant Image` does.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from slotwise.data.table import Row
from slotwise.formats.corpus import WarningCounts
from slotwise.formats.shop.items import Attributes, Export, Item, get_first_cell, select_product_type, split_image_list
from slotwise.formats.shop.slot_names import BRAND, PRICE, TYPE, find_standard_slot, name_option_slots, normalize_name

HANDLE = ("handle", "url handle")
VARIANT_PRICE = ("variant price", "price")
VARIANT_IMAGE = ("variant image", "variant image url")
GALLERY_IMAGE = ("image src", "product image url")
CATEGORY = ("product category", "standardized product type", "standard product type", "category")
SIGNATURE = ("option1 name", "option1 value", "variant price", "variant sku", "body (html)", *GALLERY_IMAGE)
LIKELY_COLUMNS = (*HANDLE, *SIGNATURE)
OPTION_NUMBERS = (1, 2, 3)
OPTION_VALUES = tuple(f"option{number} value" for number in OPTION_NUMBERS)
METAFIELD = re.compile(r"(?P<label>.*?) ?\(product\.metafields\.(?P<namespace>[^.]+)\.(?P<key>[^)]+)\)")


def is_export(columns: Collection[str]) -> bool:
    signature_count = sum(name in columns for name in SIGNATURE)
    return signature_count >= (1 if any(name in columns for name in HANDLE) else 3)


def read_export(rows: Sequence[Row], warnings: WarningCounts) -> Export:
    products: dict[str, list[Row]] = defaultdict(list)
    handle = ""
    for row in rows:
        if handle := get_first_cell(row.cells, (*HANDLE, "title")) or handle:
            products[handle].append(row)
        else:
            warnings["rows without a handle or title, dropped"] += 1
    field_slots = {column: slot for column in rows[0].cells if (slot := _name_field_slot(column))}
    items = [item for handle, group in products.items() for item in _read_product(handle, group, field_slots)]
    return Export("Shopify", items, decimal_marks=".")


def _name_field_slot(column: str) -> str | None:
    """Returns the slot of a column that describes the whole product. Of metafields, only Shopify's own are all read."""
    if metafield := METAFIELD.fullmatch(column):
        if slot := find_standard_slot(metafield["key"]):
            return slot
        return (
            name_option_slots((normalize_name(metafield["key"]),))[0] if metafield["namespace"] == "shopify" else None
        )
    return find_standard_slot(column.removeprefix("google shopping /")) if "/" in column else None


def _read_product(handle: str, rows: Sequence[Row], field_slots: Mapping[str, str]) -> list[Item]:
    first = next((row for row in rows if row.cells.get("title")), rows[0]).cells  # a spreadsheet may have sorted them
    shared: Attributes = {slot: tuple(first[name].split(";")) for name, slot in field_slots.items() if first[name]}
    categories = (get_first_cell(first, names) for names in (CATEGORY, ["google shopping / google product category"]))
    own_type = get_first_cell(first, ("type", "custom product type"))
    types = (
        select_product_type([own_type]) if ">" in own_type else own_type,
        *(select_product_type([c]) for c in categories),
    )
    shared[TYPE] = (next(filter(None, types), ""),)
    shared.setdefault(BRAND, (first.get("vendor", ""),))
    option_names = tuple(first.get(f"option{number} name", "") for number in OPTION_NUMBERS)
    option_slots = name_option_slots(option_names)
    is_published = first.get("status", "").lower() not in ("draft", "archived")

    references: dict[str, str] = {}  # the two image columns may give one file different version parameters

    def list_images(row: Row, columns: Sequence[str]) -> list[str]:
        urls = split_image_list(get_first_cell(row.cells, columns))
        return [references.setdefault(re.sub(r"\?v=\d+$", "", url), url) for url in urls]

    gallery = [url for row in rows for url in list_images(row, GALLERY_IMAGE)]
    items = []
    for row in [row for row in rows if get_first_cell(row.cells, OPTION_VALUES + VARIANT_PRICE)] or rows[:1]:
        attributes = shared | {PRICE: (get_first_cell(row.cells, VARIANT_PRICE),)}
        for slot, column in zip(option_slots, OPTION_VALUES, strict=True):
            value = row.cells.get(column, "")
            if value and slot not in ("", "title") and value.lower() != "default title":
                attributes[slot] = (value.removeprefix("'"),)  # Shopify marks digits as text with an apostrophe
        cells = first | {name: cell for name, cell in row.cells.items() if cell}
        images = list_images(row, VARIANT_IMAGE)
        items.append(Item(handle, first.get("title", ""), row.line, attributes, images, gallery, cells, is_published))
    return items
