"""The steps before training: validating the datasets, and extracting or classifying their images."""

import hashlib
import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from slotwise.common.errors import SlotwiseError
from slotwise.common.serialization import SerializedModule
from slotwise.common.storage import StoragePath
from slotwise.data.catalog import Product
from slotwise.data.dataset import Dataset
from slotwise.dialogue.turns import Dialogue
from slotwise.jobs.extract import extract_features
from slotwise.models.bundle import BACKBONE, CONCEPTS
from slotwise.models.mil.tagger import RAW_FEATURES, Tagger
from slotwise.models.registry import Capabilities, get_model_spec
from slotwise.registry.loading import load_bundle
from slotwise.registry.versions import CONCEPT_LEARNER_TAG
from slotwise.training.corpus import Corpus
from slotwise.training.tagging import CatalogSplits, TaggingData, classify_features
from slotwise.training.tracking import TrackingData, validate_capabilities

log = logging.getLogger(__name__)
CATALOG_TAG = "catalog_fingerprint"


class TrainingJob(NamedTuple):
    datasets: Sequence[Dataset]
    kind: str
    config: Any  # an instance of the kind's config class
    name: str
    workers: int = 1
    seed: int = 0
    gpus: bool | None = None  # None uses GPUs if the cluster has any
    min_workers: int | None = None  # makes the job elastic: it runs on this many to `workers`, as the cluster allows

    @property
    def capabilities(self) -> Capabilities:
        return get_model_spec(self.kind).capabilities

    @property
    def uses_pixels(self) -> bool:
        """Whether the job trains a tracker that takes a concept learner's output."""
        return self.capabilities.task == "tracking" and self.capabilities.images and self.config.sight != "none"

    def get_parameters(self) -> dict[str, Any]:
        return {"model": self.kind, "workers": self.workers, "seed": self.seed} | self.config.model_dump()


@dataclass(frozen=True)
class PreparedCatalog:
    """A concept learner's job with its features extracted."""

    job: TrainingJob
    catalog: CatalogSplits
    data: TaggingData
    parts: dict[str, SerializedModule]  # what the bundle needs besides the trained weights
    tags: dict[str, str]  # of the registered version

    @property
    def dev_digest(self) -> str:
        return self.data.compute_dev_digest()

    def iterate_dev_items(self) -> Iterable[Product]:
        return self.catalog.dev

    def compute_image_fingerprint(self) -> str:
        return self.tags[CATALOG_TAG]

    def write_data(self, directory: StoragePath) -> TaggingData:
        """Writes nothing, since the feature store is Parquet already."""
        return self.data


@dataclass(frozen=True)
class PreparedCorpus:
    """A tracker's job with its images classified."""

    job: TrainingJob
    corpus: Corpus
    image_probabilities: Mapping[Path, np.ndarray] = field(default_factory=dict)
    parts: dict[str, SerializedModule] = field(default_factory=dict)
    tags: dict[str, str] = field(default_factory=dict)

    @property
    def dev_digest(self) -> str:
        return self.corpus.dev_digest

    def iterate_dev_items(self) -> Iterable[Dialogue]:
        return self.corpus.iterate_dev_dialogues()

    def compute_image_fingerprint(self) -> str:
        """Covers what a dataset's fingerprint omits: the content of the images, and the concept learner."""
        digest = hashlib.sha256()
        for probabilities in self.image_probabilities.values():
            digest.update(probabilities.tobytes())
        return digest.hexdigest()

    def write_data(self, directory: StoragePath) -> TrackingData:
        return TrackingData.from_corpus(self.corpus, self.job.kind, directory, self.image_probabilities)


type PreparedJob = PreparedCatalog | PreparedCorpus


def validate_inputs(job: TrainingJob) -> Corpus | CatalogSplits:
    """Reads the datasets, without Ray, and warns of what the model cannot learn from them."""
    if job.capabilities.task == "tagging":
        return CatalogSplits(job.datasets, job.config.holdout)
    validate_capabilities(job.kind, job.datasets[0])
    corpus = Corpus(job.datasets, job.config.holdout)
    if rare_labels := corpus.list_rare_labels():
        fix = "to learn them, add dialogues, such as from `slotwise simulate`"
        log.warning("the data has too few examples to teach %s; %s", " or ".join(rare_labels), fix)
    if corpus.image_turn_count and not job.uses_pixels:
        problem = f"the labels of {corpus.image_turn_count:,} training turns depend on images"
        if not job.capabilities.images:
            log.warning("%s, which %s cannot see; train with `--model fusion` or `--model nmbt`", problem, job.kind)
        elif corpus.image_locations:
            log.warning("%s, whose pixels `sight=none` ignores; remove that setting", problem)
    return corpus


def prepare_catalog(job: TrainingJob, catalog: CatalogSplits) -> PreparedCatalog:
    extraction = extract_features(catalog.image_locations, job.config, job.config.copies, gpus=job.gpus)
    data = TaggingData.from_catalog(catalog, extraction.store, extraction.keys, job.config.copies)
    parts, tags = {BACKBONE: extraction.store.load_backbone()}, {CATALOG_TAG: data.compute_fingerprint()}
    return PreparedCatalog(job, catalog, data, parts, tags)


def prepare_corpus(job: TrainingJob, corpus: Corpus, concept_learner: str | None) -> PreparedCorpus:
    """`concept_learner` is the reference of the model that classifies the images, or None to ignore their pixels."""
    if concept_learner is None:
        return PreparedCorpus(job, corpus)
    bundle = load_bundle(concept_learner)
    learner_values, tracker_values = (
        [(name, slot.values) for name, slot in ontology.slots.items()]
        for ontology in (bundle.ontology, corpus.ontology)
    )
    if not bundle.classifies_images or learner_values != tracker_values:
        raise SlotwiseError(f"{concept_learner}: not a concept learner of this ontology; train one with `--model mil`")
    backbone, concepts = bundle.parts[BACKBONE], bundle.parts[CONCEPTS]
    concepts = concepts._replace(assets=concepts.assets | {RAW_FEATURES: job.config.sight == "features"})
    extraction = extract_features(corpus.image_locations, backbone, gpus=job.gpus)
    parts = {BACKBONE: backbone, CONCEPTS: concepts}
    probabilities = classify_features(Tagger(bundle.with_parts(parts)), extraction.store, extraction.keys)
    return PreparedCorpus(job, corpus, probabilities, parts, {CONCEPT_LEARNER_TAG: concept_learner})
