"""Ranks a shop's products by a dialogue state, and selects the slot to ask about next.

Axes: R rows, which are variants; C a column's distinct cells.
"""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa
from pydantic import TypeAdapter, ValidationError

from slotwise.common.errors import SlotwiseError, format_validation_error
from slotwise.data.catalog import ID_COLUMN
from slotwise.data.dataset import Dataset
from slotwise.data.search.columns import Column, create_column, encode_column
from slotwise.data.search.loading import read_canonical_table, read_variant_table
from slotwise.data.variants import NAME_COLUMN
from slotwise.dialogue.canonicalize import require_open_value
from slotwise.dialogue.images import IMAGE_SOURCES
from slotwise.dialogue.ontology import Ontology, OntologyLike, fold_name, resolve_ontology
from slotwise.dialogue.state import NOT_MENTIONED, SlotValue, State
from slotwise.dialogue.turns import LabelledSlotValue

StateLike = State | Mapping[str, Any]
# Slots whose name ends in one of these say what the product is, and are relaxed last.
ESSENTIAL_SLOT_NAMES = ("type", "category", "gender", "类型", "类别", "品类", "性别")
BLOCK_SIZE = 32_768  # rows whose temporary arrays fit the CPU cache
MAX_SAMPLE_ROWS = 20_000  # that `suggest_slot` compares the slots on
_STATE_SCHEMA = TypeAdapter(dict[str, LabelledSlotValue])


class Match(NamedTuple):
    """A product, as its variant that fits the state best."""

    product_id: str
    name: str
    image: Path | None
    attributes: dict[str, tuple[str, ...]]  # the known values, by slot
    relaxed: tuple[str, ...]  # the slots whose likes it does not satisfy
    image_input: dict[str, Any]  # an item of `system_images`


class SearchResult(NamedTuple):
    products: list[Match]  # best first
    match_count: int  # of all products that satisfy the whole state
    relaxed: tuple[str, ...]  # the slots whose likes some of `products` do not satisfy
    ignored: tuple[str, ...]  # the slots with a like or dislike for which the catalog has no data


class _Query(NamedTuple):
    values: dict[str, SlotValue]  # of the mentioned slots that have a column, in the ontology's order
    ignored: tuple[str, ...]

    @property
    def liked_slots(self) -> list[str]:
        return [slot for slot, value in self.values.items() if value.like]


