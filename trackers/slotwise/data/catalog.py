"""Reads and writes catalog.csv: a shop's images and their attributes."""

import os
import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from slotwise.common.errors import Diagnostic, SlotwiseError
from slotwise.data.table import read_table, write_table
from slotwise.dialogue.canonicalize import require_open_value
from slotwise.dialogue.jsonl import describe_unknown_value, warn_of_unknown_values
from slotwise.dialogue.ontology import CaseInsensitiveIndex, Ontology, normalize_text

SPLITS = ("train", "dev", "test")
ID_COLUMN = "product_id"
# "none" is not listed, because it is a value of slots such as sleeves.
NULL_MARKERS = frozenset({"na", "n/a", "n.a.", "#n/a", "nan", "null", "\\n", "-", "--", "–", "—", "?"})
SPREADSHEET_ERRORS = frozenset({"#ref!", "#value!", "#name?", "#div/0!", "#num!", "#null!"})
TYPOGRAPHIC_PUNCTUATION = str.maketrans("‘’“”‐–—", "''\"\"---")
WHOLE_NUMBER = re.compile(r"(\d+)\.00?")  # not ".000", which may be a thousands separator
WORD_SEPARATOR = re.compile(r"(?<=[^\W\d_])(?: ?[-_] ?)(?=[^\W\d_])")


class Product(NamedTuple):
    path: Path
    attributes: dict[str, str]  # of the slots that images show; an absent slot is unknown
    split: str = "train"
    line: int = 0  # in the catalog file
    typed_attributes: Mapping[str, str] = {}  # the canonical values of other slots, which images do not predict
    id: str = ""  # shared by the images of one product


def normalize_cell(cell: str) -> str:
    """Returns the cell's value in lower case, or "" if the cell marks the value as unknown."""
    value = " ".join(unicodedata.normalize("NFKC", cell).lower().split())
    if value.count(".") == 1:  # "casual.", but not "u.s."
        value = value.removesuffix(".")
    return "" if value in NULL_MARKERS or value in SPREADSHEET_ERRORS else value


def compute_value_key(cell: str) -> str:
    """Returns a key that is equal for the spellings of one value: "8" and "8.0", or "light blue" and "Light-Blue"."""
    key = WORD_SEPARATOR.sub(" ", normalize_text(normalize_cell(cell)).translate(TYPOGRAPHIC_PUNCTUATION))
    return number[1] if (number := WHOLE_NUMBER.fullmatch(key)) else key


def scan_catalog(path: Path, ontology: Ontology) -> tuple[list[Product], list[Diagnostic]]:
    """Returns the products of the valid rows, and the diagnostics of all rows."""
    products: list[Product] = []
    diagnostics: list[Diagnostic] = []
    unknown_values: dict[tuple[str, str], int] = {}  # (slot, value) to its first line number
    directory, split_names = path.resolve().parent, CaseInsensitiveIndex(SPLITS)
    slots = {name: slot for name, slot in ontology.slots.items() if name not in ontology.slot_types}
    values_by_key = {name: {compute_value_key(v): v for v in slot.values} for name, slot in slots.items()}
    required = ["image", *(name for name in slots if name in ontology.visual_slots)]
    optional = ["split", ID_COLUMN, *(name for name in ontology.slots if name not in ontology.visual_slots)]
    for row in read_table(path, required, optional, diagnostics=diagnostics):
        try:
            if not row.cells["image"]:
                raise SlotwiseError("the image cell is empty; name an image file or remove the row")
            split = split_names.require(row.cells["split"] or "train", "split")
            typed_attributes = {
                name: require_open_value(row.cells[name], name, ontology)
                for name in ontology.slot_types
                if normalize_cell(row.cells[name])
            }
        except SlotwiseError as error:
            diagnostics.append(Diagnostic(path, row.line, str(error)))
            continue
        attributes: dict[str, str] = {}
        for name, slot in slots.items():
            if not (cell := row.cells[name]):
                continue
            target = attributes if slot.visual else typed_attributes
            if value := slot.names.find(cell):
                target[name] = value
            elif key := compute_value_key(cell):
                target[name] = values_by_key[name].get(key, cell)
                if key not in values_by_key[name]:
                    unknown_values.setdefault((name, cell), row.line)
        image_path = directory / row.cells["image"].replace("\\", "/")
        products.append(Product(image_path, attributes, split, row.line, typed_attributes, row.cells[ID_COLUMN]))
    for (name, value), line_number in unknown_values.items():
        diagnostics.append(describe_unknown_value(path, line_number, name, value, ontology))
    return products, diagnostics


def read_catalog(path: Path, ontology: Ontology) -> list[Product]:
    """Raises the first error, and logs the unknown values."""
    products, diagnostics = scan_catalog(path, ontology)
    if errors := [diagnostic for diagnostic in diagnostics if diagnostic.is_error]:
        raise SlotwiseError(str(errors[0]))
    warn_of_unknown_values(path, diagnostics, len(diagnostics))
    return products


def write_catalog(path: Path, products: Sequence[Product], ontology: Ontology, relative_to: Path) -> None:
    has_ids = ID_COLUMN not in ontology.slots and any(product.id for product in products)
    columns = [*ontology.slots, ID_COLUMN] if has_ids else list(ontology.slots)
    rows = []
    for product in products:
        cells = ({ID_COLUMN: product.id} if has_ids else {}) | {**product.attributes, **product.typed_attributes}
        image = Path(os.path.relpath(product.path, relative_to)).as_posix()
        rows.append([image, product.split, *(cells.get(name, "") for name in columns)])
    write_table(path, ["image", "split", *columns], rows)
