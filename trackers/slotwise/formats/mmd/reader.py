"""Streams MMD's raw release, which has one JSON file for each dialogue."""

import logging
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError

from slotwise.common.errors import SlotwiseError
from slotwise.common.progress import iterate_with_progress
from slotwise.data.catalog import SPLITS, read_catalog
from slotwise.data.dataset import CATALOG_FILE, ONTOLOGY_FILES
from slotwise.data.splits import SPLIT_ALIASES
from slotwise.dialogue.ontology import Ontology, read_ontology
from slotwise.dialogue.turns import MAX_CHARACTERS, MAX_IMAGES, Dialogue, ImageInput, System, Turn, User
from slotwise.formats.corpus import Corpus, WarningCounts
from slotwise.formats.mmd.images import URL_FILE, ImageResolver
from slotwise.formats.mmd.labeler import Attributes, StateLabeler
from slotwise.formats.mmd.mentions import BUILT_IN_ONTOLOGY, MentionFinder
from slotwise.formats.source import SourceModel

log = logging.getLogger(__name__)
MAX_LOGGED_WARNINGS = 5
QUESTION_TYPE_RENAMES = {"like_n_show_result": "like_show_result"}  # as in NMBT, Table 3
AUXILIARY_FILES = (*ONTOLOGY_FILES, CATALOG_FILE, URL_FILE)
UNPARSABLE_WARNING = "files that do not parse as a dialogue, skipped"


class _Utterance(SourceModel):
    nlg: str | None = None
    images: list[str | None] | None = None


class _Entry(SourceModel):
    speaker: Annotated[Literal["user", "system"], BeforeValidator(lambda speaker: str(speaker).lower())]
    utterance: _Utterance | None
    type: str | None = None
    question_type: str | None = Field(None, alias="question-type")


class _ReleaseFiles(NamedTuple):
    dialogues: dict[str, list[Path]]  # by split
    auxiliary: dict[str, Path]  # the first path found for each of AUXILIARY_FILES


class _Message(NamedTuple):
    """The consecutive entries of one speaker."""

    text: str
    images: list[ImageInput]
    products: list[Attributes]  # one for each image


_parse_entries = TypeAdapter(list[_Entry]).validate_json


def read_mmd(
    path: Path,
    language: str,
    warnings: WarningCounts,
    *,
    images: Path | str | None = None,
    ontology: Path | str | None = None,
    catalog: Path | str | None = None,
) -> Corpus:
    files = _list_release_files(path)
    ontology_file = ontology or next(filter(None, map(files.auxiliary.get, ONTOLOGY_FILES)), None)
    catalog_file = Path(catalog) if catalog else files.auxiliary.get(CATALOG_FILE)
    label_ontology = read_ontology(Path(ontology_file or BUILT_IN_ONTOLOGY))
    products = read_catalog(catalog_file, label_ontology) if catalog_file else []
    resolver = ImageResolver(
        source_directory=path if path.is_dir() else path.parent,
        image_directory=Path(images) if images else None,
        url_file=files.auxiliary.get(URL_FILE),
        catalog_file=catalog_file,
        products=products,
    )
    local_products = [product for product in products if product.path.is_file()]
    warnings["catalog rows without a local image, used for labels only"] += len(products) - len(local_products)
    messages = [
        f"Ontology: {ontology_file or 'built in'}. Catalog: {catalog_file or 'none'}.",
        "MMD has no states: these were derived by rule, and nobody has checked them.",
    ]
    if not catalog_file:
        messages.append("To label the turns that refer to a product, give its attributes with --catalog.")
    splits = {
        split: _read_dialogues(split, files.dialogues[split], label_ontology, resolver, warnings)
        for split in SPLITS
        if split in files.dialogues
    }
    return Corpus(label_ontology, splits, local_products, messages)


