"""Reads a table that no platform wrote: a row for each variant or image, and a column for each slot."""

from collections.abc import Collection, Mapping
from pathlib import Path

from slotwise.common.errors import SlotwiseError, suggest_name
from slotwise.data.catalog import SPLITS, normalize_cell
from slotwise.data.splits import SPLIT_ALIASES
from slotwise.data.table import read_header, read_table
from slotwise.formats.corpus import WarningCounts
from slotwise.formats.shop.image_index import ImageIndex
from slotwise.formats.shop.items import Export, Item, split_image_list
from slotwise.formats.shop.schema_inference import (
    ID_COLUMNS,
    NAME_COLUMNS,
    find_column,
    find_image_column,
    infer_schema,
)
from slotwise.formats.shop.slot_names import is_size_slot
from slotwise.formats.shop.values import split_value_list


def read_export(
    path: Path,
    image_index: ImageIndex,
    warnings: WarningCounts,
    *,
    image_column: str | None,
    slot_columns: Mapping[str, str],
    multi: Collection[str],
    group_column: str | None,
) -> Export:
    """Without `slot_columns`, the slots are inferred. A cell of a size or of a slot in `multi` may list values."""
    messages = []
    if slot_columns:
        header = read_header(path, [*filter(None, [image_column]), *slot_columns.values()])
        image_column = image_column or find_image_column(header)
    else:
        schema = infer_schema(path, image_index, image_column)
        header, image_column, slot_columns = schema.header, schema.image_column, schema.slot_columns
        messages.append(schema.format_options())
    id_column, name_column = find_column(header, ID_COLUMNS), find_column(header, NAME_COLUMNS)
    value_columns = [*filter(None, [image_column]), *slot_columns.values()]
    label_columns = [name for name in (id_column, name_column, group_column) if name]
    list_slots = {slot for slot in slot_columns if is_size_slot(slot) or slot.casefold() in map(str.casefold, multi)}
    items = []
    for line, cells, extra_cell_count in read_table(
        path, value_columns + label_columns, ["split"], set(label_columns) - set(value_columns)
    ):
        if extra_cell_count > 0:
            warnings["rows with unquoted separators in the last column, kept"] += 1
        elif extra_cell_count < 0:
            warnings["rows with fewer cells than columns, read as ending in empty ones"] += 1
        if (split := normalize_cell(cells["split"])) and split not in SPLIT_ALIASES:
            raise SlotwiseError(f"{path}:{line}: unknown split {split!r}; {suggest_name(split, SPLITS)}")
        attributes = {
            slot: split_value_list(cells[column]) if slot in list_slots else (cells[column],)
            for slot, column in slot_columns.items()
        }
        image, own_id, name, group = (
            cells.get(one or "", "") for one in (image_column, id_column, name_column, group_column)
        )
        product_id = next(filter(normalize_cell, (own_id, group, image, name)), f"line {line}")
        images = [image] if "://" not in image and _names_one_file(image, image_index) else split_image_list(image)
        items.append(
            Item(
                product_id,
                name,
                line,
                attributes,
                images,
                group=normalize_cell(group),
                split=SPLIT_ALIASES.get(split, ""),
            )
        )
    return Export("", items, messages=messages)


def _names_one_file(cell: str, image_index: ImageIndex) -> bool:
    """A file name may contain a comma, and so may an id that a spreadsheet formatted."""
    try:
        return bool(image_index.find_image(cell))
    except SlotwiseError:  # it is reported with its line when the images are resolved
        return True
