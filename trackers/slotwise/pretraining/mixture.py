"""Training data and a featurizer for batches whose examples have different ontologies."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import batched, chain
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
from pydantic import BaseModel, TypeAdapter

from slotwise.common.files import create_directory_atomically
from slotwise.common.storage import StoragePath
from slotwise.data.dataset import Dataset
from slotwise.data.example_table import build_table, decode_examples, encode_dialogue
from slotwise.data.examples import Example, ExampleSequence
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.turns import Dialogue
from slotwise.models.bundle import MODEL, WORDS, Bundle
from slotwise.models.schema.featurizer import SchemaFeaturizer
from slotwise.models.schema.index import list_phrases
from slotwise.models.schema.labels import LabeledTurn
from slotwise.models.schema.phrases import add_phrase_vectors
from slotwise.models.schema.sequences import TokenSequence
from slotwise.training.loader import ParquetFiles
from slotwise.training.tracking import FileWriter, TrackingData

MANIFEST = "sources.json"
DIALOGUES_PER_FILE = 100  # a batch draws on as many files as it has examples, so small files mix the sources


class Source(BaseModel):
    ontology: Ontology
    services: list[str] = []  # those that its dialogues are about
    unchanged_fraction: float = 1.0
    is_simulated: bool = False
    example_counts: dict[str, int] = {}  # by the name of a Parquet file


SOURCE_LIST = TypeAdapter(list[Source])


def _build_table(dialogues: Iterable[Dialogue], ontology: Ontology) -> pa.Table:
    return build_table([row for index, one in enumerate(dialogues) for row in encode_dialogue(one, index, ontology)])


def write_mixture(sources: Iterable[tuple[Source, Iterable[Dialogue]]], directory: Path) -> None:
    """Writes each source's dialogues as Parquet files, and a manifest of the sources."""
    with create_directory_atomically(directory) as temporary_directory:
        writer, written = FileWriter(StoragePath.from_uri(str(temporary_directory.resolve())), "train", {}), []
        for source, dialogues in sources:
            counts = {}
            for group in batched(dialogues, DIALOGUES_PER_FILE):
                table = _build_table(group, source.ontology)
                count = int(table["is_trainable"].to_numpy().sum())
                counts[writer.write(table, count)] = count
            written.append(source.model_copy(update={"example_counts": counts}))
        (temporary_directory / MANIFEST).write_bytes(SOURCE_LIST.dump_json(written))


def read_sources(directory: Path) -> list[Source]:
    return SOURCE_LIST.validate_json((directory / MANIFEST).read_bytes())


@dataclass(frozen=True)
class MixtureData(TrackingData):
    """Each train file has its own ontology. `ontology` is that of dev."""

    @classmethod
    def from_sources(cls, sources: Sequence[Source], dev: Dataset, directory: StoragePath) -> Self:
        counts = {name: count for source in sources for name, count in source.example_counts.items()}
        train_files = ParquetFiles(directory, list(counts), list(counts.values()), buffer_count=1)
        ontologies = [source.ontology for source in sources for _ in source.example_counts]
        dev_writer, table = FileWriter(directory, "dev", {}), _build_table(dev.read_split("dev"), dev.ontology)
        dev_writer.write(table, table.num_rows)
        return cls("schema", dev.ontology, train_files, ontologies, dev_writer.describe_files())

    def decode_table(self, file_index: int, table: pa.Table) -> list[ExampleSequence]:
        ontology = self.sources[file_index]
        examples = chain.from_iterable(decode_examples(table, ontology, ontology, with_memory=True))
        return [[example] for example in examples if example.before is not None and example.after is not None]

    def read_sample(self) -> list[ExampleSequence]:
        """No weight or vocabulary of the schema tracker depends on the examples."""
        return []


class MixtureFeaturizer(SchemaFeaturizer):
    """Delegates each example to the featurizer of its ontology. `bundle` has the phrases of all of them."""

    def __init__(self, bundle: Bundle, sources: Sequence[Source]) -> None:
        ontologies = [bundle.ontology, *(source.ontology for source in sources)]
        phrases = list(dict.fromkeys(chain.from_iterable(map(list_phrases, ontologies))))
        self.bundle = bundle.with_parts({WORDS: add_phrase_vectors(bundle.parts[WORDS], phrases)})
        rows = {phrase: row for row, phrase in enumerate(phrases)}
        super().__init__(self.bundle, rows)
        self._featurizers: dict[int, SchemaFeaturizer] = {}  # by the identity of an ontology
        for source in sources:
            model = bundle.parts[MODEL]
            parts = self.bundle.parts | {
                MODEL: model._replace(assets=model.assets | {"trained_services": source.services})
            }
            config = bundle.config | {"unchanged_fraction": source.unchanged_fraction}
            source_bundle = replace(bundle, ontology=source.ontology, config=config, parts=parts)
            self._featurizers[id(source.ontology)] = SchemaFeaturizer(source_bundle, rows)

    def augment(self, item: ExampleSequence, rng: np.random.Generator) -> ExampleSequence:
        return self._featurizers[id(item[0].source)].augment(item, rng)

    def sample_example(self, example: Example, rng: np.random.Generator) -> bool:
        return self._featurizers[id(example.source)].sample_example(example, rng)

    def build_training_sequences(
        self, example: Example, row: int, rng: np.random.Generator
    ) -> tuple[LabeledTurn, list[TokenSequence]]:
        return self._featurizers[id(example.source)].build_training_sequences(example, row, rng)
