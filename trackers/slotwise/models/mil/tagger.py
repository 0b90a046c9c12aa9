"""Classifies images: a backbone and a concept learner, with a cache of results."""

from collections import OrderedDict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import numpy as np
import torch
from PIL.Image import Image

from slotwise.common.device import move_to_device
from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.turns import ImageInput
from slotwise.models.bundle import BACKBONE, CONCEPTS, Bundle
from slotwise.models.mil.featurizer import featurize_regions
from slotwise.models.mil.model import MilModel
from slotwise.models.module import build_model
from slotwise.models.registry import CONCEPT_LEARNER_KIND, NOT_A_TRACKER
from slotwise.vision.decode import decode_image, open_image
from slotwise.vision.feature_store import compute_image_key
from slotwise.vision.heatmap import LONG_SIDE, draw_heat_map
from slotwise.vision.regions import Regions

if TYPE_CHECKING:
    from slotwise.vision.backbone import Backbone

CACHE_BYTES = 64_000_000
RAW_FEATURES = "raw_features"  # an asset of the concept learner: its tracker reads the features, not the concepts
RAW_FEATURE_SCALE = 0.1  # a thousand features of size 1 would outweigh a tracker's other inputs


class LocatedValue(NamedTuple):
    value: str
    box: tuple[float, ...]  # of the best region: left, top, right and bottom, as fractions of the image's sides
    heat_map: Image


def extract_concept_learner(bundle: Bundle) -> Bundle:
    """Returns the concept learner that a bundle of any kind contains."""
    if not bundle.classifies_images:
        raise SlotwiseError(f"this {bundle.kind} model cannot classify images; train `fusion` or `mil` on a catalogue")
    parts = bundle.select_parts([BACKBONE, CONCEPTS]).parts
    return Bundle(CONCEPT_LEARNER_KIND, bundle.ontology, parts[CONCEPTS].assets["config"], parts)


class Tagger:
    """What `slotwise.load` returns for a concept learner."""

    def __init__(self, bundle: Bundle, device: str = "cpu") -> None:
        bundle = extract_concept_learner(bundle)
        model = build_model(bundle, device)
        assert isinstance(model, MilModel)
        self.ontology, self.model, self._device = bundle.ontology, model, device
        self._backbone_part = bundle.parts[BACKBONE]
        self.store_name: str = self._backbone_part.assets["store"]
        self._returns_features = bundle.parts[CONCEPTS].assets.get(RAW_FEATURES, False)
        self._cache: OrderedDict[str, np.ndarray] = OrderedDict()

    @cached_property
    def backbone(self) -> "Backbone":
        from slotwise.vision.backbone import Backbone

        return Backbone(self._backbone_part, self._device)

    @torch.inference_mode()
    def predict_probabilities(self, images: Sequence[Regions]) -> np.ndarray:
        """Returns a probability for every value of each image, or zeros if it shows no product."""
        batch = move_to_device(featurize_regions(images), self._device)
        if not self._returns_features:
            return self.model(batch)["probabilities"].cpu().numpy()
        features = self.model.standardize(batch).mean(1).cpu().numpy() * RAW_FEATURE_SCALE
        return np.pad(features, ((0, 0), (self.ontology.value_count, 0)))

    def classify_image(self, image: ImageInput) -> np.ndarray:
        """Classifies one image, or takes the result from the cache. No result depends on other images."""
        content = image.read()
        key = compute_image_key(content)
        if (probabilities := self._cache.pop(key, None)) is None:
            probabilities = self.classify_content(content, _describe_image(image))
        self._add_to_cache(key, probabilities)
        return probabilities

    def classify_content(self, content: bytes, name: str) -> np.ndarray:
        """Classifies an image file's `content` without the cache. `name` identifies it in errors."""
        return self.predict_probabilities([self._extract_regions(content, name)])[0]

    def _extract_regions(self, content: bytes, name: str) -> Regions:
        return next(self.backbone([self.backbone.preprocess(decode_image(content, self.backbone.side, name))]))

    def _add_to_cache(self, key: str, probabilities: np.ndarray) -> None:
        self._cache[key] = probabilities
        if len(self._cache) * (probabilities.nbytes + 300) > CACHE_BYTES:
            self._cache.popitem(last=False)

    def dialogue(self, context: bytes | None = None) -> NoReturn:
        raise SlotwiseError(NOT_A_TRACKER)

    def track(self, dialogues: object) -> NoReturn:
        raise SlotwiseError(NOT_A_TRACKER)

    def tag(self, image: str | Path | bytes) -> dict[str, Any]:
        """Returns each slot's most probable value, and every value's probability. Both are empty for no product."""
        if self._returns_features:
            raise SlotwiseError("this model reads an image's raw features, not its concepts; use its `mil` model")
        probabilities, rankings = self.classify_image(ImageInput.model_validate(image)), {}
        for name, slot in self.ontology.slots.items():
            if (of_slot := probabilities[self.ontology.spans[name]]).any():
                order = np.argsort(-of_slot, kind="stable")
                rankings[name] = {slot.values[index]: round(float(of_slot[index]), 4) for index in order}
        attributes = {name: next(iter(ranking)) for name, ranking in rankings.items()}
        return {"attributes": attributes, "probabilities": rankings, "abstained": not rankings}

    @torch.inference_mode()
    def locate(self, image: str | Path | bytes) -> dict[str, LocatedValue]:
        """Returns where each slot's most probable value is visible. It is empty if the image shows no product."""
        image_input = ImageInput.model_validate(image)
        content, name = image_input.read(), _describe_image(image_input)
        regions, layout = self._extract_regions(content, name), self.backbone.layout
        self._add_to_cache(compute_image_key(content), self.predict_probabilities([regions])[0])
        inputs = self.model.standardize(move_to_device(featurize_regions([regions]), self._device))
        heat_RV = self.model.compute_region_logits(inputs)[0].double().sigmoid().cpu().numpy()
        pixels, located = open_image(content, LONG_SIDE, name), {}
        for slot, value in self.tag(content)["attributes"].items():
            heat_R = heat_RV[:, self.ontology.spans[slot].start + self.ontology.slots[slot].index[value]]
            box = tuple(round(edge, 3) for edge in layout.get_box(int(heat_R.argmax())))
            located[slot] = LocatedValue(value, box, draw_heat_map(pixels, layout, heat_R))
        return located


def _describe_image(image: ImageInput) -> str:
    return str(image.path) if image.content is None else image.image or "the image"