def _list_release_files(path: Path) -> _ReleaseFiles:
    if not path.exists():
        raise SlotwiseError(f"{path}: no such directory or archive; check the path")
    if path.is_file():
        if path.suffix.lower() != ".json":
            raise SlotwiseError(f"{path}: MMD is too large to read from an archive; unpack it and give the directory")
        return _ReleaseFiles({"train": [path]}, {})
    files = _ReleaseFiles({}, {})
    split_directories: dict[str, Path] = {}
    files_without_split: list[Path] = []
    for parent, subdirectories, names in os.walk(path):
        subdirectories[:] = sorted(name for name in subdirectories if not name.startswith("."))
        directory, json_files = Path(parent), []
        for name in sorted(names):
            if name in AUXILIARY_FILES:
                files.auxiliary.setdefault(name, directory / name)
            elif name.lower().endswith(".json") and not name.startswith("."):
                json_files.append(directory / name)
        ancestors = (ancestor for ancestor in (directory, *directory.parents) if ancestor.is_relative_to(path))
        split_directory = next((ancestor for ancestor in ancestors if ancestor.name.lower() in SPLIT_ALIASES), None)
        if not split_directory:
            files_without_split += json_files
        elif json_files:
            split = SPLIT_ALIASES[split_directory.name.lower()]
            if (first := split_directories.setdefault(split, split_directory)) != split_directory:
                raise SlotwiseError(f"{path}: holds both {first} and {split_directory}; give a directory with only one")
            files.dialogues.setdefault(split, []).extend(json_files)
    if not files.dialogues:  # if there are split directories, the other JSON files are the release's knowledge base
        if not files_without_split:
            raise SlotwiseError(f"{path}: holds no .json files; give the directory with train, valid and test")
        files.dialogues["train"] = files_without_split
    return files


def _read_dialogues(
    split: str, paths: list[Path], ontology: Ontology, resolver: ImageResolver, warnings: WarningCounts
) -> Iterator[Dialogue]:
    mention_finder = MentionFinder(ontology)  # built on the first iteration, after --synonyms has extended `ontology`
    for path in iterate_with_progress(f"Importing {split}", paths):
        try:
            entries = _parse_entries(path.read_bytes().decode("utf-8-sig"))
        except (OSError, UnicodeDecodeError, ValidationError):
            warnings[UNPARSABLE_WARNING] += 1
            if warnings[UNPARSABLE_WARNING] <= MAX_LOGGED_WARNINGS:
                log.warning("%s: not a readable MMD dialogue; it is skipped", path)
            continue
        if turns := list(_convert_turns(entries, StateLabeler(ontology, mention_finder, warnings), resolver, warnings)):
            yield Dialogue.model_validate({"id": path.stem, "labels": "rule", "turns": turns})
        else:
            warnings["files without a user utterance, skipped"] += 1


def _convert_turns(
    entries: list[_Entry], labeler: StateLabeler, resolver: ImageResolver, warnings: WarningCounts
) -> Iterator[Turn]:
    system_entries: list[_Entry] = []
    for entry in entries:
        if entry.speaker == "system":
            system_entries.append(entry)
            continue
        system = _merge_entries(system_entries, resolver, warnings)
        user = _merge_entries([entry], resolver, warnings)
        system_entries = []
        question_type = entry.question_type or ""
        labeler.add_results(system.products)
        labels = labeler.label_turn(user.text, question_type, user.products, is_repeat=entry.type == "repeat-question")
        yield Turn(
            system=System(text=system.text, images=system.images),
            user=User(text=user.text, images=user.images),
            type=QUESTION_TYPE_RENAMES.get(question_type, question_type) or None,
            state=labels.state,
            requested=labels.requested,
        )
    warnings["closing system utterances, dropped"] += len(system_entries)


def _merge_entries(entries: list[_Entry], resolver: ImageResolver, warnings: WarningCounts) -> _Message:
    utterances = [entry.utterance for entry in entries if entry.utterance]
    text = " ".join(filter(None, ((utterance.nlg or "").strip() for utterance in utterances)))
    urls = [url or "" for utterance in utterances for url in utterance.images or ()]
    images = [resolver.resolve_url(url) for url in urls[:MAX_IMAGES]]
    if len(text) > MAX_CHARACTERS:
        warnings[f"utterances over {MAX_CHARACTERS:,} characters, truncated"] += 1
    warnings[f"images beyond a speaker's first {MAX_IMAGES} in a turn, dropped"] += len(urls) - len(images)
    warnings["images without a local file, kept without pixels"] += sum(not image.input.image for image in images)
    return _Message(text[:MAX_CHARACTERS], [image.input for image in images], [image.attributes for image in images])
