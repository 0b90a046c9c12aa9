"""Runs a model on a split of a dataset, and scores it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from slotwise.common.errors import SlotwiseError
from slotwise.common.progress import iterate_with_progress, track_progress
from slotwise.common.storage import get_storage_root
from slotwise.data.dataset import Dataset, read_data_ontology
from slotwise.dialogue.inputs import list_images_to_classify
from slotwise.dialogue.jsonl import read_dialogues
from slotwise.dialogue.ontology import Ontology, read_ontology
from slotwise.dialogue.state import State
from slotwise.dialogue.turns import Dialogue, read_image
from slotwise.evaluation.metrics import TaggingMetrics, TrackingMetrics
from slotwise.models.bundle import Bundle
from slotwise.models.extension import replace_ontology
from slotwise.models.mil.tagger import Tagger
from slotwise.models.registry import get_model_spec
from slotwise.models.tracker import LocalTracker, load_model
from slotwise.vision.feature_store import FeatureStore, compute_image_key


def load_model_for_data(bundle: Bundle, data: Path, ontology_path: Path | None = None) -> LocalTracker | Tagger:
    """A model that tracks new slots gets the ontology at `ontology_path` or, by default, that of `data`."""
    capabilities = get_model_spec(bundle.kind).capabilities
    if ontology_path:
        bundle = replace_ontology(bundle, read_ontology(ontology_path))
    elif capabilities.new_slots:
        bundle = replace_ontology(bundle, read_data_ontology(data) or bundle.ontology)
    elif capabilities.task == "tracking" and not capabilities.typed_slots:
        _validate_categorical_slots(data, bundle.kind)
    return load_model(bundle)


def _validate_categorical_slots(data: Path, kind: str) -> None:
    try:
        ontology = read_data_ontology(data)
    except SlotwiseError:  # the model reads `data` with its own ontology, so an unrelated file beside it is no error
        return
    if ontology and ontology.slot_types:
        slot, slot_type = next(iter(ontology.slot_types.items()))
        raise SlotwiseError(
            f"{data}: slot {slot!r} has type {slot_type}, and a model of kind {kind} tracks only categorical slots; "
            "train one with --model schema"
        )


def evaluate_model(model: LocalTracker | Tagger, data: Path, split: str = "test") -> dict[str, float]:
    """`data` is a dataset directory or, for a tracker, one file of dialogues."""
    return compute_metrics(model, data, split).compute_scores()


def compute_metrics(
    model: LocalTracker | Tagger, data: Path, split: str, *, hide_acts: bool = False
) -> TaggingMetrics | TrackingMetrics:
    if isinstance(model, Tagger):
        return compute_tagging_metrics(model.ontology, tag_catalog(model, Dataset(data), split))
    dialogues = read_labeled_dialogues(resolve_split_path(data, split), model.ontology, hide_acts=hide_acts)
    states = track_dialogues(model, dialogues)
    return TrackingMetrics.from_states(dialogues, states, model.ontology, model.trained_services)


def resolve_split_path(data: Path, split: str) -> Path:
    return data if data.is_file() or data.suffix == ".jsonl" else Dataset(data).require_split(split)


def allow_multiple_likes(ontology: Ontology) -> Ontology:
    slots = {name: slot.model_copy(update={"multi": True}) for name, slot in ontology.slots.items()}
    return ontology.model_copy(update={"slots": slots})


def read_labeled_dialogues(path: Path, ontology: Ontology, *, hide_acts: bool = False) -> list[Dialogue]:
    # A label with several likes in a slot that is single-valued in `ontology` is a model error, not a data error.
    dialogues = read_dialogues(path, allow_multiple_likes(ontology))
    if all(turn.state is None for dialogue in dialogues for turn in dialogue.turns):
        raise SlotwiseError(f"{path}: no turn has a `state` to score against; label it, or use `slotwise track`")
    if hide_acts:
        for dialogue in dialogues:
            for turn in dialogue.turns:
                turn.system.acts = []
    return dialogues


def track_dialogues(tracker: LocalTracker, dialogues: list[Dialogue]) -> list[list[State]]:
    turns = [turn for dialogue in dialogues for turn in dialogue.turns]
    if tracker.tagger:
        paths = (image.path for turn in turns for image in list_images_to_classify(turn, tracker.ontology))
        probabilities = classify_images(tracker.tagger, paths)
        tracker = tracker.with_image_classifier(lambda image: probabilities[image.path])
    with track_progress("Tracking turns", len(turns)) as advance:
        return tracker.track(dialogues, advance)


class TaggedImage(NamedTuple):
    path: Path
    attributes: dict[str, str]  # the labels, by the slot names of the tagger's ontology
    probabilities: np.ndarray


def tag_catalog(tagger: Tagger, dataset: Dataset, split: str) -> list[TaggedImage]:
    """Classifies the labeled images of the catalog's `split`."""
    slot_names = {
        slot: tagger.ontology.slot_names.require(slot, f"slot in {dataset.directory}:")
        for slot in dataset.ontology.slots
    }
    products = [product for product in dataset.require_catalog() if product.split == split and product.attributes]
    if not products:
        raise SlotwiseError(f"{dataset.catalog_file}: no labeled image has split {split!r}; choose one with --split")
    probabilities = classify_images(tagger, (product.path for product in products))
    return [
        TaggedImage(
            product.path,
            {slot_names[slot]: value for slot, value in product.attributes.items()},
            probabilities[product.path],
        )
        for product in products
    ]


def compute_tagging_metrics(ontology: Ontology, images: Sequence[TaggedImage]) -> TaggingMetrics:
    return TaggingMetrics.from_probabilities(ontology, ((image.attributes, image.probabilities) for image in images))


def classify_images(tagger: Tagger, paths: Iterable[Path]) -> dict[Path, np.ndarray]:
    """Runs the backbone once for each distinct image whose features are not in the feature store.

    The caller keeps the result, because the tagger's own cache is bounded and would evict entries before their use.
    """
    keys = {path: compute_image_key(read_image(path)) for path in dict.fromkeys(paths)}
    probabilities: dict[str, np.ndarray] = {}
    if store := FeatureStore.find(get_storage_root(), tagger.store_name):
        for key, regions in store.read(store.find_shards(store.list_keys().intersection(keys.values()))):
            probabilities[key] = tagger.predict_probabilities([regions])[0]
    remaining = {key: path for path, key in keys.items() if key not in probabilities}
    for key, path in iterate_with_progress("Classifying images", list(remaining.items())):
        probabilities[key] = tagger.classify_content(read_image(path), str(path))
    return {path: probabilities[key] for path, key in keys.items()}
