"""The networks of EDST's value-specific and slot-specific trackers (section 3.2), stacked along one axis.

A convolution is linear, so its part over the word vectors runs once for all values. Only the few value-specific
channels run for each row. benchmarks/literal_edst.py has the form in the paper.

Axes: N networks, G = N or 1 where they share a weight, H hypotheses, T words, D vector size, W the widest window,
F filters, C value-specific channels, R rows of a network, K sets of output weights, X the hidden size.
"""

from collections.abc import Callable
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from slotwise.common.device import Dropout
from slotwise.models.edst.config import EdstConfig
from slotwise.models.edst.layout import ACT_COUNT, StackLayout
from slotwise.models.module import Batch, DerivedWeights


def build_window_mask(config: EdstConfig) -> Tensor:
    """Returns W × F. All windows share one weight tensor, in which a narrow window's outer taps stay zero."""
    span = max(config.windows)
    offsets = torch.arange(span)[:, None] - (span - 1) // 2
    widths = torch.tensor(config.windows).repeat_interleave(config.filters)
    return ((offsets >= -((widths - 1) // 2)) & (offsets <= widths // 2)).float()


class WordFilters(nn.Module):
    """The part of the convolution that runs over the word vectors."""

    window_mask: Tensor

    def __init__(self, config: EdstConfig, word_size: int, count: int) -> None:
        super().__init__()
        self.register_buffer("window_mask", build_window_mask(config)[:, None], persistent=False)
        scale = self.window_mask.sum(0) ** -0.5 * (word_size**-0.5 if config.projection else 0.3)
        span, _, filter_count = self.window_mask.shape
        self.weight = nn.Parameter(torch.randn(word_size, span, count, filter_count) * self.window_mask * scale)

    def forward(self, vectors_UD: Tensor, batch: Batch) -> Tensor:
        """Returns H × T × G·F, very negative for padding. Each distinct word is multiplied once, and then looked up."""
        weight_DWGF = self.weight * self.window_mask if self.training else self.weight
        table = (vectors_UD @ weight_DWGF.flatten(1)).view(-1, weight_DWGF.shape[2] * weight_DWGF.shape[3])
        responses = F.embedding_bag(batch["taps"], table, mode="sum")
        return responses.view(len(batch["padding_bias"]), -1, table.shape[1]) + batch["padding_bias"]


class SentenceContext(nn.Module):
    """More columns of the word matrix, read by the filters' centre tap: the sentence up to each word, and from it on.

    A window alone cannot tell which clause a "not" belongs to.
    """

    def __init__(self, config: EdstConfig, word_size: int, size: int) -> None:
        super().__init__()
        self.forward_lstm, self.backward_lstm = (nn.LSTM(word_size, size, batch_first=True) for _ in range(2))
        self.value_embedding = nn.Parameter(torch.randn(word_size) * 0.5)
        self.filters = nn.Linear(2 * size, config.filters * len(config.windows), bias=False)

    def compute_columns(self, vectors_UD: Tensor, batch: Batch) -> Tensor:
        words_HTD = F.embedding(batch["word_indices"], vectors_UD)
        words_HTD = torch.addcmul(words_HTD, batch["value_strengths"][..., None], self.value_embedding)
        reversed_HT = batch["reversed_indices"]
        backward_HTD = self.backward_lstm(F.embedding(reversed_HT, words_HTD.flatten(0, 1)))[0]
        return torch.cat([self.forward_lstm(words_HTD)[0], F.embedding(reversed_HT, backward_HTD.flatten(0, 1))], 2)

    def forward(self, vectors_UD: Tensor, batch: Batch) -> Tensor:
        return self.filters(self.compute_columns(vectors_UD, batch))


class _Weights(NamedTuple):
    channel_filters: Tensor  # N × W·C × F
    hidden: Tensor  # N × F × X, for a row without acts
    acts: Tensor  # (N ×) 6·F × X
    output: Tensor  # N × X × 3·K
    output_bias: Tensor  # N × 1 × 3·K


class NetworkStack(DerivedWeights[_Weights]):
    window_mask: Tensor

    def __init__(self, layout: StackLayout, config: EdstConfig, word_size: int) -> None:
        super().__init__()
        self.layout, self.dropout = layout, Dropout(config.dropout)
        count, filter_count = len(layout.entities), config.filters * len(config.windows)
        has_shared_weights = layout.has_acts and config.shared_slots
        group_count, gate_count = 1 if has_shared_weights else count, ACT_COUNT if layout.has_acts else 1
        hidden_size = config.hidden or gate_count * filter_count + (3 if layout.is_recurrent else 0)

        def stack(size: int, create: Callable[[], Tensor]) -> nn.Parameter:
            """Networks that start equal pull the shared filters in the same direction."""
            tensors = [create()] * size if config.shared_filters else [create() for _ in range(size)]
            return nn.Parameter(torch.stack(tensors))

        def create_uniform(*shape: int, fan_in: int) -> Callable[[], Tensor]:
            return lambda: torch.empty(shape).uniform_(-(fan_in**-0.5), fan_in**-0.5)

        def create_act_weight() -> Tensor:
            weight = torch.randn(gate_count, filter_count, hidden_size) * filter_count**-0.5
            if config.residual_acts:
                weight[:-1] = 0
            return weight

        self.register_buffer("window_mask", mask := build_window_mask(config), persistent=False)
        self.word_filters = None if config.shared_filters else WordFilters(config, word_size, count)
        self.channel_filters = stack(group_count, lambda: torch.randn(config.channel_count, *mask.shape) * mask * 0.4)
        self.filter_bias = nn.Parameter(torch.zeros(count, filter_count))
        self.dot_scale = nn.Parameter(torch.full([group_count], 6.0))
        self.dot_bias = nn.Parameter(torch.full([group_count], -4.0))
        self.act_weight = stack(group_count, create_act_weight)
        self.slot_weight = nn.Parameter(torch.zeros(count, filter_count, hidden_size)) if has_shared_weights else None
        self.hidden_bias = nn.Parameter(torch.zeros(count, hidden_size))
        if layout.is_recurrent:
            self.gate_input_weight = stack(group_count, create_uniform(filter_count, filter_count, fan_in=filter_count))
            self.gate_input_bias = stack(group_count, create_uniform(filter_count, fan_in=filter_count))
            self.gate_output_weight = stack(group_count, create_uniform(filter_count, 3, fan_in=filter_count))
            self.gate_output_bias = stack(group_count, create_uniform(3, fan_in=filter_count))
            self.prior_weight = stack(count, lambda: torch.randn(3, hidden_size))
        self.output_weight = stack(group_count, create_uniform(hidden_size, 3, fan_in=hidden_size))
        self.output_bias = stack(group_count, lambda: torch.tensor([0.0, 0.0, 4.0]))  # few values are mentioned
        self.own_output_weight = nn.Parameter(torch.zeros(count, hidden_size, layout.output_count - 1, 3))

    def derive_weights(self) -> _Weights:
        count, hidden = len(self.filter_bias), self.act_weight[:, -1]
        output_NXK3 = F.pad(self.own_output_weight, (0, 0, 1, 0)) + self.output_weight[:, :, None]
        return _Weights(
            (self.channel_filters * self.window_mask).transpose(1, 2).flatten(1, 2).expand(count, -1, -1),
            hidden if self.slot_weight is None else hidden + self.slot_weight,
            self.act_weight.flatten(1, 2).squeeze(0),
            output_NXK3.flatten(2),
            self.output_bias.repeat(1, self.layout.output_count)[:, None],
        )

    def forward(self, vectors_UD: Tensor, responses_HTF: Tensor | None, batch: Batch) -> Tensor:
        """Returns equations 4 and 5 before the softmax, N·R·K × 3. `responses_HTF` are those of the shared filters."""
        weights, prefix = self.get_weights(), self.layout.name
        summary_NRF = self.dropout(self._convolve(vectors_UD, responses_HTF, batch, weights.channel_filters))
        hidden_NRX = torch.baddbmm(self.hidden_bias[:, None], summary_NRF, weights.hidden)
        if (rows_NA := batch.get(f"{prefix}_act_rows")) is not None:
            gated_NA6F = (
                batch[f"{prefix}_act_gates"][..., None] * F.embedding(rows_NA, summary_NRF.flatten(0, 1))[:, :, None]
            )
            added = (gated_NA6F.flatten(2) @ weights.acts).flatten(0, 1)
            hidden_NRX = hidden_NRX.flatten(0, 1).index_add(0, rows_NA.flatten(), added).view_as(hidden_NRX)
        if self.layout.is_recurrent:
            gate_NRF = (summary_NRF @ self.gate_input_weight.squeeze(0) + self.gate_input_bias[:, None]).relu_()
            gate_NR3 = (gate_NRF @ self.gate_output_weight.squeeze(0) + self.gate_output_bias[:, None]).sigmoid_()
            hidden_NRX = torch.baddbmm(hidden_NRX, batch[f"{prefix}_priors"] * gate_NR3, self.prior_weight)
        return torch.baddbmm(weights.output_bias, self.dropout(hidden_NRX.relu()), weights.output).view(-1, 3)

    def _convolve(self, vectors_UD: Tensor, responses_HTF: Tensor | None, batch: Batch, filters: Tensor) -> Tensor:
        """Returns the CNN's summary of each row, N × R × F."""
        hypotheses_NR, channels_NRPC = batch[f"{self.layout.name}_hypotheses"], batch[f"{self.layout.name}_channels"]
        (count, row_count), filter_count = hypotheses_NR.shape, filters.shape[2]
        if responses_HTF is None:
            assert self.word_filters
            responses_HTNF = self.word_filters(vectors_UD, batch).unflatten(2, (count, filter_count))
            responses_HTF = responses_HTNF.permute(2, 0, 1, 3).flatten(0, 1)
            hypotheses_NR = hypotheses_NR + torch.arange(count, device=filters.device)[:, None] * len(responses_HTNF)
        dots = torch.addcmul(self.dot_bias.view(-1, 1, 1, 1), channels_NRPC[..., :1], self.dot_scale.view(-1, 1, 1, 1))
        channels_NRPC = torch.cat([dots.sigmoid_(), channels_NRPC[..., 1:]], 3)
        windows = channels_NRPC.flatten(2).unfold(2, filters.shape[1], channels_NRPC.shape[3]).flatten(1, 2)
        responses = responses_HTF.index_select(0, hypotheses_NR.flatten()).view(count, -1, filter_count)
        responses_NRTF = responses.baddbmm_(windows, filters).view(count, row_count, -1, filter_count)
        peaks_NRF = responses_NRTF.max(2).values if self.training else responses_NRTF.amax(2)  # each is faster there
        return (peaks_NRF + self.filter_bias[:, None]).relu_()
