"""The output directory of a shop's import, which a later import updates."""

import tempfile
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from pydantic import BaseModel, ValidationError

from slotwise.common.errors import SlotwiseError
from slotwise.common.files import read_json
from slotwise.data.catalog import Product, write_catalog
from slotwise.data.dataset import CATALOG_FILE, ONTOLOGY_FILES, VARIANTS_FILE, compute_file_digest
from slotwise.data.variants import Variant, write_variants
from slotwise.dialogue.ontology import Ontology, read_ontology
from slotwise.formats.shop.merging import DraftedSlot

RECORD_FILE = "import.json"
DOWNLOAD_DIRECTORY = "images"


class ImportRecord(BaseModel):
    """What an import leaves for the next one: its options, its draft of the ontology, and its files' digests."""

    images: str | None = None  # relative to the output directory
    image_column: str | None = None
    slots: list[str] = []
    multi: list[str] = []
    group_column: str | None = None
    draft: dict[str, DraftedSlot] = {}
    digests: dict[str, str] = {}


def read_record(directory: Path) -> ImportRecord:
    """Empty if `directory` has none."""
    path = directory / RECORD_FILE
    try:
        return ImportRecord.model_validate(read_json(path) if path.exists() else {})
    except ValidationError as error:
        fix = "import into a new directory, with --ontology to keep your edits"
        raise SlotwiseError(f"{path}: not the record of an import; {fix}") from error


def validate_directory(directory: Path) -> None:
    """It may be absent, or hold an earlier import, or only the images of an interrupted download."""
    if not directory.exists() or (directory / RECORD_FILE).exists():
        return
    if not directory.is_dir() or any(path.name != DOWNLOAD_DIRECTORY for path in directory.glob("[!.]*")):
        fix = "choose another or remove it"
        if ontology_file := find_ontology_file(directory):
            fix = f"choose another, and add --ontology {ontology_file} to keep that ontology"
        raise SlotwiseError(f"{directory}: already exists and is not an empty directory; {fix}")


def find_ontology_file(directory: Path) -> Path | None:
    return next((directory / name for name in ONTOLOGY_FILES if (directory / name).exists()), None)


def write_output(
    directory: Path,
    ontology: Ontology,
    catalog: Sequence[Product],
    variants: Sequence[Variant],
    record: ImportRecord,
    previous_ontology_file: Path | None,
) -> list[str]:
    """Writes all files before it replaces any. Returns a message for each backup of a file that the user edited."""
    directory.mkdir(parents=True, exist_ok=True)
    old_digests, old_ontology_file, messages = read_record(directory).digests, find_ontology_file(directory), []
    with tempfile.TemporaryDirectory(dir=directory, prefix=".import-") as temporary_name:
        staging = Path(temporary_name)
        write_variants(staging / VARIANTS_FILE, variants, ontology, relative_to=directory.resolve())
        if catalog:
            write_catalog(staging / CATALOG_FILE, catalog, ontology, relative_to=directory.resolve())
        record = record.model_copy(
            update={"digests": {path.name: compute_file_digest(path) for path in staging.iterdir()}}
        )
        (staging / RECORD_FILE).write_text(record.model_dump_json() + "\n", encoding="utf-8")
        edited_files = [
            path
            for path in (directory / CATALOG_FILE, directory / VARIANTS_FILE)
            if path.exists() and compute_file_digest(path) != old_digests.get(path.name)
        ]
        if not old_ontology_file or read_ontology(old_ontology_file).model_dump() != ontology.model_dump():
            (staging / ONTOLOGY_FILES[0]).write_text(ontology.model_dump_json(indent=1) + "\n", encoding="utf-8")
            is_merged = old_ontology_file == previous_ontology_file == directory / ONTOLOGY_FILES[0]
            edited_files += [old_ontology_file] if old_ontology_file and not is_merged else []
        for path in edited_files:
            backups = (path.with_stem(f"{path.stem}.backup-{number}") for number in count(1))
            backup = path.rename(next(backup for backup in backups if not backup.exists()))
            messages.append(f"{path.name} was edited and is now replaced. Your copy is {backup}.")
        if not catalog:
            (directory / CATALOG_FILE).unlink(missing_ok=True)
        # The record is last: with a newer draft than the ontology, added values would count as removed by the user.
        for path in sorted(staging.iterdir(), key=lambda path: path.name == RECORD_FILE):
            path.replace(directory / path.name)
    return messages
