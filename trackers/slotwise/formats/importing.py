"""Converts a public corpus or a shop's export to a dataset directory."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from slotwise.common.errors import SlotwiseError, suggest_name
from slotwise.common.files import validate_output_directory
from slotwise.data.catalog import SPLITS, Product
from slotwise.data.dataset import write_dataset
from slotwise.data.validation import describe_catalog_coverage
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.turns import Dialogue
from slotwise.formats.convlab import read_convlab
from slotwise.formats.corpus import Corpus, WarningCounts
from slotwise.formats.dstc2 import read_dstc2
from slotwise.formats.iqiyi import read_iqiyi
from slotwise.formats.mmd.reader import read_mmd
from slotwise.formats.multiwoz import read_multiwoz
from slotwise.formats.nlupp import read_nlupp
from slotwise.formats.rasa.reader import read_rasa
from slotwise.formats.restaurants8k import read_restaurants8k
from slotwise.formats.sanitization import sanitize_dialogues
from slotwise.formats.sgd import read_sgd
from slotwise.formats.shop.importer import SHOP_OPTIONS, read_shop
from slotwise.formats.shop.output import write_output
from slotwise.formats.synonyms import add_synonyms
from slotwise.formats.woz import read_woz


class Importer(NamedTuple):
    read_corpus: Callable[..., Any]  # (source, language, warnings, **options) -> Corpus, except for a shop
    languages: tuple[str, ...] = ()  # the default is first; empty if the format allows any language
    options: tuple[str, ...] = ()
    detects_language: bool = False  # `read_corpus` receives None as the default language
    needs_dialogues: bool = True  # whether a source with only an ontology is an error


IMPORTERS = {
    "woz": Importer(read_woz),
    "dstc2": Importer(read_dstc2, ("en",)),
    "iqiyi": Importer(read_iqiyi, ("zh",)),
    "convlab": Importer(read_convlab, detects_language=True),
    "sgd": Importer(read_sgd, options=("variant",)),
    "multiwoz": Importer(read_multiwoz),
    "restaurants8k": Importer(read_restaurants8k, ("en",)),
    "nlupp": Importer(read_nlupp, ("en",), ("domain",)),
    "rasa": Importer(read_rasa, detects_language=True, needs_dialogues=False),
    "mmd": Importer(read_mmd, ("en",), ("images", "ontology", "catalog")),
    "catalog": Importer(read_shop, options=SHOP_OPTIONS, detects_language=True),
}


class SplitSize(NamedTuple):
    dialogues: int
    turns: int


@dataclass
class ImportReport:
    output_directory: Path
    ontology: Ontology
    splits: dict[str, SplitSize]
    warnings: dict[str, int]  # how often each kind of input was dropped, changed or will score as wrong
    matched_synonym_count: int | None  # None without a synonym dictionary
    catalog: Sequence[Product]
    messages: Sequence[str]

    def format_summary(self, *, rare_values: bool = True) -> str:
        ontology = self.ontology
        lines = [
            f"Wrote {self.output_directory} ({ontology.language}): {len(ontology.slots):,} slots, "
            f"{ontology.value_count:,} values, {len(ontology.requestable):,} requestable",
            *(f"  {split}: {size.dialogues:,} dialogues, {size.turns:,} turns" for split, size in self.splits.items()),
        ]
        if image_counts := Counter(product.split for product in self.catalog):
            lines.append("  images: " + ", ".join(f"{image_counts[split]:,} {split}" for split in SPLITS))
        if self.matched_synonym_count is not None:
            lines.append(f"  dictionary: {self.matched_synonym_count:,} entries matched")
        if self.warnings:
            lines.append("Warnings:")
            lines += [f"{count:>8,}  {description}" for description, count in self.warnings.items()]
        lines += self.messages
        if rare_values:
            lines += [f"catalog.csv: {message}" for message in describe_catalog_coverage(self.catalog, ontology)]
        return "\n".join(lines)


def import_dataset(
    format: str,
    source: Path | str,
    out: Path | str,
    language: str | None = None,
    synonyms: Path | str | None = None,
    **options: Any,
) -> ImportReport:
    """Creates the dataset directory `out` atomically, or updates a shop's. `options` are passed to the reader."""
    if format not in IMPORTERS:
        raise SlotwiseError(f"unknown format {format!r}; {suggest_name(format, IMPORTERS)}")
    source, out, language = Path(source), Path(out), _resolve_language(format, language)
    _validate_options(format, options)
    if format == "catalog":
        return _import_shop(source, out, language, synonyms, options)
    validate_output_directory(out)
    warnings = WarningCounts()
    corpus: Corpus = IMPORTERS[format].read_corpus(source, language, warnings, **options)
    synonym_count = None if synonyms is None else add_synonyms(corpus.ontology, Path(synonyms), warnings)
    empty_error = SlotwiseError(f"{source}: holds no dialogues; check the format, and that the download is complete")
    if IMPORTERS[format].needs_dialogues and not (corpus.splits or corpus.catalog):
        raise empty_error
    sizes = dict.fromkeys(corpus.splits, SplitSize(0, 0))
    resolved_output = out.resolve()

    def convert_split(split: str) -> Iterator[Dialogue]:
        for dialogue in sanitize_dialogues(corpus.splits[split], corpus.ontology, warnings):
            sizes[split] = SplitSize(sizes[split].dialogues + 1, sizes[split].turns + len(dialogue.turns))
            make_image_paths_relative(dialogue, resolved_output)
            yield dialogue
        is_last_split = split == list(sizes)[-1]
        if is_last_split and not any(size.turns for size in sizes.values()):
            raise empty_error  # from inside `write_dataset`, so that `out` is not created

    try:
        write_dataset(out, corpus.ontology, {split: convert_split(split) for split in sizes}, corpus.catalog)
    except OSError as error:
        raise SlotwiseError(f"{out}: cannot write there ({error.strerror}); choose another directory") from error
    sorted_warnings = {description: count for description, count in warnings.most_common() if count}
    return ImportReport(out, corpus.ontology, sizes, sorted_warnings, synonym_count, corpus.catalog, corpus.messages)


