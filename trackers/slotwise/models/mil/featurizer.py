"""The concept learner's inputs: quantized region features, which the model expands on its device.

Axes: B images, R regions, C channels, S slots.
"""

from collections.abc import Sequence

import numpy as np

from slotwise.models.base import Arrays, Featurizer
from slotwise.vision.regions import Regions

UNKNOWN = -1
LabelledImage = tuple[Regions, Sequence[int]]  # with the index of each slot's value, or UNKNOWN


def featurize_regions(images: Sequence[Regions], regions: np.ndarray | slice = slice(None)) -> Arrays:
    return {
        "levels": np.stack([np.concatenate([image.levels[regions], image.colours[regions]], 1) for image in images]),
        "low": np.stack([image.low for image in images]),
        "step": np.stack([image.step for image in images]),
        "region_count": np.array(len(images[0].levels), np.float32),
    }


class MilFeaturizer(Featurizer[LabelledImage]):
    def featurize_examples(
        self, items: Sequence[LabelledImage], rng: np.random.Generator, pretraining: bool = False
    ) -> Arrays:
        images = [image for image, _ in items]
        sample = rng.permutation(len(images[0].levels))[: self._bundle.config["sampled_regions"]]
        return featurize_regions(images, sample) | {"labels": np.array([labels for _, labels in items])}
