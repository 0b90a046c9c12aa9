"""Reads and writes variants.csv: a row for each thing that a shop sells, such as one shirt in one colour and size."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from slotwise.common.errors import SlotwiseError
from slotwise.data.catalog import ID_COLUMN, normalize_cell
from slotwise.data.table import read_table, write_table
from slotwise.dialogue.canonicalize import require_open_value
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.values import MAX_TEXT_CHARACTERS, ORDERED_TYPES

NAME_COLUMN = "product_name"
VALUE_SEPARATOR = "|"  # between values that all hold, such as the materials of a blend


class Variant(NamedTuple):
    product_id: str
    name: str
    image: Path | None
    cells: Mapping[str, str]  # by slot; see `parse_cell`
    line: int = 0


def parse_cell(cell: str, slot_name: str, ontology: Ontology) -> tuple[str, ...]:
    """Returns the cell's values, which are canonical unless a categorical slot lacks them. Empty if unknown."""
    slot = ontology.slots[slot_name]
    if declared := slot.names.find(cell.strip()):
        return (declared,)
    parts = [cell.strip()] if slot.type in ORDERED_TYPES else [part.strip() for part in cell.split(VALUE_SEPARATOR)]
    if slot.type == "categorical":
        values = (slot.names.find(part) or (normalize_cell(part) and part) for part in parts)
    else:
        values = (require_open_value(part, slot_name, ontology) for part in parts if normalize_cell(part))
    return tuple(dict.fromkeys(filter(None, values)))


def read_variants(path: Path, ontology: Ontology, id_column: str = ID_COLUMN) -> list[Variant]:
    """A row without a product id takes its cell of `id_column`. Every other column is optional."""
    variants, directory = [], path.resolve().parent
    valid_cells: set[tuple[str, str]] = set()
    for line, cells, _ in read_table(path, [id_column], [ID_COLUMN, NAME_COLUMN, "image", *ontology.slots]):
        product_id = cells[ID_COLUMN] or cells[id_column][-MAX_TEXT_CHARACTERS:]
        try:
            if not 0 < len(product_id) <= MAX_TEXT_CHARACTERS:
                raise SlotwiseError(f"the {ID_COLUMN} cell must have 1 to {MAX_TEXT_CHARACTERS} characters; correct it")
            for slot in ontology.slot_types:
                if (slot, cells[slot]) not in valid_cells:
                    parse_cell(cells[slot], slot, ontology)
                    valid_cells.add((slot, cells[slot]))
        except SlotwiseError as error:
            raise SlotwiseError(f"{path}:{line}: {error}") from error
        image = directory / cells["image"].replace("\\", "/") if cells["image"] else None
        slot_cells = {slot: cells[slot] for slot in ontology.slots}
        variants.append(Variant(product_id, cells[NAME_COLUMN], image, slot_cells, line))
    return variants


def write_variants(path: Path, variants: Iterable[Variant], ontology: Ontology, relative_to: Path) -> None:
    def format_row(variant: Variant) -> list[str]:
        image = Path(os.path.relpath(variant.image, relative_to)).as_posix() if variant.image else ""
        return [variant.product_id, variant.name, image, *(variant.cells.get(slot, "") for slot in ontology.slots)]

    write_table(path, [ID_COLUMN, NAME_COLUMN, "image", *ontology.slots], map(format_row, variants))
