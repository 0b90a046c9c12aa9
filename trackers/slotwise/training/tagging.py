"""Training a concept learner: its labeled features, and its evaluation on dev."""

import hashlib
import heapq
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import batched, islice, starmap
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from slotwise.common.errors import SlotwiseError
from slotwise.common.serialization import SerializedModule
from slotwise.data.catalog import Product
from slotwise.data.dataset import Dataset
from slotwise.data.examples import align_attributes
from slotwise.data.splits import split_holdout
from slotwise.data.validation import raise_on_errors, validate_dataset
from slotwise.dialogue.ontology import Ontology
from slotwise.evaluation.metrics import TaggingMetrics
from slotwise.models.bundle import BACKBONE, Bundle
from slotwise.models.mil.featurizer import UNKNOWN
from slotwise.models.mil.model import calibrate_concept_learner
from slotwise.models.mil.tagger import Tagger
from slotwise.models.registry import CONCEPT_LEARNER_KIND, initialize_bundle
from slotwise.models.training_config import TrainingConfig
from slotwise.training.corpus import align_dataset, check_label_coverage
from slotwise.training.distributed import DistributedContext
from slotwise.training.loader import ParquetFiles, TableReader
from slotwise.vision.feature_store import FeatureStore, decode_regions, get_copy_key
from slotwise.vision.regions import Regions

EVALUATION_BATCH_SIZE = 32
IMAGES_PER_BUFFER = 1024
MIN_FILES_PER_BUFFER = 4  # a file holds either images or distorted copies, and a batch should have both
STANDARDIZATION_SAMPLE_SIZE = 256
MAX_PROTOTYPES = 2048
Attributes = Mapping[str, str]
TaggingExample = tuple[Regions, list[int]]  # an image's features, and its class index in each slot


class LabeledImage(NamedTuple):
    key: str  # in the feature store
    attributes: Attributes


class CatalogSplits:
    """The validated, labeled products of `datasets`. The first dataset provides the ontology and dev."""

    def __init__(self, datasets: Sequence[Dataset], holdout: float = 0, warn: bool = True) -> None:
        first, *others = datasets
        if first.ontology.slot_types.keys() == first.ontology.slots.keys():
            raise SlotwiseError(f"{first.ontology_file}: images predict only categorical slots; add one")
        reports = [validate_dataset(dataset, splits=()) for dataset in datasets]
        raise_on_errors(reports, [dataset.catalog_file for dataset in datasets], warn)
        self.ontology = first.ontology
        self.train, self.dev = _list_labeled_products(first, "train"), _list_labeled_products(first, "dev")
        if not self.train:
            raise SlotwiseError(f"{first.catalog_file}: no image of the train split has attributes; fill some in")
        if holdout or not self.dev:
            self.train, self.dev = split_holdout(self.train, holdout)
        for dataset in others:
            align_dataset(dataset, self.ontology)  # raises if a slot has another type
            products = _list_labeled_products(dataset, "train")
            value_counts = Counter(attribute for product in products for attribute in product.attributes.items())
            check_label_coverage(dataset.catalog_file, value_counts, first)
            aligned = (p._replace(attributes=align_attributes(p.attributes, self.ontology)) for p in products)
            self.train = self.train + [product for product in aligned if product.attributes]
        paths = {product.path for product in self.train + self.dev}
        self.image_locations = {
            product.path: f"{dataset.catalog_file}:{product.line}"
            for dataset in datasets
            for product in dataset.catalog
            if product.path in paths
        }


def _list_labeled_products(dataset: Dataset, split: str) -> list[Product]:
    return [product for product in dataset.require_catalog() if product.split == split and product.attributes]


class LabeledFeatures:
    """The labels of images and of `copies` distorted copies of each. The features stay in `store`."""

    def __init__(self, store: FeatureStore, images: Sequence[LabeledImage], copies: int = 0) -> None:
        self._store = store
        self.labels: dict[str, list[Attributes]] = defaultdict(list)  # by key; products may share an image
        for key, attributes in images:
            for copy in range(copies + 1):
                self.labels[get_copy_key(key, copy)].append(attributes)
        self.shards = store.find_shards(self.labels)

    def read(self, shard_slice: slice = slice(None)) -> Iterator[tuple[Regions, Attributes]]:
        for key, regions in self._store.read(self.shards[shard_slice]):
            yield from ((regions, attributes) for attributes in self.labels[key])


