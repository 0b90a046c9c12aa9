"""Detects an image that shows no product: none of its regions is similar to a catalogue image.

This needs no negative examples. Axes: B images, R regions, C the channels of the backbone's last stage, P prototypes.
"""

from collections.abc import Iterable

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from slotwise.vision.regions import Regions

THRESHOLD_FACTOR = 0.9  # real backgrounds are less familiar than the synthetic ones on which the threshold is set
NEVER_ABSTAIN = -2.0  # below any cosine


class OodDetector(nn.Module):
    prototypes: Tensor
    std: Tensor
    threshold: Tensor

    def __init__(self, channel_count: int, prototype_count: int) -> None:
        super().__init__()
        self.register_buffer("prototypes", torch.zeros(prototype_count, channel_count))
        self.register_buffer("std", torch.ones(channel_count))
        self.register_buffer("threshold", torch.tensor(NEVER_ABSTAIN))

    def fit_prototypes(self, images: Iterable[Regions]) -> None:
        moments = [(one.mean(0), one.var(0)) for one in (image.dequantize()[:, -len(self.std) :] for image in images)]
        means_PC, variances_PC = (np.stack(moment) for moment in zip(*moments, strict=True))
        std = np.sqrt(means_PC.var(0) + variances_PC.mean(0))
        self.std.copy_(torch.from_numpy(np.maximum(std, std.mean() / 4 + 1e-6)))
        self.prototypes = F.normalize(torch.from_numpy(means_PC).to(self.std.device) / self.std)

    def forward(self, features_BRC: Tensor) -> Tensor:
        """Returns the greatest cosine between one of each image's regions and a prototype."""
        return (F.normalize(features_BRC / self.std, dim=2) @ self.prototypes.T).amax((1, 2))

    def fit_threshold(self, product_scores: Tensor, fraction: float) -> None:
        """At most `fraction` of `product_scores` falls under the threshold."""
        quantile = product_scores.quantile(fraction, interpolation="lower")
        self.threshold.fill_(THRESHOLD_FACTOR * quantile if fraction else NEVER_ABSTAIN)
