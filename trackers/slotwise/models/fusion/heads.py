"""Fusion's heads over the encoder's output: values and gates for all slots at once, requests, and the image pointer.

Axes: N turns, R sequences, L tokens, H the width, S slots, V the values of all slots, G gates, Q requestable slots,
P images. Tokens come last, so that a slot's or a value's scores are contiguous.
"""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from slotwise.dialogue.ontology import Ontology
from slotwise.models.fusion.featurizer import PRIOR_FEATURE_COUNT
from slotwise.models.fusion.labels import GATE_COUNT, POLARITY_COUNT
from slotwise.models.fusion.tokens import ALTERNATIVE, USER
from slotwise.models.image_features import FEATURE_OFFSETS, IS_CURRENT, POSITION_SCORE_COUNT, SET_AGE
from slotwise.models.module import Batch, DerivedWeights

# A slot's outputs for each token: polarities and gates, then the weights of both kinds of match, and "no value".
MATCH_WEIGHTS = POLARITY_COUNT + GATE_COUNT
NO_VALUE = MATCH_WEIGHTS + 2
SIMILARITY_SCALE, OFFSET_SCALE, APPEARANCE_SCALE = 20.0, 0.3, 8.0
MAX_LOGIT = 70.0  # keeps a sum of exponentials finite
MASKED = -1e4


class TokenLinear(nn.Module):
    """A linear layer from R × L × H to `shape` × R × L, which starts at zero."""

    def __init__(self, width: int, *shape: int) -> None:
        super().__init__()
        self.weight, self.bias = nn.Parameter(torch.zeros(*shape, width)), nn.Parameter(torch.zeros(shape))

    def forward(self, hidden_RLH: Tensor) -> Tensor:
        scores = torch.addmm(self.bias.view(-1, 1), self.weight.flatten(0, -2), hidden_RLH.flatten(0, 1).T)
        return scores.view(*self.bias.shape, *hidden_RLH.shape[:2])


def pool_tokens(scores: Tensor, batch: Batch) -> Tensor:
    """A smooth maximum over the last axis. All tokens get a gradient, but it hardly grows with their number."""
    return (scores.masked_fill(batch["segment_ids"] < 0, MASKED).softmax(-1) * scores).sum(-1)


def mix_sequences(scores: Tensor, batch: Batch) -> Tensor:
    """Converts … × R to N × …, by EDST's equation 7."""
    return (batch["mixture"] @ scores.flatten(0, -2).T).view(len(batch["mixture"]), *scores.shape[:-1])


def score_positions(scores: Tensor, batch: Batch) -> Tensor:
    """Converts N × … × position scores to N × … × P: for each image, the sum of the scores of its position features."""
    positions_NPF = batch["image_positions"]
    indices = positions_NPF.view(len(scores), *[1] * (scores.dim() - 2), -1).expand(*scores.shape[:-1], -1)
    return scores.gather(-1, indices).unflatten(-1, positions_NPF.shape[1:]).sum(-1)


class SlotScores(NamedTuple):
    support_V2RL: Tensor  # the probability that a token names a value, and likes or dislikes it
    values_NV2: Tensor
    gates_NSG: Tensor


class SlotHeads(DerivedWeights[Tensor]):
    value_embeddings: Tensor
    value_slots: Tensor
    slot_offsets: Tensor

    def __init__(self, ontology: Ontology, width: int) -> None:
        super().__init__()
        counts_S = torch.tensor([len(slot.values) for slot in ontology.slots.values()])
        self.register_buffer("value_slots", torch.repeat_interleave(counts_S), persistent=False)
        self.register_buffer("slot_offsets", counts_S.cumsum(0) - counts_S, persistent=False)
        self.register_buffer("value_embeddings", torch.zeros(ontology.value_count, width))  # of their names, pretrained
        self.value_offsets = nn.Parameter(torch.zeros(ontology.value_count, width))
        self.shared = TokenLinear(width, MATCH_WEIGHTS)  # preferences are worded similarly for all slots
        self.output = TokenLinear(width, len(counts_S), NO_VALUE + 1)
        self.output.bias.data[:] = torch.tensor([-3.0, -4.0, *[-3.0] * GATE_COUNT, 8.0, 4.0, 4.0])
        self.match_scale = nn.Parameter(torch.tensor([1.0, 0.5]).repeat(len(counts_S), 1))
        self.prior_weight = nn.Parameter(torch.zeros(len(counts_S), PRIOR_FEATURE_COUNT, GATE_COUNT))

    def derive_weights(self) -> Tensor:
        return SIMILARITY_SCALE * (self.value_embeddings + OFFSET_SCALE * self.value_offsets)

    def forward(self, hidden_RLH: Tensor, normalized_XH: Tensor, batch: Batch) -> SlotScores:
        outputs_SORL = self.output(hidden_RLH)
        values, slots, kinds, tokens = batch["match_indices"]
        match_logits = outputs_SORL.flatten(2)[slots, MATCH_WEIGHTS + kinds, tokens] * batch["match_strengths"]
        logits_VX = (self.get_weights() @ normalized_XH.T).index_put_((values, tokens), match_logits, accumulate=True)
        # A softmax over each slot's values and "no value". Slots differ in size, so their sums are embedding bags.
        odds_VX = logits_VX.clamp(max=MAX_LOGIT).exp()
        totals_SX = F.embedding_bag(
            torch.arange(len(odds_VX), device=odds_VX.device), odds_VX, self.slot_offsets, mode="sum"
        )
        totals_SX = totals_SX + outputs_SORL[:, NO_VALUE].flatten(1).clamp(-MAX_LOGIT, MAX_LOGIT).exp()
        words_VRL = (odds_VX / F.embedding(self.value_slots, totals_SX)).view(-1, *hidden_RLH.shape[:2])

        outputs_SORL = outputs_SORL[:, :MATCH_WEIGHTS] + self.shared(hidden_RLH)
        matched_S1RL = (batch["slot_matches"] * self.match_scale[..., None, None]).sum(1, keepdim=True)
        polarities_S3RL = F.pad(outputs_SORL[:, :POLARITY_COUNT] + matched_S1RL, (0, 0, 0, 0, 0, 1)).softmax(1)
        polarities_S2RL = polarities_S3RL[:, :POLARITY_COUNT] * (batch["segment_ids"] >= 0)
        support_V2RL = words_VRL[:, None] * polarities_S2RL.index_select(0, self.value_slots)
        priors_SGR = self.prior_weight.mT @ batch["priors"].permute(1, 2, 0)
        gates_SGR = (pool_tokens(outputs_SORL[:, POLARITY_COUNT:], batch) + priors_SGR).sigmoid()
        values_NV2, gates_NSG = mix_sequences(support_V2RL.amax(3), batch), mix_sequences(gates_SGR, batch)
        return SlotScores(support_V2RL, values_NV2.clamp(max=1), gates_NSG.clamp(max=1))


