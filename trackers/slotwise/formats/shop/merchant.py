"""Reads a Google Merchant Center feed: a table, or RSS or Atom XML. An item is a variant with its own images."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path
from xml.parsers import expat

from slotwise.common.errors import SlotwiseError
from slotwise.data.table import Row
from slotwise.formats.corpus import WarningCounts
from slotwise.formats.shop.items import Attributes, Export, Item, get_first_cell, select_product_type, split_image_list
from slotwise.formats.shop.slot_names import BRAND, COLOUR, PRICE, SIZE, TYPE

LIKELY_COLUMNS = ("id", "image_link", "image link", "g:image_link", "item_group_id", "item group id", "availability")
SLOT_FIELDS = {
    BRAND: ("brand",),
    COLOUR: ("color", "colour"),
    SIZE: ("size",),
    "material": ("material",),
    "pattern": ("pattern",),
    "gender": ("gender",),
    "age group": ("age_group",),
    "condition": ("condition",),
    PRICE: ("price",),
}
COMBINED_SLOTS = (COLOUR, "material")  # the specification joins their values with "/"
ITEM_TAGS = ("item", "entry")
XML_STARTS = (b"<?xml", b"<rss", b"<feed")


def normalize_field(name: str) -> str:
    """Returns `image_link` for "g:image_link", "Image Link" and "image link [image_link]"."""
    bracketed = re.search(r"\[(\w+)\]", name)
    return bracketed[1] if bracketed else re.sub(r"[ -]", "_", name.rpartition(":")[2].lower())


def is_export(columns: Collection[str]) -> bool:
    fields = set(map(normalize_field, columns))
    has_own_fields = not fields.isdisjoint(("image_link", "item_group_id")) or {"link", "availability"} <= fields
    return "id" in fields and not fields.isdisjoint(("title", "link")) and has_own_fields


def read_export(rows: Sequence[Row], warnings: WarningCounts) -> Export:
    items, fields = [], {column: normalize_field(column) for column in {name for row in rows for name in row.cells}}
    for line, raw_cells, _ in rows:
        cells = {fields[column]: cell for column, cell in raw_cells.items()}
        attributes: Attributes = {}
        for slot, names in SLOT_FIELDS.items():
            cell = get_first_cell(cells, names)
            attributes[slot] = tuple(cell.split("/")) if slot in COMBINED_SLOTS else (cell,)
        paths = (cells.get(name, "") for name in ("product_type", "google_product_category"))
        attributes[TYPE] = (next(filter(None, (select_product_type(path.split("\n")) for path in paths)), ""),)
        images = split_image_list(cells.get("image_link", "")) + split_image_list(
            cells.get("additional_image_link", "")
        )
        product_id = get_first_cell(cells, ("item_group_id", "id")) or f"line {line}"
        name = get_first_cell(cells, ("item_group_title", "title"))
        items.append(Item(product_id, name, line, attributes, images, cells={**cells, **raw_cells}))
    return Export("Google Merchant", items, decimal_marks=".")


def read_xml_rows(path: Path, content: bytes) -> list[Row]:
    """Returns the direct children of each item; the texts of a repeated element are joined by line breaks.

    Prefixes are not resolved, so an undeclared `g:` is read too. expat loads no external entity.
    """
    document = content.removeprefix(b"\xef\xbb\xbf").lstrip()
    line_offset = content.count(b"\n", 0, len(content) - len(document))
    parser = expat.ParserCreate()
    rows: list[Row] = []
    texts: list[str] = []
    depth = 0  # 1 in an item, and 2 in one of its fields

    def start_element(tag: str, attributes: object) -> None:
        nonlocal depth
        if not depth and tag.lower() in ITEM_TAGS:
            rows.append(Row(parser.CurrentLineNumber + line_offset, {}))
        if depth or tag.lower() in ITEM_TAGS:
            depth += 1
        if depth <= 2:
            texts.clear()

    def end_element(tag: str) -> None:
        nonlocal depth
        if depth == 2 and (text := " ".join("".join(texts).split())):
            cells, field = rows[-1].cells, normalize_field(tag)
            if field in cells and field in ("additional_image_link", "product_type"):
                cells[field] += f"\n{text}"
            elif field not in cells or ":" in tag:  # `g:id` takes precedence over Atom's `id`
                cells[field] = text
        depth = max(depth - 1, 0)

    parser.StartElementHandler, parser.EndElementHandler = start_element, end_element
    parser.CharacterDataHandler = texts.append
    try:
        parser.Parse(document, True)
    except expat.ExpatError as error:
        cause = f"not valid XML ({expat.ErrorString(error.code)})"
        raise SlotwiseError(f"{path}:{error.lineno + line_offset}: {cause}; correct that line") from error
    except (LookupError, ValueError) as error:
        raise SlotwiseError(f"{path}:1: unsupported XML encoding ({error}); save the file as UTF-8") from error
    if not any("id" in row.cells for row in rows):
        fix = "give a Google Merchant feed, or export the products as CSV"
        raise SlotwiseError(f"{path}: has no <item> or <entry> with a <g:id>; {fix}")
    return rows
