"""The encoders that all of NMBT's slots share: of a text (equations 6 and 7), and of a turn's images.

Axes: N turns, X texts, T words, R a text's size, P images, K sources of images, W the width of an image's vector.
"""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from slotwise.dialogue.images import IMAGE_SOURCES
from slotwise.models.image_features import FEATURE_OFFSETS, IS_CURRENT, POSITION_SCORE_COUNT, SET_AGE, SOURCE
from slotwise.models.module import Batch
from slotwise.models.nmbt.config import NmbtConfig
from slotwise.models.nmbt.featurizer import LENGTH_GROUP_COUNT

NEVER, EARLIER, CURRENT = range(3)  # when a source last had an image


class RnnTextEncoder(nn.Module):
    def __init__(self, config: NmbtConfig, vector_size: int) -> None:
        super().__init__()
        self.config, self.dropout = config, nn.Dropout(config.dropout)
        self.projection = nn.Linear(vector_size, config.projection) if config.projection else nn.Identity()
        self.rnn = nn.LSTM(config.projection or vector_size, config.rnn_size, config.layers, batch_first=True)

    def forward(self, batch: Batch) -> Tensor:
        """Returns X × R."""
        vectors = batch["word_vectors"]
        table = self.dropout(self.projection(vectors * vectors.shape[1] ** 0.5))  # from length 1 to elements of size 1
        groups = [index for index in range(LENGTH_GROUP_COUNT) if f"words_{index}" in batch]
        encoded = torch.cat([self._encode(batch[f"words_{i}"], batch[f"lengths_{i}"], table) for i in groups])
        return self.dropout(encoded.index_select(0, batch["text_order"]))

    def _encode(self, words_XT: Tensor, lengths_X: Tensor, table: Tensor) -> Tensor:
        words_XTR = F.embedding(words_XT, table)
        if self.training:
            words_XTR = words_XTR * (torch.rand_like(words_XTR[..., :1]) >= self.config.word_dropout)
        outputs_XTR = self.rnn(words_XTR)[0]
        last_XR = outputs_XTR.take_along_dim((lengths_X - 1)[:, None, None], 1)[:, 0]
        if not self.config.max_pooling:
            return last_XR
        is_padding_XT = torch.arange(words_XT.shape[1], device=table.device) >= lengths_X[:, None]
        return torch.cat([last_XR, outputs_XTR.masked_fill(is_padding_XT[..., None], -1).max(1).values], 1)


class AggregatedImages(NamedTuple):
    vectors_NKW: Tensor
    recency_NK: Tensor
    weights_NKP: Tensor


class ImageAggregator(nn.Module):
    """Converts each source's images to one vector, which the paper leaves open."""

    def __init__(self, text_size: int, value_count: int, has_pointer: bool) -> None:
        super().__init__()
        self.value_count = value_count
        self.pointer = nn.Linear(text_size, POSITION_SCORE_COUNT + value_count) if has_pointer else None
        if self.pointer:
            self.pointer.bias.data[FEATURE_OFFSETS[SET_AGE]] += 3  # prefers the latest images

    def forward(self, batch: Batch, text_NR: Tensor) -> AggregatedImages:
        vectors_NPW, positions_NPF = batch["image_vectors"], batch["image_positions"]
        sources_K1 = torch.arange(len(IMAGE_SOURCES), device=text_NR.device)[:, None]
        mask_NKP = batch["image_mask"][:, None] & (positions_NPF[:, None, :, SOURCE] == sources_K1)
        current_NKP = mask_NKP & (positions_NPF[:, None, :, IS_CURRENT] == int(FEATURE_OFFSETS[IS_CURRENT]) + 1)
        if self.pointer:
            by_position, by_appearance = self.pointer(text_NR).split([POSITION_SCORE_COUNT, self.value_count], 1)
            scores_NP = by_position.gather(1, positions_NPF.flatten(1)).view(positions_NPF.shape).sum(2)
            scores_NP = scores_NP + (vectors_NPW[..., : self.value_count] * by_appearance[:, None]).sum(2)
        else:
            scores_NP, mask_NKP = vectors_NPW.new_zeros(vectors_NPW.shape[:2]), current_NKP
        weights_NKP = scores_NP[:, None].masked_fill(~mask_NKP, -1e4).softmax(2) * mask_NKP
        return AggregatedImages(weights_NKP @ vectors_NPW, mask_NKP.any(2).long() + current_NKP.any(2), weights_NKP)
