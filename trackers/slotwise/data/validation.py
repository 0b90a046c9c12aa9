"""Dataset validation, shared by `check`, `check --out` and `train`."""

import logging
import shlex
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import NamedTuple, get_args

from slotwise.common.errors import Diagnostic, SlotwiseError, format_truncated_list
from slotwise.data.catalog import SPLITS, Product, scan_catalog
from slotwise.data.dataset import Dataset
from slotwise.data.split_summary import SplitSummary, describe_ignored_field, scan_split
from slotwise.data.splits import find_duplicate_files
from slotwise.dialogue.ontology import Ontology, Slot
from slotwise.dialogue.turns import Dialogue
from slotwise.dialogue.values import SlotType

log = logging.getLogger(__name__)
MIN_VALUE_COUNT = 5  # a value with fewer training examples is reported as rare
MAX_LOGGED_DIAGNOSTICS = 10


class ImageReference(NamedTuple):
    path: Path
    split: str
    file: Path  # the catalog or dialogue file that names the image
    line_number: int


@dataclass
class ValidationReport:
    dataset: Dataset
    splits: dict[str, SplitSummary]
    products: list[Product]
    diagnostics: list[Diagnostic]

    def iterate_images(self) -> Iterator[ImageReference]:
        """Yields every image whose pixels a model may read."""
        catalog_file = self.dataset.catalog_file
        for product in self.products:
            yield ImageReference(product.path, product.split, catalog_file, product.line)
        for split, summary in self.splits.items():
            for path, line_number in (summary.unlabeled_images | summary.images).items():
                yield ImageReference(Path(path), split, summary.path, line_number)


def validate_dataset(
    dataset: Dataset,
    splits: Sequence[str] = SPLITS,
    *,
    ontology: Ontology | None = None,
    on_dialogue: Callable[[str, int, Dialogue], None] | None = None,
) -> ValidationReport:
    """Reads the catalog and each of `splits` once, and collects their diagnostics. Images are not decoded.

    `on_dialogue(split, line_number, dialogue)` is called for each valid dialogue, in file order. `ontology` is that of
    the model to train, by default the dataset's own; it determines which images need classification.
    """
    report = ValidationReport(dataset, {}, [], [])
    for message in _check_ontology(dataset.ontology):
        report.diagnostics.append(Diagnostic(dataset.ontology_file, 0, message, is_error=False))
    for split in filter(dataset.has_split, splits):
        callback = partial(on_dialogue, split) if on_dialogue else None
        summary = scan_split(dataset.get_split_path(split), dataset.ontology, ontology or dataset.ontology, callback)
        dataset.cache_file_digest(summary.path, summary.digest)
        report.splits[split] = summary
        report.diagnostics += summary.diagnostics
        report.diagnostics += _check_labels(split, summary, dataset.ontology)
    if dataset.catalog_file.exists():
        try:
            report.products, diagnostics = scan_catalog(dataset.catalog_file, dataset.ontology)
        except SlotwiseError as error:
            diagnostics = [Diagnostic.from_error(error, dataset.catalog_file)]
        if not (report.products or diagnostics):
            diagnostics = [Diagnostic(dataset.catalog_file, 0, "has no rows; add some, or remove it", is_error=False)]
        report.diagnostics += diagnostics
        for message in describe_catalog_coverage(report.products, dataset.ontology):
            report.diagnostics.append(Diagnostic(dataset.catalog_file, 0, message, is_error=False))
    report.diagnostics += _find_leaked_dialogues(report.splits.values())
    report.diagnostics += _find_leaked_images(report.iterate_images())
    return report


def raise_on_errors(reports: Sequence[ValidationReport], required_files: Collection[Path], warn: bool = True) -> None:
    """Raises the first error in `required_files` and logs the others. If there is none, `warn` logs all diagnostics."""
    diagnostics = sorted(diagnostic for report in reports for diagnostic in report.diagnostics)
    errors = [diagnostic for diagnostic in diagnostics if diagnostic.is_error and diagnostic.file in required_files]
    if not errors:
        if warn:
            _log_diagnostics(diagnostics)
        return
    first, *others = errors
    _log_diagnostics(others)
    if len(others) > MAX_LOGGED_DIAGNOSTICS:
        raise SlotwiseError(f"{first} ({len(others):,} more errors, of which {MAX_LOGGED_DIAGNOSTICS} are above)")
    raise SlotwiseError(f"{first} ({len(others)} more listed above)" if others else str(first))


def _log_diagnostics(diagnostics: Sequence[Diagnostic]) -> None:
    for diagnostic in diagnostics[:MAX_LOGGED_DIAGNOSTICS]:
        log.warning("%s", diagnostic)
    if omitted := diagnostics[MAX_LOGGED_DIAGNOSTICS:]:
        command = shlex.join(["slotwise", "check", str(omitted[0].file.parent)])
        log.warning("%d more problems, which `%s` lists", len(omitted), command)


