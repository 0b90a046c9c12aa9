"""How each slot weighs its sources of evidence: NMBT's equations 13 to 19, or their concatenation.

Axes: S slots, N turns, K sources of images, M sources, C classes with padding, R a text's size, H the paper's h.
"""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from slotwise.dialogue.images import IMAGE_SOURCES
from slotwise.models.nmbt.config import NmbtConfig
from slotwise.models.nmbt.layers import SlotLinear

COPY_SCALE = 8  # attending to an image or the previous state starts out as copying it, which is slow to discover


class Sources(NamedTuple):
    images_SNKC: Tensor  # raw features follow the classes, if the model reads those
    recency_NK: Tensor
    text_SNR: Tensor
    prior_SNC: Tensor


class Projection(nn.Module):
    """Equation 15 or 16: maps every source into one space."""

    def __init__(self, config: NmbtConfig, class_counts_S: Tensor, feature_count: int) -> None:
        super().__init__()
        slots, classes, size = len(class_counts_S), int(class_counts_S.max()), config.evidence_size
        self.image = SlotLinear(slots, classes + feature_count, size, False, class_counts_S + feature_count)
        self.text = SlotLinear(slots, config.text_size, size)
        self.prior = SlotLinear(slots, classes, size, False, class_counts_S) if config.previous_belief else None

    def forward(self, sources: Sources) -> Tensor:
        others = [self.text(sources.text_SNR), *([self.prior(sources.prior_SNC)] if self.prior else [])]
        return torch.cat([self.image(sources.images_SNKC), torch.stack(others, 2)], 2)

    @torch.no_grad()
    def initialize_as_copy(self, output_SHC: Tensor) -> None:
        for layer in filter(None, (self.image, self.prior)):
            layer.weight[:, : output_SHC.shape[2]] = COPY_SCALE * output_SHC.mT


class Attention(nn.Module):
    def __init__(self, config: NmbtConfig, class_counts_S: Tensor, feature_count: int) -> None:
        super().__init__()
        slots, size = len(class_counts_S), config.evidence_size
        self.values, self.keys = (Projection(config, class_counts_S, feature_count) for _ in range(2))
        # Both sources of images go through W3, so nothing in the paper's keys says which is which, or how recent.
        self.source_keys = nn.Parameter(torch.randn(slots, config.source_count, size) * 0.5)
        self.recency_keys = nn.Parameter(torch.randn(slots, 3, size) * 0.5)
        self.query, self.score = SlotLinear(slots, config.rnn_size, size), SlotLinear(slots, size, 1, False)  # Wg, wh
        self.output = SlotLinear(slots, size, int(class_counts_S.max()))
        self.values.initialize_as_copy(nn.init.normal_(self.output.weight, std=size**-0.5))

    def forward(self, sources: Sources, hidden_SNR: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the logits of equation 13, and the weights of equation 18."""
        recency_SNKH = self.recency_keys.index_select(1, sources.recency_NK.flatten()).unflatten(
            1, sources.recency_NK.shape
        )
        recency_SNMH = F.pad(recency_SNKH, (0, 0, 0, self.source_keys.shape[1] - len(IMAGE_SOURCES)))
        keys_SNMH = self.keys(sources) + self.source_keys[:, None] + recency_SNMH
        weights_SNM = self.score(torch.tanh(keys_SNMH + self.query(hidden_SNR)[:, :, None]))[..., 0].softmax(2)
        return self.output((weights_SNM[..., None] * self.values(sources)).sum(2)), weights_SNM


class Concatenation(nn.Module):
    """The ablation w/o Attn."""

    def __init__(self, config: NmbtConfig, class_counts_S: Tensor, feature_count: int) -> None:
        super().__init__()
        slots, classes, size = len(class_counts_S), int(class_counts_S.max()), config.evidence_size
        self.values = Projection(config, class_counts_S, feature_count)
        self.output = SlotLinear(slots, config.source_count * size, classes)
        block_SHC = torch.randn(slots, size, classes) * size**-0.5
        self.values.initialize_as_copy(block_SHC)
        self.output.weight.data = block_SHC.repeat(1, config.source_count, 1) / config.source_count

    def forward(self, sources: Sources, hidden_SNR: Tensor) -> tuple[Tensor, None]:
        return self.output(self.values(sources).flatten(2)), None
