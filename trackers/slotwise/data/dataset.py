"""A dataset directory: an ontology, splits of dialogues, and a catalog."""

import hashlib
import shlex
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from slotwise.common.errors import SlotwiseError, suggest_name
from slotwise.common.files import create_directory_atomically
from slotwise.data.catalog import SPLITS, Product, read_catalog, write_catalog
from slotwise.data.variants import Variant, read_variants, write_variants
from slotwise.dialogue.jsonl import read_dialogues, write_dialogues
from slotwise.dialogue.ontology import Ontology, read_ontology
from slotwise.dialogue.turns import Dialogue

ONTOLOGY_FILES = ("ontology.json", "ontology.yaml", "ontology.yml")
CATALOG_FILE = "catalog.csv"
VARIANTS_FILE = "variants.csv"


class Dataset:
    def __init__(self, directory: Path | str) -> None:
        self.directory = Path(directory)
        self.ontology_file = _find_ontology_file(self.directory)
        self.ontology = read_ontology(self.ontology_file)
        self._file_digests: dict[Hashable, str] = {}

    @property
    def name(self) -> str:
        return self.directory.resolve().name

    def get_split_path(self, split: str) -> Path:
        return self.directory / f"{split}.jsonl"

    def has_split(self, split: str) -> bool:
        return self.get_split_path(split).exists()

    def read_split(self, split: str) -> list[Dialogue]:
        return read_dialogues(self.require_split(split), self.ontology)

    def require_split(self, split: str) -> Path:
        if self.has_split(split):
            return self.get_split_path(split)
        available = sorted(path.stem for path in self.directory.glob("*.jsonl"))
        fix = "add it, or make one with `slotwise simulate`"
        if available and split != "train":
            fix = suggest_name(split, available)
        raise SlotwiseError(f"{self.get_split_path(split)}: no such file; {fix}")

    @property
    def catalog_file(self) -> Path:
        csv_file, workbook = self.directory / CATALOG_FILE, self.directory / "catalog.xlsx"
        return workbook if workbook.exists() and not csv_file.exists() else csv_file

    @cached_property
    def catalog(self) -> list[Product]:
        """Empty if the dataset has no catalog file."""
        return read_catalog(self.catalog_file, self.ontology) if self.catalog_file.exists() else []

    @property
    def variants_file(self) -> Path:
        return self.directory / VARIANTS_FILE

    def read_variants(self) -> list[Variant]:
        """Empty if the dataset has no variants file."""
        return read_variants(self.variants_file, self.ontology) if self.variants_file.exists() else []

    def require_catalog(self) -> list[Product]:
        if not self.catalog:
            raise SlotwiseError(f"{self.catalog_file}: missing or empty; list the images and their attributes there")
        return self.catalog

    def compute_fingerprint(self) -> str:
        """Hashes the content of the ontology, the splits and the catalog, but not their location."""
        digest = hashlib.sha256()
        for path in (self.ontology_file, *map(self.get_split_path, SPLITS), self.catalog_file):
            if path.exists():
                file_digest = self._file_digests.get(_get_file_version(path)) or compute_file_digest(path)
                digest.update(path.name.encode() + bytes.fromhex(file_digest))
        return digest.hexdigest()[:16]

    def cache_file_digest(self, path: Path, digest: str) -> None:
        """Lets `compute_fingerprint` skip reading `path` while its size and modification time stay the same."""
        self._file_digests[_get_file_version(path)] = digest


def _get_file_version(path: Path) -> Hashable:
    status = path.stat()
    return path, status.st_size, status.st_mtime_ns


def _find_ontology_file(directory: Path) -> Path:
    if directory.is_file():
        raise SlotwiseError(f"{directory} is a file; give the dataset's directory, such as {directory.parent}")
    if not directory.is_dir():
        raise SlotwiseError(f"{directory}: no such directory; give a dataset, such as `slotwise import` writes")
    candidates = [directory / name for name in ONTOLOGY_FILES if (directory / name).exists()]
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        raise SlotwiseError(f"{directory}: more than one ontology file; keep one")
    if any(path.suffix.lower() in (".csv", ".xlsx") for path in directory.iterdir()):
        command = shlex.join(["slotwise", "check", str(directory), "--out", "NEW"])
        raise SlotwiseError(f"{directory}: no ontology; infer one from the table: {command}")
    fix = "add one, or convert the directory with `slotwise import`"
    raise SlotwiseError(f"{directory}: no ontology.json or ontology.yaml; {fix}")


def read_data_ontology(data: Path) -> Ontology | None:
    """Returns the ontology of a dataset directory or, for a file of dialogues, the one in the same directory."""
    if data.is_dir():
        return Dataset(data).ontology
    return Dataset(data.parent).ontology if any((data.parent / name).exists() for name in ONTOLOGY_FILES) else None


def compute_file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_dataset(
    directory: Path,
    ontology: Ontology,
    splits: Mapping[str, Iterable[Dialogue]],
    catalog: Sequence[Product] = (),
    variants: Sequence[Variant] = (),
) -> Dataset:
    """Creates `directory` atomically. Images are referenced, not copied."""
    with create_directory_atomically(directory) as temporary_directory:
        versioned = ontology.model_copy(update={"format": 2 if ontology.needs_format_2 else 1})
        (temporary_directory / "ontology.json").write_text(versioned.model_dump_json(indent=1) + "\n", encoding="utf-8")
        for split, dialogues in splits.items():
            write_dialogues(temporary_directory / f"{split}.jsonl", dialogues)
        if catalog:
            write_catalog(temporary_directory / CATALOG_FILE, catalog, ontology, relative_to=directory.resolve())
        if variants:
            write_variants(temporary_directory / VARIANTS_FILE, variants, ontology, relative_to=directory.resolve())
    return Dataset(directory)
