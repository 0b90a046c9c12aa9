"""The validated dialogues of a training job. One pass over each file checks it and converts it to Parquet."""

import logging
import tempfile
import weakref
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from slotwise.common.errors import SlotwiseError, format_truncated_list
from slotwise.data.dataset import Dataset
from slotwise.data.example_table import SCHEMA, TurnRow, build_table, decode_dialogues, encode_dialogue
from slotwise.data.examples import align_dialogue, align_ontology
from slotwise.data.split_summary import SplitSummary, is_labeled
from slotwise.data.splits import split_holdout
from slotwise.data.validation import raise_on_errors, validate_dataset
from slotwise.dialogue.images import IMAGE_SOURCES
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.turns import Dialogue, Turn

log = logging.getLogger(__name__)
TURNS_PER_TABLE = 4096  # a table ends at the first dialogue boundary after this many rows
MIN_EXAMPLE_COUNT = 50  # of dislikes, don't cares and confirmations


class TableSpool:
    """Dialogues as the row groups of an anonymous temporary Parquet file, so that memory does not grow with them."""

    def __init__(self, ontology: Ontology) -> None:
        self.dialogue_count = 0
        self._ontology = ontology
        self._rows: list[TurnRow] = []
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - open for the life of this object
        self._writer = pq.ParquetWriter(self._file, SCHEMA, write_statistics=False)
        weakref.finalize(self, self._file.close)
        weakref.finalize(self, self._writer.close)

    def append(self, dialogue: Dialogue) -> None:
        self._rows += encode_dialogue(dialogue, self.dialogue_count, self._ontology)
        self.dialogue_count += 1
        if len(self._rows) >= TURNS_PER_TABLE:
            self._flush()

    def iterate_tables(self, dialogue_indices: Sequence[int] | None = None) -> Iterator[pa.Table]:
        """Yields all dialogues, or those with `dialogue_indices`. Nothing can be appended afterwards."""
        self._flush()
        self._writer.close()
        file = pq.ParquetFile(self._file)
        selection = None if dialogue_indices is None else pa.array(dialogue_indices, pa.int64())
        for index in range(file.num_row_groups):
            table = file.read_row_group(index, use_threads=False)
            if selection is not None:
                table = table.filter(pc.is_in(table["dialogue_index"], selection))
            if table.num_rows:
                yield table

    def _flush(self) -> None:
        if self._rows:
            self._writer.write_table(build_table(self._rows), row_group_size=len(self._rows))
            self._rows = []