class TaggingData:
    dev_files = None  # evaluation and calibration read the feature store directly

    def __init__(
        self,
        ontology: Ontology,
        store: FeatureStore,
        train: Sequence[LabeledImage],
        dev: Sequence[LabeledImage],
        copies: int,
    ) -> None:
        self.ontology, self.store, self.train, self.dev, self.copies = ontology, store, train, dev, copies
        self.train_features = features = LabeledFeatures(store, train, copies)
        names = [shard.file_name for shard in features.shards]
        counts = [sum(len(features.labels[key]) for key in shard.keys) for shard in features.shards]
        buffer_count = min(ceil(len(names) / MIN_FILES_PER_BUFFER), ceil(sum(counts) / IMAGES_PER_BUFFER))
        self.train_files = ParquetFiles(store.directory, names, counts, buffer_count)

    @classmethod
    def from_catalog(
        cls, catalog: CatalogSplits, store: FeatureStore, keys: Mapping[Path, str], copies: int
    ) -> "TaggingData":
        train, dev = (
            [LabeledImage(keys[product.path], product.attributes) for product in products]
            for products in (catalog.train, catalog.dev)
        )
        return cls(catalog.ontology, store, train, dev, copies)

    def compute_dev_digest(self) -> str:
        return hashlib.sha256(json.dumps(sorted(map(tuple, self.dev), key=str)).encode()).hexdigest()

    def compute_fingerprint(self) -> str:
        """Depends on the values, the extractor and the content and labels of the images, but on no path."""
        values = {name: slot.values for name, slot in self.ontology.slots.items()}
        content = json.dumps([values, self.store.directory.name, self.copies, self.train, self.dev])
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    def build_example(self, regions: Regions, attributes: Attributes) -> TaggingExample:
        slots = self.ontology.slots.items()
        return regions, [slot.index.get(attributes.get(name, ""), UNKNOWN) for name, slot in slots]

    def decode_table(self, file_index: int, table: pa.Table) -> list[TaggingExample]:
        regions, keys = decode_regions(table), self.train_features.shards[file_index].keys
        labels = self.train_features.labels
        return [self.build_example(regions[key], attributes) for key in keys for attributes in labels[key]]

    def get_length(self, example: TaggingExample) -> int:
        return 0

    def initialize(self, config: TrainingConfig) -> Bundle:
        """The backbone part has no tensors, since training reads only stored features."""
        sample = list(starmap(self.build_example, islice(self.train_features.read(), STANDARDIZATION_SAMPLE_SIZE)))
        parts = {BACKBONE: SerializedModule(self.store.assets, {})}
        return initialize_bundle(CONCEPT_LEARNER_KIND, self.ontology, config, sample, parts)

    def create_evaluator(self, context: DistributedContext, read_tables: TableReader) -> "TaggingEvaluator":
        return TaggingEvaluator(self, context)


class TaggingEvaluator:
    def __init__(self, data: TaggingData, context: DistributedContext) -> None:
        self._data, self._context, self._dev = data, context, LabeledFeatures(data.store, data.dev)

    def evaluate(self, bundle: Bundle, device: str, max_turns: int | None = None) -> TaggingMetrics:
        def classify_dev() -> Iterator[tuple[Attributes, np.ndarray]]:
            tagger = Tagger(bundle, device)
            for batch in batched(self._dev.read(self._context.shard), EVALUATION_BATCH_SIZE):
                regions, attributes = zip(*batch, strict=True)
                yield from zip(attributes, tagger.predict_probabilities(regions), strict=True)

        return self._context.all_reduce(TaggingMetrics.from_probabilities(bundle.ontology, classify_dev()))

    def calibrate(self, bundle: Bundle, device: str) -> Bundle:
        """Calibrates on dev and its distorted copies, since the model will get both kinds of image."""
        data = self._data
        prototypes = (regions for regions, _ in LabeledFeatures(data.store, select_prototypes(data.train)).read())
        examples = starmap(data.build_example, LabeledFeatures(data.store, data.dev, data.copies).read())
        return calibrate_concept_learner(bundle, prototypes, batched(examples, EVALUATION_BATCH_SIZE), device)


def select_prototypes(images: Sequence[LabeledImage]) -> list[LabeledImage]:
    """Returns at most MAX_PROTOTYPES images, preferring those that show a value which few earlier ones show."""
    value_counts: Counter[tuple[str, str]] = Counter()
    ranked: list[tuple[int, str, Any]] = []
    for key, attributes in sorted(dict(images).items()):
        ranked.append((min(value_counts[attribute] for attribute in attributes.items()), key, attributes))
        value_counts.update(attributes.items())
    return [LabeledImage(key, attributes) for _, key, attributes in heapq.nsmallest(MAX_PROTOTYPES, ranked)]


def classify_features(tagger: Tagger, store: FeatureStore, keys: Mapping[Path, str]) -> dict[Path, np.ndarray]:
    """Returns the probability of every value for each image in `keys`, from its stored features."""
    probabilities = {
        key: tagger.predict_probabilities([regions])[0] for key, regions in store.read(store.find_shards(keys.values()))
    }
    return {path: probabilities[key] for path, key in keys.items()}