def _check_ontology(ontology: Ontology) -> Iterator[str]:
    """Yields warnings: of missing descriptions in format 2, and of what resembles format 2's fields in format 1."""
    if ontology.format > 1:
        if names := [name for name, slot in ontology.slots.items() if not slot.description]:
            listing = format_truncated_list(names)
            yield f"slots without a `description`, which `--model schema` reads: {listing}; add one to each"
        return
    if isinstance((ontology.model_extra or {}).get("services"), dict):
        yield describe_ignored_field("services")
    for name, slot in ontology.slots.items():
        extra = slot.model_extra or {}
        if extra.get("type") != "categorical" and extra.get("type") in get_args(SlotType):
            yield describe_ignored_field(f"slots.{name}.type")


def _check_labels(split: str, summary: SplitSummary, ontology: Ontology) -> Iterator[Diagnostic]:
    """Reports a split that is useless for its purpose, or else the values that are rare in train."""
    if split == "train" and summary.state_update_count:
        services = {service for service, _ in summary.intent_counts}
        for name, slot in ontology.slots.items():
            if name in ontology.slot_types or (slot.service and slot.service not in services):
                continue
            if message := _describe_rare_values(name, slot, summary.value_counts, "turns"):
                yield Diagnostic(summary.path, 0, f"{message}; add some, as `slotwise simulate` does", is_error=False)
    if summary.state_update_count or any(diagnostic.is_error for diagnostic in summary.diagnostics):
        return  # the lines with errors may hold the labels
    if not summary.dialogue_count:
        cause = "the file has no dialogues; add some"
    elif not summary.labeled_dialogue_count:
        cause = "no turn has a `state`; label some"
    elif split != "train":
        return
    elif not summary.trainable_turn_count:
        cause = "every turn with a `state` follows a turn without one; label consecutive turns"
    else:
        cause = "no turn changes the `state`, so there is nothing to learn; label likes or dislikes"
    fix = "run `slotwise simulate`" if split == "train" else "remove the file"
    yield Diagnostic(summary.path, 0, f"{cause}, or {fix}", is_error=split != "test")


def describe_catalog_coverage(products: Iterable[Product], ontology: Ontology) -> Iterator[str]:
    """Yields a message for each visual slot that has no value in the train split, or has rare values."""
    train = [product for product in products if product.split == "train"]
    if not train:
        return
    counts = Counter(attribute for product in train for attribute in product.attributes.items())
    for name, slot in ontology.slots.items():
        if name not in ontology.visual_slots:
            continue
        if not any(counts[name, value] for value in slot.values):
            yield f"the column {name!r} has no value in the train split, so images will not predict it; fill it in"
        elif message := _describe_rare_values(name, slot, counts, "images"):
            yield f"{message}; add some, or merge the values"


def _describe_rare_values(name: str, slot: Slot, counts: Counter[tuple[str, str]], unit: str) -> str | None:
    rare = sorted((counts[name, value], value) for value in slot.values if counts[name, value] < MIN_VALUE_COUNT)
    if not rare:
        return None
    listing = format_truncated_list([f"{value} ({count})" for count, value in rare])
    return f"values of {name!r} with under {MIN_VALUE_COUNT} {unit} to train on: {listing}"


def _find_leaked_dialogues(summaries: Iterable[SplitSummary]) -> Iterator[Diagnostic]:
    for earlier, later in combinations(summaries, 2):
        for digest in later.content_digests.keys() & earlier.content_digests.keys():
            location = f"{earlier.path.name}:{earlier.content_digests[digest]}"
            message = f"the same dialogue is at {location}, which inflates the scores; remove one of the two"
            yield Diagnostic(later.path, later.content_digests[digest], message, is_error=False)


def _find_leaked_images(images: Iterable[ImageReference]) -> Iterator[Diagnostic]:
    """Reports each image whose content also occurs in an earlier split, under any file name."""
    references = sorted(images, key=lambda reference: SPLITS.index(reference.split))
    if len({reference.split for reference in references}) < 2:
        return
    originals = find_duplicate_files({reference.path for reference in references})
    first_references: dict[Path, ImageReference] = {}
    reported = set()
    for reference in references:
        if (original := originals.get(reference.path)) is None:
            continue
        first = first_references.setdefault(original, reference)
        if first.split != reference.split and (original, reference.split) not in reported:
            reported.add((original, reference.split))
            message = (
                f"{reference.path.name} of {reference.split} is also in {first.split}, "
                f"at {first.file.name}:{first.line_number}; keep it in one split"
            )
            yield Diagnostic(reference.file, reference.line_number, message, is_error=False)