class Catalog:
    """The products of a dataset's variants.csv, or else of its catalog.csv. It is immutable and thread-safe."""

    def __init__(self, data: str | Path | Dataset) -> None:
        dataset = data if isinstance(data, Dataset) else Dataset(data)
        ontology, directory = dataset.ontology, dataset.variants_file.resolve().parent
        if (table := read_canonical_table(dataset.variants_file, list(ontology.slots))) is not None:
            with suppress(SlotwiseError):  # the general reader repeats the error, with its line
                self._index_table(table, ontology, directory)
                return
        self._index_table(read_variant_table(dataset), ontology, directory)

    @classmethod
    def from_table(cls, table: Any, ontology: OntologyLike) -> Self:
        """`table` has the columns of variants.csv, in any form that `pyarrow.table` accepts, such as a DataFrame."""
        catalog = cls.__new__(cls)
        catalog._index_table(pa.table(table), resolve_ontology(ontology), Path())
        return catalog

    def _index_table(self, table: pa.Table, ontology: Ontology, image_directory: Path) -> None:
        if ID_COLUMN not in table.column_names or table[ID_COLUMN].null_count:
            raise SlotwiseError(f"table needs a {ID_COLUMN!r} column with a value in every row")
        self.ontology, self._image_directory = ontology, image_directory
        self._products_R, self._product_ids = encode_column(table[ID_COLUMN])
        self._texts = {name: table[name] for name in (NAME_COLUMN, "image") if name in table.column_names}
        names = {ontology.slot_names.find(name): name for name in table.column_names}
        columns = {slot: create_column(table[names[slot]], slot, ontology) for slot in ontology.slots if slot in names}
        self._columns: dict[str, Column] = {slot: one for slot, one in columns.items() if one.is_known_C.any()}

    def __len__(self) -> int:
        return len(self._product_ids)

    def search(
        self, state: StateLike, limit: int = 10, *, similar_to: str | None = None, keep: Collection[str] = ()
    ) -> SearchResult:
        """Returns up to `limit` products that satisfy `state`, or else those that satisfy it without a few likes.

        Dislikes, and the likes of the slots in `keep`, are never relaxed. If the turn took up an image ("more like
        this"), or `similar_to` is a product id, the result is that product's nearest neighbors.
        """
        if limit < 0:
            raise SlotwiseError(f"limit is {limit}; it must be 0 or more")
        query = self._parse_state(state)
        liked_slots = query.liked_slots
        misses_R = self._compute_misses(query, keep)
        exact_rows = np.flatnonzero(misses_R == 0)
        match_count = self._count_products(exact_rows)
        reference = _describe_reference(state, similar_to, self.ontology)
        reference_rows = self._find_product_rows(reference.product_id if reference else "")
        if similar_to is not None and not len(reference_rows):
            raise SlotwiseError(f"similar_to is {similar_to!r}, which is not a {ID_COLUMN} of the catalog")
        if reference and not reference.is_modified:
            misses_R[reference_rows] = 1 << len(liked_slots)

        masks = _list_masks(misses_R, liked_slots) if reference or not match_count else [0]
        tiers = masks[:1]
        if reference:
            relaxable = _build_mask(liked_slots, reference.relaxable_slots)
            # A neighbor has at least one of the image's values.
            tiers = [m for m in masks if not m or (m | relaxable == relaxable and m != relaxable)] or tiers
        best_rows: dict[int, tuple[int, int]] = {}  # (row, mask) by product
        for mask in tiers:
            if len(best_rows) >= limit:
                break
            rows = np.flatnonzero(misses_R == mask) if mask or reference else exact_rows
            distances = self._list_distances(query, _list_slots(liked_slots, mask), reference_rows)
            for row in self._rank_rows(rows, distances, limit):
                best_rows.setdefault(int(self._products_R[row]), (int(row), mask))
        products = [self._create_match(row, _list_slots(liked_slots, mask)) for row, mask in best_rows.values()][:limit]
        relaxed = tuple(slot for slot in liked_slots if any(slot in product.relaxed for product in products))
        return SearchResult(products, match_count, relaxed, query.ignored)

    def suggest_slot(self, state: StateLike, *, exclude: Collection[str] = ()) -> str | None:
        """Returns the slot whose answer leaves the fewest products on average, or None if no answer removes any.

        Slots with a like or don't care, and those in `exclude`, are not suggested.
        """
        query = self._parse_state(state)
        excluded = {self.ontology.slot_names.require(name, "slot in exclude:") for name in exclude}
        excluded |= {slot for slot, value in query.values.items() if value.like or value.dont_care}
        rows = self._find_best_rows(query)
        if (stride := -(-len(rows) // MAX_SAMPLE_ROWS)) > 1:
            rows = self._sample_products(rows, stride)
        product_count = self._count_products(rows)
        best_slot, best_count = None, product_count - 1e-9
        for slot in self._columns:
            if slot not in excluded and product_count:
                _, counts, known_count = self._count_answers(slot, rows)
                # A user gives each answer as often as products have it, and cannot reach a product without a value.
                known_remaining = (counts**2).sum() / max(counts.sum(), 1)
                remaining = known_count * known_remaining / product_count + product_count - known_count
                if remaining < best_count:
                    best_slot, best_count = slot, remaining - 1e-9
        return best_slot

    def count_values(self, state: StateLike, slot: str) -> dict[str, int]:
        """Counts the products with each value of `slot`, among those that fit `state` best. Most frequent first."""
        slot = self.ontology.slot_names.require(slot, "slot")
        if slot not in self._columns:
            return {}
        answers, counts, _ = self._count_answers(slot, self._find_best_rows(self._parse_state(state)))
        return {answers[index]: int(counts[index]) for index in np.argsort(-counts, kind="stable") if counts[index]}

    def _parse_state(self, state: StateLike) -> _Query:
        try:
            raw_values = _STATE_SCHEMA.validate_python(dict(state))
        except ValidationError as error:
            raise SlotwiseError(f"state: {format_validation_error(error)}") from error
        values, ignored, names = {}, [], self.ontology.slot_names
        for name, value in raw_values.items():
            # A tracker may have more slots than the catalog, but an unknown key in a dict is a mistake.
            slot = names.find(name) if isinstance(state, State) else names.require(name, "slot in state:")
            if slot in self.ontology.slot_types and slot in self._columns:
                like, dislike = (tuple(require_open_value(v, slot, self.ontology) for v in side) for side in value[:2])
                value = SlotValue(like, dislike, value.dont_care)
            if slot in self._columns:
                values[slot] = value
            elif value.like or value.dislike:
                ignored.append(name)
        mentioned = {slot: values[slot] for slot in self._columns if values.get(slot, NOT_MENTIONED) != NOT_MENTIONED}
        return _Query(mentioned, tuple(ignored))

    def _compute_misses(self, query: _Query, keep: Collection[str] = ()) -> np.ndarray:
        """Returns a mask for each row, with a bit for each liked slot that it misses. The next bit forbids the row."""
        kept_slots = {self.ontology.slot_names.require(name, "slot in keep:") for name in keep}
        liked_slots = query.liked_slots
        forbidden = 1 << len(liked_slots)
        mask_type = np.min_scalar_type(2 * forbidden - 1)
        misses_R = np.zeros(len(self._products_R), mask_type)
        for slot, value in query.values.items():
            column = self._columns[slot]
            misses_C = np.zeros(len(column.cell_values), mask_type)
            if value.like:
                misses_C[~column.match_cells(value.like)] = (
                    forbidden if slot in kept_slots else 1 << liked_slots.index(slot)
                )
            if value.dislike:
                misses_C[column.match_cells(value.dislike)] = forbidden
            if misses_C.any():
                misses_R |= column.gather_masks(misses_C)
        return misses_R

    def _find_best_rows(self, query: _Query) -> np.ndarray:
        misses_R = self._compute_misses(query)
        masks = _list_masks(misses_R, query.liked_slots) if misses_R.all() else []
        return np.flatnonzero(misses_R == (masks[0] if masks else 0))

    def _find_product_rows(self, product_id: str) -> np.ndarray:
        index = self._product_ids.index(str(product_id)).as_py() if product_id else -1
        return np.flatnonzero(self._products_R == index) if index >= 0 else np.zeros(0, np.intp)

    def _count_products(self, rows: np.ndarray) -> int:
        """`rows` must be distinct."""
        if len(self._products_R) in (len(self), len(rows)):
            return min(len(self), len(rows))
        is_present = np.zeros(len(self), bool)
        is_present[self._products_R.take(rows)] = True
        return int(np.count_nonzero(is_present))

    def _sample_products(self, rows: np.ndarray, stride: int) -> np.ndarray:
        """Returns the rows of about one product in `stride`. The multiplicative hash breaks a periodic row order."""
        hashes = self._products_R.take(rows).astype(np.uint32) * np.uint32(2654435761)
        sample = rows[hashes < 2**32 // stride]
        return sample if self._count_products(sample) > 1 else rows

    def _count_answers(self, slot: str, rows: np.ndarray) -> tuple[Sequence[str], np.ndarray, int]:
        """Returns the answers, the number of products with each, and the number with any."""
        answers, answer_rows, indices = self._columns[slot].list_answers(rows)
        known_rows = answer_rows[np.diff(answer_rows, prepend=-1) > 0]  # a row is repeated for each of its values
        pairs = pa.array(indices.astype(np.int64) * len(self) + self._products_R.take(answer_rows)).unique().to_numpy()
        return (
            answers,
            np.bincount(pairs // max(len(self), 1), minlength=len(answers)),
            self._count_products(known_rows),
        )

    def _list_distances(
        self, query: _Query, missed_slots: Collection[str], reference_rows: np.ndarray
    ) -> list[tuple[Column, np.ndarray]]:
        """Returns each column's distances of its distinct cells from the state, or else from the reference product."""
        distances = []
        for slot, column in self._columns.items():
            value = query.values.get(slot, NOT_MENTIONED)
            reference_values = {one for row in reference_rows for one in column.get_values(row)}
            if value.like:
                if len(value.like) > 1 or slot in missed_slots:  # otherwise all rows have the distance 0
                    distances.append((column, column.compute_distances(value.like)))
            elif value.dislike:  # an unknown value may be a disliked one
                distances.append((column, 1.0 - column.is_known_C))
            elif reference_values and not value.dont_care:
                distances.append((column, column.compute_distances(sorted(reference_values))))
        return [(column, distances_C) for column, distances_C in distances if np.ptp(distances_C)]

    def _rank_rows(self, rows: np.ndarray, distances: Sequence[tuple[Column, np.ndarray]], limit: int) -> np.ndarray:
        """Returns the nearest row of each of the `limit` nearest products. Ties keep the catalog's order."""
        scores = np.zeros(len(rows))
        for start in range(0, len(rows), BLOCK_SIZE):
            block, block_scores = rows[start : start + BLOCK_SIZE], scores[start : start + BLOCK_SIZE]
            for column, distances_C in distances:
                block_scores += distances_C.take(column.codes_R.take(block))
        count = 8 * limit
        while True:
            nearest = rows[_argsort_smallest(scores, count)]
            _, first_indices = np.unique(self._products_R[nearest], return_index=True)
            if len(first_indices) >= limit or count >= len(rows):
                return nearest[np.sort(first_indices)[:limit]]
            count *= 8

    def _create_match(self, row: int, relaxed: tuple[str, ...]) -> Match:
        product_id = self._product_ids[self._products_R[row]].as_py()
        name, image = (
            str(self._texts[key][row].as_py() or "") if key in self._texts else "" for key in (NAME_COLUMN, "image")
        )
        attributes = {slot: values for slot, column in self._columns.items() if (values := column.get_values(row))}
        visible = {
            s: values[0] for s, values in attributes.items() if s in self.ontology.visual_slots and not values[1:]
        }
        path = self._image_directory / image.replace("\\", "/") if image else None
        image_input = {"image": str(path or ""), "attributes": visible, "product_id": product_id}
        return Match(product_id, name, path, attributes, relaxed, image_input)


class _Reference(NamedTuple):
    """The image or product whose neighbors are searched."""

    product_id: str  # empty for an image without one
    relaxable_slots: Collection[str]  # those whose likes may have come from it
    is_modified: bool  # the turn's words changed a slot, as in "this one in blue", so the product itself may fit


def _describe_reference(state: StateLike, similar_to: str | None, ontology: Ontology) -> _Reference | None:
    evidence = state.evidence if isinstance(state, State) else {}
    images = [source for source in evidence.values() if source["source"] in IMAGE_SOURCES]
    if isinstance(state, State) and not state.requested:
        images += state.referenced
    if similar_to is None and not images:
        return None
    sources = {ontology.slot_names.find(slot) or slot: source["source"] for slot, source in evidence.items()}
    image_slots = {slot for slot, source in sources.items() if source in IMAGE_SOURCES}
    spoken_slots = sources.keys() - image_slots
    product_id = images[0].get("product_id", "") if similar_to is None else similar_to
    return _Reference(product_id, (ontology.visual_slots | image_slots) - spoken_slots, bool(spoken_slots))


def _build_mask(liked_slots: Sequence[str], slots: Collection[str]) -> int:
    return sum(1 << index for index, slot in enumerate(liked_slots) if slot in slots)


def _list_slots(liked_slots: Sequence[str], mask: int) -> tuple[str, ...]:
    return tuple(slot for index, slot in enumerate(liked_slots) if mask >> index & 1)


def _list_masks(misses: np.ndarray, liked_slots: Sequence[str]) -> list[int]:
    """Returns the allowed masks: first those with the fewest essential slots, the fewest slots, and later slots."""
    essential = _build_mask(liked_slots, [s for s in liked_slots if fold_name(s).endswith(ESSENTIAL_SLOT_NAMES)])
    width = len(liked_slots)
    distinct = np.flatnonzero(np.bincount(misses)) if misses.itemsize <= 2 else np.unique(misses)
    masks = distinct[distinct < 1 << width].tolist()
    return sorted(masks, key=lambda mask: ((mask & essential).bit_count(), mask.bit_count(), f"{mask:0{width}b}"[::-1]))


def _argsort_smallest(scores: np.ndarray, count: int) -> np.ndarray:
    """Equals `np.argsort(scores, kind="stable")[:count]`, in linear time."""
    if count >= len(scores):
        return np.argsort(scores, kind="stable")
    if scores[:count].max() == scores.min():
        return np.arange(count)
    threshold = np.partition(scores, count)[count]
    indices = np.concatenate([np.flatnonzero(scores < threshold), np.flatnonzero(scores == threshold)[:count]])
    return indices[np.argsort(scores[indices], kind="stable")[:count]]
