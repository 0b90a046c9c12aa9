"""Dictionary-encoded columns. A predicate is evaluated once for each distinct cell, and gathered for the rows.

Axes: R rows, C distinct cells, V distinct values.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import date, time
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from slotwise.data.catalog import compute_value_key
from slotwise.data.variants import parse_cell
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.values import ORDERED_TYPES, RANGE_SEPARATOR, TypedValue, convert_range

MAX_COMPARISONS = 6


def encode_column(column: pa.ChunkedArray) -> tuple[np.ndarray, pa.Array]:
    """Returns each row's index into the distinct cells, and those cells as text. Null is the empty string."""
    encoded = pc.fill_null(column.cast(pa.large_string()), "").combine_chunks().dictionary_encode()
    index_type = np.min_scalar_type(len(encoded.dictionary))
    return encoded.indices.to_numpy().astype(index_type), encoded.dictionary


def create_column(column: pa.ChunkedArray, slot: str, ontology: Ontology) -> "Column":
    codes_R, cells = encode_column(column)
    values = [parse_cell(cell, slot, ontology) for cell in cells.to_pylist()]
    if (slot_type := ontology.slots[slot].type) in ORDERED_TYPES:
        return OrderedColumn(codes_R, values, slot_type)
    return NominalColumn(codes_R, values, ontology.slots[slot].values)


class Column(ABC):
    def __init__(self, codes_R: np.ndarray, cell_values: Sequence[tuple[str, ...]]) -> None:
        self.codes_R, self.cell_values = codes_R, cell_values
        self.is_known_C = np.fromiter(map(bool, cell_values), bool, len(cell_values))

    def get_values(self, row: int) -> tuple[str, ...]:
        return self.cell_values[self.codes_R[row]]

    def gather_masks(self, masks_C: np.ndarray) -> np.ndarray:
        """Equals `masks_C[self.codes_R]`. If `masks_C` has few runs, comparisons are faster than a gather."""
        boundaries = np.flatnonzero(masks_C[1:] != masks_C[:-1])
        if len(boundaries) > MAX_COMPARISONS or masks_C.itemsize > 2:
            return masks_C.take(self.codes_R)
        masks_R = np.full(len(self.codes_R), masks_C[0])
        for code in boundaries.tolist():
            masks_R ^= (self.codes_R > code).view(np.uint8) * (masks_C[code] ^ masks_C[code + 1])
        return masks_R

    @abstractmethod
    def match_cells(self, values: Sequence[str]) -> np.ndarray:
        """Whether each distinct cell has any of `values`. An unknown cell has none."""

    @abstractmethod
    def compute_distances(self, values: Sequence[str]) -> np.ndarray:
        """The distance of each distinct cell from `values`, from 0 to 1. That of an unknown cell is 1."""

    @abstractmethod
    def list_answers(self, rows: np.ndarray) -> tuple[Sequence[str], np.ndarray, np.ndarray]:
        """Returns the answers to a question about the slot, and the (row, answer index) pairs that `rows` satisfy."""