class Corpus:
    """The first of `datasets` provides the ontology and dev. A `holdout` above 0 takes dev from its train split."""

    def __init__(self, datasets: Sequence[Dataset], holdout: float = 0) -> None:
        first = datasets[0]
        self.ontology = first.ontology
        self.sources = [self.ontology, *(align_dataset(dataset, self.ontology) for dataset in datasets[1:])]
        self.image_turn_count = 0  # train turns whose label depends on an image
        self._train_spools = [TableSpool(self.ontology) for _ in datasets]
        self._has_dev_file = not holdout and first.has_split("dev")
        self._dev_spool = TableSpool(self.ontology) if self._has_dev_file else self._train_spools[0]

        required_files = [dataset.require_split("train") for dataset in datasets]
        if self._has_dev_file:
            required_files.append(first.get_split_path("dev"))
        reports = [
            validate_dataset(dataset, ontology=self.ontology, on_dialogue=partial(self._add_dialogue, index))
            for index, dataset in enumerate(datasets)
        ]
        raise_on_errors(reports, required_files)
        self._train_summaries = [report.splits["train"] for report in reports]
        for summary in self._train_summaries[1:]:
            check_label_coverage(summary.path, summary.value_counts, first)

        self._train_indices: list[int] | None = None  # of the first dataset's dialogues; None selects all
        self._dev_indices: list[int] | None = None
        summaries: list[SplitSummary] = self._train_summaries
        if self._has_dev_file:
            summaries = [*summaries, reports[0].splits["dev"]]
            self.dev_digest = summaries[-1].digest
        else:
            self._train_indices, self._dev_indices = split_holdout(range(self._dev_spool.dialogue_count), holdout)
            self.dev_digest = f"{holdout}-{summaries[0].digest}"
        # For each image that has unknown attributes, a file and line that show it.
        self.image_locations = {
            Path(path): f"{summary.path}:{line}" for summary in summaries for path, line in summary.images.items()
        }

    def iterate_train_tables(self) -> Iterator[tuple[Ontology, pa.Table]]:
        """Yields each table with its dataset's entry in `sources`."""
        for index, (source, spool) in enumerate(zip(self.sources, self._train_spools, strict=True)):
            for table in spool.iterate_tables(self._train_indices if index == 0 else None):
                yield source, table

    def iterate_dev_tables(self) -> Iterator[pa.Table]:
        return self._dev_spool.iterate_tables(self._dev_indices)

    def iterate_dev_dialogues(self) -> Iterator[Dialogue]:
        return (dialogue for table in self.iterate_dev_tables() for dialogue in decode_dialogues(table))

    def list_rare_labels(self) -> list[str]:
        """Returns the kinds of label that have too few examples to be learned, each with its count."""
        counts = {
            "dislikes": sum(summary.dislike_count for summary in self._train_summaries),
            "don't care": sum(summary.dont_care_count for summary in self._train_summaries),
            "answers to a confirm": sum(summary.confirm_count for summary in self._train_summaries),
        }
        return [f"{label} ({count})" for label, count in counts.items() if count < MIN_EXAMPLE_COUNT]

    def _add_dialogue(self, dataset_index: int, split: str, line_number: int, dialogue: Dialogue) -> None:
        if not is_labeled(dialogue):
            return
        if split == "train":
            if dataset_index > 0:
                dialogue = align_dialogue(dialogue, self.ontology)
            self._train_spools[dataset_index].append(dialogue)
            self.image_turn_count += sum(map(_depends_on_image, dialogue.turns))
        elif split == "dev" and dataset_index == 0 and self._has_dev_file:
            self._dev_spool.append(dialogue)


def align_dataset(dataset: Dataset, ontology: Ontology) -> Ontology:
    """As `align_ontology`, with the directory of `dataset` in an error."""
    try:
        return align_ontology(dataset.ontology, ontology)
    except SlotwiseError as error:
        raise SlotwiseError(f"{dataset.directory}: {error}") from error


def check_label_coverage(file: Path, value_counts: Counter[tuple[str, str]], governing: Dataset) -> None:
    """Warns of the labels in `file` that the ontology of `governing` lacks, and raises if it lacks all of them."""
    ontology, unknown = governing.ontology, Counter[str]()
    for (name, value), count in value_counts.items():
        slot = ontology.slot_names.find(name)
        if slot is None:
            unknown[f"the slot {name!r}"] += count
        elif slot not in ontology.slot_types and ontology.slots[slot].names.find(value) is None:
            unknown[f"{name}={value!r}"] += count
    if not unknown:
        return
    listing = format_truncated_list([f"{label} ({count})" for label, count in unknown.most_common()])
    problem = f"the ontology of {governing.directory} lacks {listing}; use the same names in both, or add them there"
    if unknown.total() == value_counts.total():
        raise SlotwiseError(f"{file}: none of its labels can be learned, because {problem}")
    log.warning("%s: %d of %d labels are ignored, because %s", file, unknown.total(), value_counts.total(), problem)


def _depends_on_image(turn: Turn) -> bool:
    """Without evidence labels, a labeled turn is assumed to depend on the images that the user uploads in it."""
    if turn.evidence is None:
        return bool(turn.referenced or (turn.state and turn.user.images))
    return any(label.source in IMAGE_SOURCES for label in turn.evidence.values())
