"""Converts a shop's product export to an ontology, variants.csv and catalog.csv.

read items → draft slots → merge with the user's ontology → resolve images → build rows → write
"""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from slotwise.common.errors import SlotwiseError, format_truncated_list
from slotwise.data.catalog import ID_COLUMN, Product
from slotwise.data.table import MissingHeaderError, read_all_columns
from slotwise.data.variants import NAME_COLUMN, Variant
from slotwise.dialogue.ontology import Ontology, Slot, normalize_text, read_ontology
from slotwise.formats.corpus import WarningCounts
from slotwise.formats.shop import merchant, output, plain_table, shopify, woocommerce
from slotwise.formats.shop.image_index import ImageIndex
from slotwise.formats.shop.images import resolve_images
from slotwise.formats.shop.items import Export, normalize_id, split_image_list
from slotwise.formats.shop.merging import DraftedSlot, MergedOntology, convert_items, merge_ontology
from slotwise.formats.shop.products import assign_images, build_catalog, build_variants
from slotwise.formats.shop.slot_names import BRAND, COLOUR, PRICE, SIZE, describe_slot
from slotwise.formats.shop.slots import apply_slot_options, draft_slots, select_slots

PLATFORMS = (shopify, woocommerce, merchant)
SHOP_OPTIONS = ("images", "image_column", "slots", "multi", "requestable", "group_column", "ontology", "download")
DEFAULT_REQUESTABLE = (PRICE, SIZE, COLOUR, "material", BRAND)


class ShopImport(NamedTuple):
    """The arguments of `output.write_output`, and the messages for the summary."""

    ontology: Ontology
    catalog: list[Product]
    variants: list[Variant]
    record: output.ImportRecord
    previous_ontology_file: Path | None
    messages: list[str]


def read_shop(
    path: Path,
    out: Path,
    language: str | None,
    warnings: WarningCounts,
    *,
    images: Path | str | None = None,
    image_column: str | None = None,
    slots: Sequence[str] = (),
    multi: Sequence[str] = (),
    requestable: Sequence[str] = (),
    group_column: str | None = None,
    ontology: Path | str | None = None,
    download: bool = False,
) -> ShopImport:
    """Each of `slots` is `NAME=COLUMN`, or a column name. An absent option is that of the earlier import into `out`."""
    output.validate_directory(out)
    ontology_file = Path(ontology) if ontology else output.find_ontology_file(out)
    edited = read_ontology(ontology_file) if ontology_file else None
    base = output.read_record(ontology_file.parent).draft if ontology_file else {}
    relative_images = images and os.path.relpath(Path(images).resolve(), out.resolve())
    given = {
        "images": relative_images,
        "image_column": image_column,
        "slots": list(slots),
        "group_column": group_column,
    }
    record = output.read_record(out).model_copy(update={name: value for name, value in given.items() if value})
    record.multi = list(dict.fromkeys([*record.multi, *multi]))
    slot_columns = _parse_slot_options(record.slots)
    index = ImageIndex(
        Path(images or (os.path.normpath(out.resolve() / record.images) if record.images else path.parent))
    )
    export = _read_export(path, index, record, slot_columns, warnings)

    found_slots, items = draft_slots(path, export, warnings)
    for name in slot_columns.keys() - found_slots.keys():
        raise SlotwiseError(f"{path}: the column {slot_columns[name]!r} is empty in every row; choose another")
    selected = found_slots
    if export.platform and not slot_columns:
        selected = select_slots(found_slots, items, required=[*base, *(edited.slots if edited else ())])
    if not selected:
        raise SlotwiseError(f"{path}: no product has a type, an option or a price; name a column with --slot")
    if edited:
        has_dialogues = any(out.glob("*.jsonl"))
        merged = merge_ontology(edited, base, _describe_slots(selected), keep_values=has_dialogues)
    else:
        merged = _draft_ontology(selected, is_platform=bool(export.platform))
    new_ontology = _apply_options(merged.ontology, language, multi, requestable, edited.format if edited else 1)
    record.draft = dict(merged.draft)
    items = convert_items(items, new_ontology, merged.draft, warnings)

    download_directory = out.resolve() / output.DOWNLOAD_DIRECTORY
    is_required = bool(record.images or record.image_column)
    files, image_messages = resolve_images(
        path, items, index, download_directory, warnings, download=download, required=is_required
    )
    owners = assign_images(items, files, warnings)
    is_local = any(file.parent != download_directory for file in owners)
    image_directory = index.directory if is_local else download_directory
    catalog = build_catalog(path, owners, new_ontology, image_directory, warnings, is_plain_table=not export.platform)
    variants = build_variants(items, files, new_ontology, warnings)
    if record.images:
        warnings["images that no row names, ignored"] += max(index.image_count - len(set(files.values())), 0)

    product_count = len({variant.product_id for variant in variants})
    source = f"the {export.platform} export {path}" if export.platform else path
    messages = [f"Read {product_count:,} products with {len(variants):,} variants from {source}.", *export.messages]
    messages.append(f"Slots: {', '.join(new_ontology.slots)}.")
    if omitted := [name for name in found_slots if name not in selected]:
        messages.append(
            f"Not slots, as they have one value, too many or too few products: {format_truncated_list(omitted)}."
        )
    if edited:
        messages += [f"Kept the edits in {ontology_file}.", *(merged.changes or ["No value was added or removed."])]
    return ShopImport(new_ontology, catalog, variants, record, ontology_file, messages + image_messages)