class NominalColumn(Column):
    def __init__(self, codes_R: np.ndarray, cell_values: Sequence[tuple[str, ...]], declared: Sequence[str]) -> None:
        spellings = {compute_value_key(value) or value: value for value in declared}
        cell_values = [
            tuple(dict.fromkeys(spellings.setdefault(compute_value_key(value) or value, value) for value in values))
            for values in cell_values
        ]
        super().__init__(codes_R, cell_values)
        lists = pa.array(cell_values, pa.list_(pa.string()))
        encoded = lists.flatten().dictionary_encode()
        self._spellings = spellings
        self._values_V, self._value_codes = encoded.dictionary, encoded.indices.to_numpy()
        self._offsets, self._parent_cells = lists.offsets.to_numpy(), pc.list_parent_indices(lists).to_numpy()

    def _count_matches(self, values: Sequence[str]) -> np.ndarray:
        spellings = [self._spellings.get(compute_value_key(value) or value, value) for value in values]
        is_listed_V = pc.is_in(self._values_V, pa.array(spellings, pa.string())).to_numpy(zero_copy_only=False)
        return np.bincount(self._parent_cells[is_listed_V[self._value_codes]], minlength=len(self.cell_values))

    def match_cells(self, values: Sequence[str]) -> np.ndarray:
        return self._count_matches(values) > 0

    def compute_distances(self, values: Sequence[str]) -> np.ndarray:
        """The fraction of `values` that the cell lacks."""
        return 1 - self._count_matches(values) / len(values)

    @cached_property
    def _answers(self) -> list[str]:
        return self._values_V.to_pylist()

    def list_answers(self, rows: np.ndarray) -> tuple[Sequence[str], np.ndarray, np.ndarray]:
        cells = self.codes_R[rows]
        counts = np.diff(self._offsets)[cells]
        indices = np.repeat(self._offsets[cells] - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
        return self._answers, np.repeat(rows, counts), self._value_codes[indices]


class OrderedColumn(Column):
    """A cell is a value or a range, and matches the ranges that overlap it."""

    def __init__(self, codes_R: np.ndarray, cell_values: Sequence[tuple[str, ...]], slot_type: str) -> None:
        self._slot_type = slot_type
        bounds = [self._convert_bounds(values[0]) if values else (np.nan, np.nan) for values in cell_values]
        low_C, high_C = np.array(bounds, np.float64).reshape(-1, 2).T
        order = np.argsort(low_C)  # the cells in a range are then one run
        super().__init__(np.argsort(order).astype(codes_R.dtype)[codes_R], [cell_values[i] for i in order.tolist()])
        self._low_C, self._high_C = low_C[order], high_C[order]
        finite = self._low_C[np.isfinite(self._low_C)]
        self._scale = (float(finite.std()) if len(finite) else 0) or 1

    def _convert_bounds(self, value: str) -> tuple[float, float]:
        low, high = convert_range(value, self._slot_type)
        return -np.inf if low is None else _convert_number(low), np.inf if high is None else _convert_number(high)

    def _compute_gaps(self, values: Sequence[str]) -> np.ndarray:
        gaps = [np.maximum(self._low_C - high, low - self._high_C) for low, high in map(self._convert_bounds, values)]
        return np.minimum.reduce(gaps).clip(min=0)

    def match_cells(self, values: Sequence[str]) -> np.ndarray:
        return self._compute_gaps(values) == 0

    def compute_distances(self, values: Sequence[str]) -> np.ndarray:
        """Grows with the gap to the nearest of `values`, and is 0.5 at the standard deviation of the distinct cells."""
        gaps_C = self._compute_gaps(values)
        return np.where(self.is_known_C, gaps_C / (gaps_C + self._scale), 1)

    def list_answers(self, rows: np.ndarray) -> tuple[Sequence[str], np.ndarray, np.ndarray]:
        """The answers are the ranges on either side of the median. Cells that are ranges give no answer."""
        rows = rows[(self._low_C == self._high_C)[self.codes_R[rows]]]
        numbers = self._low_C[self.codes_R[rows]]
        if not len(rows) or numbers.min() == numbers.max():
            return self.get_values(rows[0]) if len(rows) else (), rows, np.zeros(len(rows), np.intp)
        median = np.partition(numbers, middle := (len(numbers) - 1) // 2)[middle]
        is_upper = numbers > median if median < numbers.max() else numbers == median
        [below] = self.get_values(rows[np.where(is_upper, -np.inf, numbers).argmax()])
        [above] = self.get_values(rows[np.where(is_upper, numbers, np.inf).argmin()])
        return (RANGE_SEPARATOR + below, above + RANGE_SEPARATOR), rows, is_upper.astype(np.intp)


def _convert_number(value: TypedValue) -> float:
    if isinstance(value, time):
        return value.hour * 60 + value.minute
    return value.toordinal() if isinstance(value, date) else float(value)
