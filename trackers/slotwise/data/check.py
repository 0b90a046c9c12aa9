"""`slotwise check`: dataset validation, plus the checks of the directory layout and of every image file."""

import logging
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import batched
from pathlib import Path

from slotwise.common.errors import Diagnostic, SlotwiseError
from slotwise.common.progress import track_progress
from slotwise.data.catalog import compute_value_key
from slotwise.data.dataset import Dataset
from slotwise.data.splits import SPLIT_ALIASES
from slotwise.data.validation import ImageReference, ValidationReport, validate_dataset
from slotwise.data.variants import parse_cell
from slotwise.dialogue.jsonl import describe_unknown_value
from slotwise.dialogue.turns import read_image
from slotwise.vision.decode import open_image

log = logging.getLogger(__name__)
IMAGE_BATCH_SIZE = 512
DECODE_SIZE = 32  # pixels; JPEG files decode faster at a small size


def check_dataset(dataset: Dataset) -> list[Diagnostic]:
    """Returns every diagnostic, sorted by file and line, and logs the turns of each service and intent."""
    report = validate_dataset(dataset)
    if dataset.ontology.services and report.splits:
        log.info("%s", "\n".join(_format_service_counts(report)))
    return sorted([*report.diagnostics, *_check_layout(report), *_check_variants(dataset), *_check_images(report)])


def _format_service_counts(report: ValidationReport) -> Iterator[str]:
    def format_counts(service: str, *intents: str) -> str:
        counts = (sum(summary.intent_counts[service, i] for i in intents) for summary in report.splits.values())
        return " / ".join(f"{count:,}" for count in counts)

    yield f"Turns by service and intent ({' / '.join(report.splits)}):"
    for name, service in report.dataset.ontology.services.items():
        by_intent = ", ".join(f"{intent} {format_counts(name, intent)}" for intent in service.intents)
        yield f"  {name}: {format_counts(name, '', *service.intents)}" + (f" ({by_intent})" if by_intent else "")


def _check_layout(report: ValidationReport) -> Iterator[Diagnostic]:
    dataset = report.dataset
    if not (dataset.has_split("train") or dataset.catalog_file.exists()):
        if not dataset.variants_file.exists():
            message = "no train.jsonl or catalog.csv; add one, or run `slotwise simulate`"
            yield Diagnostic(dataset.directory, 0, message, is_error=False)
    elif {*report.splits, *(product.split for product in report.products)} <= {"train"}:
        yield Diagnostic(dataset.directory, 0, "no dev or test split; `--out NEW` makes them", is_error=False)
    for path in dataset.directory.iterdir():
        expected_name = _get_expected_name(path)
        if expected_name and path.is_file() and not path.with_name(expected_name).exists():
            yield Diagnostic(path, 0, f"is not read; rename it to {expected_name}", is_error=False)


def _check_variants(dataset: Dataset) -> Iterator[Diagnostic]:
    try:
        variants = dataset.read_variants()
    except SlotwiseError as error:
        yield Diagnostic.from_error(error, dataset.variants_file)
        return
    ontology = dataset.ontology
    lines = {cell: variant.line for variant in reversed(variants) for cell in variant.cells.items()}
    for name, slot in ontology.slots.items():
        keys = set(map(compute_value_key, slot.values))
        for cell in (cell for column, cell in lines if column == name and slot.type == "categorical"):
            for value in parse_cell(cell, name, ontology):
                if compute_value_key(value) not in keys:
                    yield describe_unknown_value(dataset.variants_file, lines[name, cell], name, value, ontology)


def _get_expected_name(path: Path) -> str | None:
    """Returns the name of the dataset file that `path` resembles, if any."""
    stem = path.stem.lower()
    if stem in ("catalog", "catalogue"):
        return "catalog.xlsx" if path.suffix.lower() == ".xlsx" else "catalog.csv"
    return f"{SPLIT_ALIASES[stem]}.jsonl" if stem in SPLIT_ALIASES else None


def _check_images(report: ValidationReport) -> Iterator[Diagnostic]:
    first_references: dict[Path, ImageReference] = {}
    for reference in report.iterate_images():
        first_references.setdefault(reference.path, reference)
    for path, message in find_unreadable_images(first_references).items():
        yield Diagnostic(first_references[path].file, first_references[path].line_number, message)


def find_unreadable_images(paths: Collection[Path]) -> dict[Path, str]:
    """Decodes every file, and returns the error message of each that fails."""
    messages: dict[Path, str] = {}
    with ThreadPoolExecutor() as pool, track_progress("Reading images", len(paths)) as advance:
        for batch in batched(paths, IMAGE_BATCH_SIZE):
            messages |= {path: error for path, error in zip(batch, pool.map(_check_image, batch), strict=True) if error}
            advance(len(batch))
    return messages


def _check_image(path: Path) -> str | None:
    try:
        open_image(read_image(path), DECODE_SIZE, str(path))
    except SlotwiseError as error:
        return str(error)
    return None
