"""Builds the rows of catalog.csv, one for each image, and of variants.csv, one for each variant."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from slotwise.common.errors import SlotwiseError
from slotwise.data.catalog import SPLITS, Product
from slotwise.data.splits import split_images
from slotwise.data.variants import VALUE_SEPARATOR, Variant
from slotwise.dialogue.ontology import Ontology, normalize_text
from slotwise.formats.corpus import WarningCounts
from slotwise.formats.shop.items import Item
from slotwise.formats.shop.slot_names import is_size_slot
from slotwise.formats.shop.values import clean_text

MAX_SHARING_PRODUCTS = 4  # an image that more products add to their own is a size chart or a banner


def group_products(items: Iterable[Item]) -> dict[str, list[Item]]:
    products = defaultdict(list)
    for item in items:
        products[item.product_id].append(item)
    return products


def assign_images(items: Sequence[Item], files: Mapping[str, Path], warnings: WarningCounts) -> dict[Path, list[Item]]:
    """Returns the items that each image may show: the variants that name it, or else all of its product."""
    owners: dict[Path, list[Item]] = defaultdict(list)
    main_images: dict[Path, set[Path]] = defaultdict(set)  # of the products that have each image
    for variants in group_products(items).values():
        own: dict[Path, list[Item]] = defaultdict(list)
        for item in variants:
            for file in _list_files(item.images, files):
                own[file].append(item)
        images = dict.fromkeys(_list_files(variants[0].gallery, files), variants) | own
        for file, shown in images.items():
            owners[file] += shown
            main_images[file].add(next(iter(images)))
    shared = {file for file, mains in main_images.items() if len(mains) > MAX_SHARING_PRODUCTS}
    warnings["images that many different products share, such as a size chart, dropped"] += len(shared)
    return {file: shown for file, shown in owners.items() if file not in shared}


def build_catalog(
    path: Path,
    owners: Mapping[Path, Sequence[Item]],
    ontology: Ontology,
    image_directory: Path,
    warnings: WarningCounts,
    *,
    is_plain_table: bool,
) -> list[Product]:
    """An image takes the values on which its items agree. Returns no rows if no image has a value to learn."""
    groups, declared_splits = {}, {}
    for file, items in owners.items():
        groups[file] = {f"id {item.product_id}" for item in items} | {normalize_text(i.group) for i in items if i.group}
        if splits := [item.split for item in items if item.split]:
            declared_splits[file] = min(splits, key=SPLITS.index)
    assigned_splits = split_images(image_directory, groups, declared_splits)
    moved_count = sum(assigned_splits[file] != split for file, split in declared_splits.items())
    warnings["images with a copy or their group in an earlier split, moved there"] += moved_count
    catalog, slots = [], [slot for slot in ontology.slots if slot in ontology.visual_slots or not is_size_slot(slot)]
    for file, items in owners.items():
        visual: dict[str, str] = {}
        others: dict[str, str] = {}
        for slot in slots:
            lines = {item.attributes.get(slot, ()): item.line for item in reversed(items)}
            if is_plain_table:  # its rows describe the image, so an empty cell does not disagree
                lines.pop((), None)
                if slot in ontology.visual_slots and len(lines) > 1:
                    raise _create_conflict_error(path, file, slot, lines)
            if len(lines) == 1 and len(values := next(iter(lines))) == 1:
                (visual if slot in ontology.visual_slots else others)[slot] = values[0]
        catalog.append(Product(file, visual, assigned_splits[file], items[0].line, others, items[0].product_id))
    if not any(product.attributes for product in catalog):
        return []
    for slot in filter(ontology.visual_slots.__contains__, slots):
        unknown_count = sum(slot not in product.attributes for product in catalog)
        warnings[f"images without one known value of {slot!r}, left unknown"] += unknown_count
    return catalog


def _create_conflict_error(path: Path, file: Path, slot: str, lines: Mapping[tuple[str, ...], int]) -> SlotwiseError:
    (first_line, first), (line, values), *_ = sorted((line, ", ".join(values)) for values, line in lines.items())
    conflict = f"{file.name} has the {slot} {values!r} here, but {first!r} on line {first_line}"
    return SlotwiseError(f"{path}:{line}: {conflict}; keep one row for each image")


def build_variants(
    items: Sequence[Item], files: Mapping[str, Path], ontology: Ontology, warnings: WarningCounts
) -> list[Variant]:
    """Unpublished items are left out, unless all are. Rows that differ in no slot are merged."""
    published = [item for item in items if item.is_published] or items
    warnings["draft or archived variants, left out of variants.csv"] += len(items) - len(published)
    variants: dict[tuple[str, ...], Variant] = {}
    for product_id, siblings in group_products(published).items():
        appearances = [tuple(item.attributes.get(slot) for slot in ontology.visual_slots) for item in siblings]
        own_images = [_list_files(item.images, files) for item in siblings]
        images = {key: own[0] for key, own in reversed(list(zip(appearances, own_images, strict=True))) if own}
        # A variant without an image shows one that no other variant has, if there is one.
        taken = {file for own in own_images for file in own}
        gallery = sorted(_list_files(siblings[0].gallery, files), key=taken.__contains__)
        for item, appearance in zip(siblings, appearances, strict=True):
            image = images.get(appearance) or next(iter(gallery), None)
            cells = {slot: VALUE_SEPARATOR.join(item.attributes.get(slot, ())) for slot in ontology.slots}
            variants.setdefault((product_id, *cells.values()), Variant(product_id, clean_text(item.name), image, cells))
    return list(variants.values())


def _list_files(references: Iterable[str], files: Mapping[str, Path]) -> list[Path]:
    return list(dict.fromkeys(files[reference] for reference in references if reference in files))
