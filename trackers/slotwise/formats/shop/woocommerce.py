"""Reads WooCommerce's product CSV, whose column names are in the language of the shop's administrator.

A variable product's row lists all values of each attribute. Each variation has its own row, anywhere in the file, with
one value of each attribute, or none for "any".
"""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from slotwise.data.table import Row
from slotwise.formats.corpus import WarningCounts
from slotwise.formats.shop.items import (
    Attributes,
    Export,
    Item,
    expand_alternatives,
    get_first_cell,
    normalize_id,
    select_product_type,
    split_image_list,
)
from slotwise.formats.shop.slot_names import BRAND, PRICE, TYPE, name_option_slots

# In English, German, French, Spanish, Portuguese, Italian and Dutch.
KIND = ("type", "typ", "tipo")
SKU = ("sku", "artikelnummer", "ugs", "ref", "cod")
NAME = ("name", "nom", "nombre", "nome", "naam")
PUBLISHED = ("published", "veröffentlicht", "publié", "publicado", "pubblicato", "gepubliceerd")
REGULAR_PRICE = (
    *("regular price", "regulärer preis", "tarif régulier", "prix régulier", "precio normal", "preço normal"),
    *("prezzo di listino", "reguliere prijs", "preço", "price"),
)
CATEGORIES = ("categories", "kategorien", "catégories", "categorías", "categorias", "categorie", "categorieën")
IMAGES = ("images", "bilder", "imágenes", "imagens", "immagini", "immagine", "afbeeldingen")
PARENT = ("parent", "übergeordnetes produkt", "superior", "ascendente", "pai", "genitore", "hoofd")
BRANDS = ("brands", "brand", "marken", "marques", "marcas", "marchi", "merken")
LIKELY_COLUMNS = (*KIND, *REGULAR_PRICE, *CATEGORIES, *IMAGES, *PARENT, "attribute 1 name")
ATTRIBUTE = re.compile(r"(?!meta).*(att?ribu|eigenschap)\D*(?P<number>\d+)\D*")
ATTRIBUTE_NAME, ATTRIBUTE_VALUES = re.compile(r"\b(nom|name|naam)"), re.compile(r"\b(val|wert|waarde)")
LIST_SEPARATOR = re.compile(r"(?<!\\),|\|")  # a comma in a value is escaped; older plugins separate with "|"


def is_export(columns: Collection[str]) -> bool:
    def has_any(names: Sequence[str]) -> bool:
        return any(name in columns for name in names)

    has_own_columns = has_any(PARENT) or has_any(REGULAR_PRICE[:-2]) or (has_any(PUBLISHED) and has_any(IMAGES))
    return has_any((*NAME, *KIND)) and (
        bool(_find_attribute_columns(columns)) or (has_any(CATEGORIES) and has_own_columns)
    )


def read_export(rows: Sequence[Row], warnings: WarningCounts) -> Export:
    attribute_columns = _find_attribute_columns(rows[0].cells)
    parents = [row for row in rows if not get_first_cell(row.cells, PARENT)]
    lines = {prefix + normalize_id(row.cells.get("id", "")): row.line for row in parents for prefix in ("", "id:")}
    lines |= {normalize_id(get_first_cell(row.cells, SKU)).lower(): row.line for row in parents}
    variations: dict[int, list[Row]] = defaultdict(list)  # by the parent's line
    for row in rows:
        if not (key := normalize_id(get_first_cell(row.cells, PARENT))):
            continue
        if key.lower() not in lines:
            warnings["variable products of which the file has only variations, read from those"] += 1
            name = get_first_cell(row.cells, NAME).rsplit(" - ", 1)[0]
            parents.append(Row(row.line, {"id": key.removeprefix("id:"), "name": name}))
            lines[key.lower()] = row.line
        variations[lines[key.lower()]].append(row)
    items = [item for parent in parents for item in _read_product(parent, variations[parent.line], attribute_columns)]
    return Export("WooCommerce", items, decimal_marks=".,")  # it writes no thousands separators


def _find_attribute_columns(columns: Collection[str]) -> list[tuple[str, str]]:
    """Returns the name column and the value column of each attribute."""
    names, values = (
        {
            match["number"]: column
            for column in columns
            if (match := ATTRIBUTE.fullmatch(column)) and word.search(column)
        }
        for word in (ATTRIBUTE_NAME, ATTRIBUTE_VALUES)
    )
    return [(names[number], values[number]) for number in names if number in values]


def _split_list(cell: str) -> tuple[str, ...]:
    return tuple(part.replace("\\,", ",").strip() for part in LIST_SEPARATOR.split(cell) if part.strip())


def _read_product(parent: Row, variations: Sequence[Row], attribute_columns: Sequence[tuple[str, str]]) -> list[Item]:
    def read_options(row: Row) -> dict[str, str]:
        cells = row.cells
        return {cells[name].lower(): cells[values] for name, values in attribute_columns if cells.get(name)}

    option_names = tuple({name: None for row in (parent, *variations) for name in read_options(row)})
    slots = dict(zip(option_names, name_option_slots(option_names), strict=True))
    name = get_first_cell(parent.cells, NAME)
    product_id = get_first_cell(parent.cells, ("id", *SKU, *NAME)) or f"line {parent.line}"
    brands = _split_list(get_first_cell(parent.cells, BRANDS))
    shared: Attributes = {
        TYPE: (select_product_type(_split_list(get_first_cell(parent.cells, CATEGORIES))),),
        BRAND: tuple(path.rsplit(">", 1)[-1] for path in brands),
    }
    shared |= {slots[option]: _split_list(cell) for option, cell in read_options(parent).items() if cell}
    gallery = split_image_list(get_first_cell(parent.cells, IMAGES))
    items = []
    for row in variations or [parent]:
        cells = parent.cells | {column: cell for column, cell in row.cells.items() if cell}
        options = read_options(row) if variations else {}
        attributes = shared | {slots[option]: (cell.replace("\\,", ","),) for option, cell in options.items() if cell}
        attributes[PRICE] = (get_first_cell(cells, REGULAR_PRICE),)
        images = split_image_list(get_first_cell(row.cells, IMAGES)) if variations else []
        is_published = all(
            get_first_cell(one.cells, PUBLISHED).lower() not in ("0", "-1", "false") for one in (parent, row)
        )
        for expanded in expand_alternatives(attributes, [slots[option] for option in options]):
            items.append(Item(product_id, name, row.line, expanded, images, gallery, cells, is_published))
    return items