class RequestHead(nn.Module):
    def __init__(self, count: int, width: int) -> None:
        super().__init__()
        self.output = TokenLinear(width, count + 1)  # the last output is added to all others
        self.output.bias.data[:] = -2
        self.match_scale = nn.Parameter(torch.tensor([3.0, 1.5]))

    def forward(self, hidden_RLH: Tensor, batch: Batch) -> Tensor:
        """Returns N × Q probabilities."""
        outputs = self.output(hidden_RLH)
        matches_QRL = (batch["request_matches"] * self.match_scale[:, None, None]).sum(1)
        logits_QRL = outputs[:-1] + outputs[-1] + matches_QRL * (batch["segment_ids"] <= ALTERNATIVE)
        return mix_sequences(pool_tokens(logits_QRL, batch).sigmoid(), batch).clamp(max=1)


class PointerScores(NamedTuple):
    images_NP: Tensor  # logits
    counts_N2: Tensor  # the probabilities that the turn refers to an image, and to several
    slot_images_NSP: Tensor  # log-probabilities: "like this, in the colour of that" sends two slots to two images


class ImagePointer(nn.Module):
    """Scores the images by their position, and by whether they show what the user's words name."""

    def __init__(self, slot_count: int, width: int) -> None:
        super().__init__()
        self.output = TokenLinear(width, POSITION_SCORE_COUNT + 4)  # then two counts, and the weights of two cues
        self.output.bias.data[[FEATURE_OFFSETS[SET_AGE], FEATURE_OFFSETS[IS_CURRENT] + 1]] = 1.5  # prefers the latest
        self.slot_output = TokenLinear(width, slot_count, POSITION_SCORE_COUNT)

    def forward(self, hidden_RLH: Tensor, similarities_VX: Tensor, batch: Batch) -> PointerScores:
        outputs = self.output(hidden_RLH)
        pooled = mix_sequences(pool_tokens(outputs[:-2], batch), batch)
        match_weight_X, similarity_weight_X = outputs[-2:].sigmoid().flatten(1)
        values, _, _, tokens = batch["match_indices"]
        cells = values * similarities_VX.shape[1] + tokens
        matches = similarities_VX.new_zeros(similarities_VX.numel()).scatter_reduce(
            0, cells, batch["match_strengths"], "amax"
        )
        cues_VX = match_weight_X * matches.view_as(similarities_VX) + 2 * similarity_weight_X * similarities_VX.relu()
        cues_NV = mix_sequences(
            (cues_VX.view(-1, *hidden_RLH.shape[:2]) * (batch["segment_ids"] == USER)).amax(2), batch
        )
        appearance_NP = (batch["image_vectors"] * cues_NV[:, None]).sum(2)
        images_NP = score_positions(pooled[:, :POSITION_SCORE_COUNT], batch) + APPEARANCE_SCALE * appearance_NP
        images_NP = images_NP.masked_fill(~batch["image_mask"], MASKED)
        slots_NSP = score_positions(mix_sequences(pool_tokens(self.slot_output(hidden_RLH), batch), batch), batch)
        counts_N2 = pooled[:, POSITION_SCORE_COUNT:].sigmoid()
        return PointerScores(images_NP, counts_N2, (images_NP[:, None] + slots_NSP).log_softmax(2))
