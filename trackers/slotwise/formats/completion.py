"""`slotwise check --out`: copies a dataset, adding the ontology or the splits that it lacks."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from pathlib import Path

from slotwise.common.errors import SlotwiseError
from slotwise.data.catalog import SPLITS, Product
from slotwise.data.dataset import ONTOLOGY_FILES, Dataset, write_dataset
from slotwise.data.split_summary import compute_content_digest
from slotwise.data.splits import find_connected_components, find_duplicate_files, split_groups
from slotwise.data.table import WORKBOOK_SUFFIXES
from slotwise.data.validation import raise_on_errors, validate_dataset
from slotwise.dialogue.turns import Dialogue, ImageInput
from slotwise.formats.importing import import_dataset, make_image_paths_relative

TABLE_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)


def complete_dataset(directory: Path, output_directory: Path) -> str:
    """Writes the new dataset `output_directory`, and returns a summary for the user."""
    if directory.is_dir() and not any((directory / name).exists() for name in ONTOLOGY_FILES):
        return _import_table(directory, output_directory)
    return _write_splits(Dataset(directory), output_directory)


def _import_table(directory: Path, output_directory: Path) -> str:
    tables = [
        path
        for path in sorted(directory.iterdir())
        if path.suffix.lower() in TABLE_SUFFIXES and not path.name.startswith(("~$", "."))
    ]
    if len(tables) != 1:
        fix = "name one, with `slotwise import catalog FILE OUT`"
        raise SlotwiseError(f"{directory}: holds {len(tables)} tables; {fix}")
    if any(directory.glob("*.jsonl")):
        raise SlotwiseError(f"{directory}: its dialogues need their own ontology; add ontology.json")
    report = import_dataset("catalog", tables[0], output_directory)
    return report.format_summary(rare_values=False)  # the check that follows lists them


def _write_splits(dataset: Dataset, output_directory: Path) -> str:
    dialogues: list[Dialogue] = []
    report = validate_dataset(dataset, ["train"], on_dialogue=lambda split, line, dialogue: dialogues.append(dialogue))
    if dataset.has_split("dev") or dataset.has_split("test") or any(p.split != "train" for p in report.products):
        raise SlotwiseError(f"{dataset.directory}: already has an ontology and splits; omit --out")
    raise_on_errors([report], [dataset.get_split_path("train"), dataset.catalog_file], warn=False)
    if not report.products:
        dataset.require_split("train")
    assignments = _assign_splits(report.products, dialogues)
    splits: dict[str, list[Dialogue]] = defaultdict(list)
    for dialogue in dialogues:
        for image in _list_image_files(dialogue):
            image.image = str(image.path)
        make_image_paths_relative(dialogue, output_directory.resolve())
        splits[assignments[dialogue.id]].append(dialogue)
    if dialogues and len(splits) < len(SPLITS):
        cause = "too few dialogues share no images and no text with the others"
        fix = "add some, or split it yourself"
        raise SlotwiseError(f"{dataset.directory}: cannot be split without a leak, as {cause}; {fix}")
    catalog = [product._replace(split=assignments[product.path]) for product in report.products]
    write_dataset(output_directory, dataset.ontology, splits, catalog, dataset.read_variants())
    lines = [f"Wrote {output_directory}"]
    for split in SPLITS:
        image_count = sum(product.split == split for product in catalog)
        lines.append(f"  {split}: {len(splits.get(split, ())):,} dialogues, {image_count:,} images")
    return "\n".join(lines)


def _assign_splits(products: Sequence[Product], dialogues: Sequence[Dialogue]) -> dict[str | Path, str]:
    """Maps each dialogue id and product path to a split. Items that share an image or all their text stay together."""
    image_paths: dict[str | Path, list[Path]] = {product.path: [product.path] for product in products}
    for dialogue in dialogues:
        image_paths[dialogue.id] = [image.path for image in _list_image_files(dialogue)]
    originals = find_duplicate_files({path for paths in image_paths.values() for path in paths})
    keys: dict[str | Path, list[Hashable]] = {
        item: [originals.get(path, path) for path in paths] for item, paths in image_paths.items()
    }
    for dialogue in dialogues:
        keys[dialogue.id].append(compute_content_digest(dialogue) or dialogue.id)
    return split_groups(find_connected_components(keys), lambda item: Path(item).name)


def _list_image_files(dialogue: Dialogue) -> list[ImageInput]:
    return [image for turn in dialogue.turns for image in turn.images if image.image]