def _read_export(
    path: Path, index: ImageIndex, record: output.ImportRecord, slot_columns: Mapping[str, str], warnings: WarningCounts
) -> Export:
    if export := _read_platform_export(path, warnings):
        if slot_columns:
            apply_slot_options(path, export.items, slot_columns)
        _apply_column_options(path, export, record)
    else:
        columns = {"image_column": record.image_column, "group_column": record.group_column}
        export = plain_table.read_export(
            path, index, warnings, slot_columns=slot_columns, multi=record.multi, **columns
        )
    if not export.items:
        raise SlotwiseError(f"{path}: holds no rows below the header; export the products again")
    for item in export.items:
        item.product_id = normalize_id(item.product_id)
    return export


def _read_platform_export(path: Path, warnings: WarningCounts) -> Export | None:
    """Returns None for a table whose header is that of no platform."""
    try:
        with path.open("rb") as file:
            start = file.read(4096)
            if path.suffix.lower() == ".xml" or start.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(
                merchant.XML_STARTS
            ):
                return merchant.read_export(merchant.read_xml_rows(path, start + file.read()), warnings)
        columns, rows = read_all_columns(path, [name for platform in PLATFORMS for name in platform.LIKELY_COLUMNS])
    except OSError as error:
        raise SlotwiseError(f"{path}: {error.strerror}; check the path") from error
    except MissingHeaderError:
        return None
    for platform in PLATFORMS:
        if platform.is_export(columns):
            return platform.read_export(row_list, warnings) if (row_list := list(rows)) else Export("", [])
    return None


def _apply_column_options(path: Path, export: Export, record: output.ImportRecord) -> None:
    """`--image-column` replaces a platform's images, unless it names one of the columns that they come from."""
    image_column, group_column = (
        normalize_text(name or "").strip() for name in (record.image_column, record.group_column)
    )
    for column in filter(None, (image_column, group_column)):
        if not any(column in item.cells for item in export.items):
            raise SlotwiseError(f"{path}: no column {column!r}; correct the option, or remove it")
    platform_columns = (*shopify.GALLERY_IMAGE, *shopify.VARIANT_IMAGE, *woocommerce.IMAGES, "image_link", "image link")
    for item in export.items:
        item.group = item.cells.get(group_column, "") if group_column else ""
        if image_column and image_column not in platform_columns:
            item.images, item.gallery = split_image_list(item.cells.get(image_column, "")), ()


def _parse_slot_options(options: Sequence[str]) -> dict[str, str]:
    slot_columns: dict[str, str] = {}
    for option in options:
        name, equals, column = (part.strip() for part in option.partition("="))
        if not name or (equals and not column):
            raise SlotwiseError(f"--slot {option!r} lacks a name or a column; write it as NAME=COLUMN")
        if normalize_text(name) in ("image", "split", ID_COLUMN, NAME_COLUMN, *map(normalize_text, slot_columns)):
            raise SlotwiseError(f"--slot {option!r}: the name {name!r} is taken; choose another")
        slot_columns[name] = column or name
    return slot_columns


def _describe_slots(slots: Mapping[str, Slot]) -> dict[str, Slot]:
    """Adds descriptions if the slots need format 2 anyway."""
    if all(slot.type == "categorical" and slot.visual for slot in slots.values()):
        return dict(slots)
    return {name: slot.model_copy(update={"description": describe_slot(name)}) for name, slot in slots.items()}


def _draft_ontology(slots: Mapping[str, Slot], *, is_platform: bool) -> MergedOntology:
    ontology = Ontology(slots=_describe_slots(slots))
    if is_platform:
        ontology.requestable = [name for name in DEFAULT_REQUESTABLE if name in slots]
        if COLOUR in slots:
            ontology.slots[COLOUR].multi = True
    return MergedOntology(ontology, {name: DraftedSlot(name, slot.values) for name, slot in slots.items()}, [])


def _apply_options(
    ontology: Ontology, language: str | None, multi: Sequence[str], requestable: Sequence[str], min_format: int
) -> Ontology:
    for name in multi:
        ontology.slots[ontology.slot_names.require(name, "slot after --multi:")].multi = True
    names = [*ontology.requestable, *(name.strip() for name in requestable if name.strip())]
    format_version = 2 if ontology.needs_format_2 else min_format
    fields = {"language": language or ontology.language, "requestable": names, "format": format_version}
    return Ontology.model_validate(ontology.model_dump() | fields)
