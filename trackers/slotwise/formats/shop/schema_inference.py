"""Infers which column of an export names the images, and which columns are slots."""

import re
import shlex
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from slotwise.common.errors import SlotwiseError
from slotwise.data.catalog import compute_value_key
from slotwise.data.table import read_header, read_table
from slotwise.dialogue.ontology import normalize_text
from slotwise.formats.shop.image_index import ImageIndex
from slotwise.formats.shop.slot_names import find_standard_slot, is_price_slot, is_size_slot, normalize_name
from slotwise.formats.shop.values import clean_text, split_value_list

IMAGE_COLUMNS = (
    *("image", "photo", "picture", "img", "file", "filename", "file name", "path", "url", "image url"),
    *("images", "photos", "image urls", "image link", "image src", "photo url"),
)
ID_COLUMNS = ("product id", "id", "sku")
NAME_COLUMNS = ("product name", "name", "title", "product display name")
SLOT_COLUMNS = ("type", "category", "colour", "color", "size", "brand", "price")
QUANTITY_NAMES = ("price", "cost", "stock", "quantity", "date", "year", "weight", "rating")
NUMERIC_VALUE = re.compile(r"\W*\d[\d\s.,/:-]*\W*")  # such as a price, a year or a date
MAX_VALUE_COUNT = 1000
MAX_NUMERIC_VALUE_COUNT = 20  # a few numbers may be sizes, which are a slot
MAX_VALUE_LENGTH = 40
SAMPLE_ROW_COUNT = 200  # for finding the image column


class ExportSchema(NamedTuple):
    header: list[str]
    image_column: str | None
    slot_columns: dict[str, str]  # by slot name
    ignored_columns: tuple[str, ...] = ()

    def format_options(self) -> str:
        """Describes the schema as the equivalent command-line options."""
        options = ["--image-column", self.image_column] if self.image_column else []
        for name, column in self.slot_columns.items():
            options += ["--slot", f"{name}={column}"]
        ignored = f" Ignored columns: {', '.join(self.ignored_columns)}." if self.ignored_columns else ""
        return f"Inferred options: {shlex.join(options)}.{ignored}"


def infer_schema(path: Path, images: ImageIndex, image_column: str | None) -> ExportSchema:
    """A slot is a column of short values that recur. The default `image_column` is the one that matches most files."""
    header = read_header(
        path, [image_column] if image_column else IMAGE_COLUMNS + ID_COLUMNS + NAME_COLUMNS + SLOT_COLUMNS
    )
    rows = [row.cells for row in read_table(path, header, free_text=header[-1:])]
    if not rows:
        raise SlotwiseError(f"{path}: holds no rows below the header; export the products again")
    sample = rows[:SAMPLE_ROW_COUNT]
    if not image_column:
        counts = {name: _count_images(images, (row[name] for row in sample)) for name in header}
        image_column = max(header, key=counts.__getitem__) if any(counts.values()) else find_image_column(header)
    slot_columns, ignored_columns = {}, []
    for column in header:
        name = _split_words(column)
        if normalize_text(column) == normalize_text(image_column or "") or name in ("split", "image"):
            continue
        is_label = name in ID_COLUMNS + NAME_COLUMNS
        if name and name not in slot_columns and not is_label and _is_slot(name, [row[column] for row in rows]):
            slot_columns[name] = column
        else:
            ignored_columns.append(column)
    if not slot_columns:
        fix = "name the slots, such as --slot colour=baseColour"
        raise SlotwiseError(f"{path}: no column has values that recur; {fix}")
    return ExportSchema(header, image_column, slot_columns, tuple(ignored_columns))


def find_column(header: Sequence[str], names: Sequence[str]) -> str | None:
    """Returns the column for the first of `names` that `header` has exactly once."""
    keys = [normalize_name(_split_words(column)) for column in header]
    return next((header[keys.index(name)] for name in names if keys.count(name) == 1), None)


def find_image_column(header: Sequence[str]) -> str | None:
    return find_column(header, [name for name in IMAGE_COLUMNS if name != "url"])  # that is usually the product's page


def _split_words(column: str) -> str:
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_=]", " ", column).lower().split())


def _count_images(images: ImageIndex, cells: Iterable[str]) -> int:
    count = 0
    for cell in cells:
        with suppress(SlotwiseError):
            if images.find_image(cell):
                count += 1
    return count


def _is_slot(name: str, cells: Sequence[str]) -> bool:
    parts = [part for cell in cells for part in split_value_list(cell)] if is_size_slot(name) else cells
    keys = list(filter(None, map(compute_value_key, map(clean_text, parts))))
    values = set(keys)
    if len(values) > 1 and (is_price_slot(name) or is_size_slot(name) or find_standard_slot(name)):
        return True
    if not 2 <= len(values) <= min(MAX_VALUE_COUNT, len(keys) / 2) or max(map(len, values)) > MAX_VALUE_LENGTH:
        return False
    if len(list(filter(NUMERIC_VALUE.fullmatch, values))) <= len(values) / 2:
        return True
    return len(values) <= MAX_NUMERIC_VALUE_COUNT and not any(word in name for word in QUANTITY_NAMES)