def _import_shop(
    source: Path, out: Path, language: str | None, synonyms: Path | str | None, options: Mapping[str, Any]
) -> ImportReport:
    warnings = WarningCounts()
    try:
        shop = read_shop(source, out, language, warnings, **options)
        synonym_count = None if synonyms is None else add_synonyms(shop.ontology, Path(synonyms), warnings)
        backups = write_output(
            out, shop.ontology, shop.catalog, shop.variants, shop.record, shop.previous_ontology_file
        )
    except OSError as error:
        raise SlotwiseError(f"{out}: cannot write there ({error.strerror}); choose another directory") from error
    sorted_warnings = {description: count for description, count in warnings.most_common() if count}
    return ImportReport(out, shop.ontology, {}, sorted_warnings, synonym_count, shop.catalog, shop.messages + backups)


def make_image_paths_relative(dialogue: Dialogue, directory: Path) -> None:
    """Rewrites absolute image paths in place, so that `directory` and the images can be moved together."""
    for turn in dialogue.turns:
        for image in turn.images:
            if image.image and Path(image.image).is_absolute():
                image.image = Path(os.path.relpath(image.image, directory)).as_posix()


def _validate_options(format: str, options: Iterable[str]) -> None:
    for name in options:
        if name not in IMPORTERS[format].options:
            flag = "--slot" if name == "slots" else "--" + name.replace("_", "-")
            raise SlotwiseError(f"the format {format} takes no {flag}; remove the option")


def _resolve_language(format: str, requested: str | None) -> str | None:
    supported = IMPORTERS[format].languages
    if requested is None and IMPORTERS[format].detects_language:
        return None
    if requested is None:
        return supported[0] if supported else "en"
    language = requested.lower()
    if supported and language not in supported:
        raise SlotwiseError(f"{format} does not support the language {requested!r}; use one of: {', '.join(supported)}")
    if not re.fullmatch("[a-z]{2,3}", language):
        raise SlotwiseError(f"unknown language {requested!r}; give its short code, such as en or zh")
    return language
