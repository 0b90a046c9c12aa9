"""Training a tracker: its Parquet files, and its evaluation on dev."""

import logging
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from slotwise.common.errors import SlotwiseError, format_truncated_list
from slotwise.common.storage import StoragePath
from slotwise.data.dataset import Dataset
from slotwise.data.example_table import (
    add_image_probabilities,
    create_image_classifier,
    decode_dialogues,
    decode_examples,
)
from slotwise.data.examples import ExampleSequence, ImageClassifier
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.turns import Dialogue
from slotwise.evaluation.comparison import TurnComparison, compare_turns
from slotwise.evaluation.metrics import TrackingMetrics
from slotwise.models.bundle import Bundle
from slotwise.models.calibration import calibrate_bundle
from slotwise.models.registry import get_model_spec, initialize_bundle
from slotwise.models.tracker import LocalTracker
from slotwise.models.training_config import TrainingConfig
from slotwise.training.checkpoint import Checkpoint
from slotwise.training.corpus import Corpus
from slotwise.training.distributed import DistributedContext
from slotwise.training.loader import ParquetFiles, TableReader
from slotwise.training.loop import Progress, TrainerOptions, fit

log = logging.getLogger(__name__)
MAX_TURNS_IN_MEMORY = 250_000  # a larger split is streamed in every epoch
FILES_PER_BUFFER = 12
SAMPLE_FILE_COUNT = 24  # of a streamed corpus, this many files determine the vocabulary, lexicon or templates
MAX_CALIBRATION_TURNS = 20_000


@dataclass(frozen=True)
class TrackingData:
    kind: str
    ontology: Ontology
    train_files: ParquetFiles
    sources: Sequence[Ontology]  # `Example.source` for each of `train_files`
    dev_files: ParquetFiles

    @classmethod
    def from_corpus(
        cls,
        corpus: Corpus,
        kind: str,
        directory: StoragePath,
        image_probabilities: Mapping[Path, np.ndarray] | None = None,
    ) -> "TrackingData":
        """Writes the Parquet files to `directory`. Without `image_probabilities`, pixels are ignored."""
        probabilities = {str(path): array for path, array in (image_probabilities or {}).items()}
        train, dev = FileWriter(directory, "train", probabilities), FileWriter(directory, "dev", probabilities)
        sources = []
        for source, table in corpus.iterate_train_tables():
            if get_model_spec(kind).capabilities.trains_on_dialogues:
                example_count = pc.count_distinct(table["dialogue_index"]).as_py()
            else:
                example_count = pc.sum(table["is_trainable"]).as_py()
            if example_count:
                train.write(table, example_count)
                sources.append(source)
        if not sources:
            raise SlotwiseError("outside the held-out dialogues, no labeled turn follows another; label more turns")
        for table in corpus.iterate_dev_tables():
            dev.write(table, table.num_rows)
        return cls(kind, corpus.ontology, train.describe_files(), sources, dev.describe_files())

    def decode_table(self, file_index: int, table: pa.Table) -> list[ExampleSequence]:
        capabilities = get_model_spec(self.kind).capabilities
        dialogues = decode_examples(table, self.sources[file_index], self.ontology, with_memory=capabilities.intents)
        if capabilities.trains_on_dialogues:
            return dialogues
        return [[turn] for turn in chain.from_iterable(dialogues) if turn.before is not None and turn.after is not None]

    def get_length(self, example: ExampleSequence) -> int:
        return max(len(turn.turn_input.text) for turn in example)

    def read_sample(self) -> list[ExampleSequence]:
        """Returns all examples if they fit in memory, and otherwise those of evenly spaced files."""
        file_count = len(self.train_files.names)
        sample_count = file_count if self.train_files.fits_in_memory else min(file_count, SAMPLE_FILE_COUNT)
        indices = np.linspace(0, file_count - 1, sample_count).round().astype(int).tolist()
        return list(chain.from_iterable(map(self.decode_table, indices, self.train_files.read_tables(indices))))

    def initialize(self, config: TrainingConfig) -> Bundle:
        return initialize_bundle(self.kind, self.ontology, config, self.read_sample())

    def create_evaluator(self, context: DistributedContext, read_tables: TableReader) -> "TrackingEvaluator":
        return TrackingEvaluator(self.dev_files, context, read_tables)


class FileWriter:
    def __init__(self, directory: StoragePath, split: str, image_probabilities: Mapping[str, np.ndarray]) -> None:
        self._directory, self._split, self._image_probabilities = directory, split, image_probabilities
        self._example_counts: dict[str, int] = {}  # by file name
        self._turn_count = 0

    def write(self, table: pa.Table, example_count: int) -> str:
        """Returns the name of the file."""
        if self._image_probabilities:
            table = add_image_probabilities(table, self._image_probabilities)
        name, content = f"{self._split}-{len(self._example_counts):05}.parquet", pa.BufferOutputStream()
        pq.write_table(table, content, compression="zstd", write_statistics=False)
        (self._directory / name).write(content.getvalue())
        self._example_counts[name] = example_count
        self._turn_count += table.num_rows
        return name

    def describe_files(self) -> ParquetFiles:
        names, counts = list(self._example_counts), list(self._example_counts.values())
        buffer_count = 1 if self._turn_count <= MAX_TURNS_IN_MEMORY else ceil(len(names) / FILES_PER_BUFFER)
        return ParquetFiles(self._directory, names, counts, buffer_count)


