"""Loads a dataset's variants as an Arrow table with the columns of variants.csv."""

from contextlib import suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from slotwise.common.errors import SlotwiseError
from slotwise.data.catalog import ID_COLUMN
from slotwise.data.dataset import Dataset
from slotwise.data.table import FORMULA
from slotwise.data.variants import NAME_COLUMN, read_variants
from slotwise.dialogue.values import MAX_TEXT_CHARACTERS


def read_variant_table(dataset: Dataset) -> pa.Table:
    """Reads any table that `read_variants` does, and reports an invalid cell with its line."""
    if dataset.variants_file.exists():
        variants = dataset.read_variants()
    elif dataset.catalog_file.exists():
        variants = read_variants(dataset.catalog_file, dataset.ontology, id_column="image")
    else:
        fix = "write them with `slotwise import catalog`"
        raise SlotwiseError(f"{dataset.directory}: has no variants.csv or catalog.csv; {fix}")
    columns = {slot: [variant.cells[slot] for variant in variants] for slot in dataset.ontology.slots}
    columns[ID_COLUMN] = [variant.product_id for variant in variants]
    columns[NAME_COLUMN] = [variant.name for variant in variants]
    columns["image"] = [str(variant.image or "") for variant in variants]
    return pa.table(columns)


def read_canonical_table(path: Path, slots: list[str]) -> pa.Table | None:
    """The fast path, for a file in the form that `write_variants` gives. Returns None for any other."""
    names = [ID_COLUMN, NAME_COLUMN, "image", *slots]
    with suppress(OSError, pa.ArrowInvalid, UnicodeDecodeError):
        table = pyarrow.csv.read_csv(
            path,
            parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True),
            convert_options=pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
        if table.column_names == names and _has_valid_ids(table[ID_COLUMN]) and all(map(_is_trimmed, table.columns)):
            return pa.table(list(map(_unescape_column, table.columns)), names)
    return None


def _has_valid_ids(ids: pa.ChunkedArray) -> bool:
    """False also if the file has an empty row or repeats its header."""
    lengths = pc.utf8_length(ids).to_numpy()
    return bool(((lengths > 0) & (lengths <= MAX_TEXT_CHARACTERS)).all()) and ids.index(ID_COLUMN).as_py() < 0


def _is_trimmed(column: pa.ChunkedArray) -> bool:
    return pc.utf8_trim_whitespace(column).equals(column)


def _unescape_column(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if not pc.any(pc.starts_with(column, "'")).as_py():
        return column
    return pc.replace_substring_regex(column, f"^'({FORMULA.pattern})", r"\1")