class _DevShard(NamedTuple):
    dialogues: list[Dialogue]
    classify_image: ImageClassifier | None


class TrackingEvaluator:
    def __init__(self, files: ParquetFiles, context: DistributedContext, read_tables: TableReader) -> None:
        self._files, self._context, self._read_tables = files, context, read_tables
        self._cached_shards: dict[int | None, list[_DevShard]] = {}  # by `max_turns`

    def evaluate(self, bundle: Bundle, device: str, max_turns: int | None = None) -> TrackingMetrics:
        metrics = TrackingMetrics()
        for comparison in self._compare_turns(bundle, device, max_turns):
            metrics.record(comparison)
        return self._context.all_reduce(metrics)

    def calibrate(self, bundle: Bundle, device: str) -> Bundle:
        if not get_model_spec(bundle.kind).capabilities.calibrated:
            return bundle
        rows = [
            turn.list_slot_confidences()
            for turn in islice(self._compare_turns(bundle, device), MAX_CALIBRATION_TURNS // self._context.world_size)
        ]
        confidences_NS, correct_NS = np.array(list(chain(*self._context.all_gather(rows)))).transpose(2, 0, 1)
        return calibrate_bundle(bundle, confidences_NS, correct_NS > 0)

    def _compare_turns(self, bundle: Bundle, device: str, max_turns: int | None = None) -> Iterator[TurnComparison]:
        """Tracks this worker's part of dev."""
        tracker = LocalTracker(bundle, device)
        for dialogues, classify_image in self._get_shards(max_turns):
            states = (tracker.with_image_classifier(classify_image) if classify_image else tracker).track(dialogues)
            for dialogue, dialogue_states in zip(dialogues, states, strict=True):
                yield from compare_turns(dialogue, dialogue_states, tracker.ontology, tracker.trained_services)

    def _get_shards(self, max_turns: int | None) -> Iterable[_DevShard]:
        if not self._files.fits_in_memory:
            return self._read_shards(max_turns)
        if max_turns not in self._cached_shards:
            self._cached_shards[max_turns] = list(self._read_shards(max_turns))
        return self._cached_shards[max_turns]

    def _read_shards(self, max_turns: int | None) -> Iterator[_DevShard]:
        tables = self._read_tables("dev", self._files, range(len(self._files.names)))
        for table in sample_dialogues(tables, self._files.example_count, max_turns) if max_turns else tables:
            table = table.filter(table["dialogue_index"].to_numpy() % self._context.world_size == self._context.rank)
            yield _DevShard(decode_dialogues(table), create_image_classifier(table))


def sample_dialogues(tables: Iterable[pa.Table], turn_count: int, max_turns: int) -> Iterator[pa.Table]:
    """Of the `turn_count` rows of `tables`, yields at most `max_turns`, as evenly spaced whole dialogues.

    The first dialogue is always included, whatever its length.
    """
    seen_count = sampled_count = 0
    for table in tables:
        _, lengths = np.unique(table["dialogue_index"].to_numpy(), return_counts=True)
        is_sampled = np.zeros(len(lengths), bool)
        for index, length in enumerate(lengths.tolist()):
            is_due = sampled_count * turn_count <= seen_count * max_turns
            if not sampled_count or (is_due and sampled_count + length <= max_turns):
                is_sampled[index] = True
                sampled_count += length
            seen_count += length
        yield table.filter(is_sampled.repeat(lengths))


def validate_capabilities(kind: str, dataset: Dataset) -> None:
    """Raises if a tracker of `kind` cannot hold the slots of `dataset`, and warns if it ignores the services."""
    capabilities, ontology = get_model_spec(kind).capabilities, dataset.ontology
    if ontology.slot_types and not capabilities.typed_slots:
        listing = format_truncated_list([f"{name} ({slot_type})" for name, slot_type in ontology.slot_types.items()])
        problem = f"{kind} tracks only categorical slots, and cannot hold {listing}"
        raise SlotwiseError(f"{dataset.ontology_file}: {problem}; train with `--model schema`")
    if ontology.services and not capabilities.intents:
        log.warning("%s tracks the slots, but predicts no services or intents; `--model schema` does", kind)


def train_tracker(
    datasets: Sequence[Dataset],
    kind: str,
    config: TrainingConfig,
    seed: int = 0,
    device: str = "cpu",
    image_probabilities: Mapping[Path, np.ndarray] | None = None,
    on_report: Callable[[Progress, Checkpoint | None], None] | None = None,
) -> Bundle:
    """Validates, prepares and trains in this process, without Ray or MLflow."""
    validate_capabilities(kind, datasets[0])
    corpus = Corpus(datasets, config.holdout)
    with tempfile.TemporaryDirectory() as directory:
        data = TrackingData.from_corpus(corpus, kind, StoragePath.from_uri(directory), image_probabilities)
        return fit(data, data.initialize(config), seed, TrainerOptions(device, on_report=on_report))
