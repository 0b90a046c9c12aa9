"""The schema tracker's heads. Every slot, intent and service goes through the same weights.

Axes: R sequences, L the tokens of a window, H the encoder's width, D the heads' width, Q queries, C candidates,
X text queries, O operations, W the lengths of a span.
"""

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from slotwise.models.module import Batch
from slotwise.models.schema.features import (
    ACTIVE,
    CANDIDATE_FEATURE_COUNT,
    GATE_COUNT,
    LIKE,
    MAX_SPAN_TOKENS,
    OPERATION_COUNT,
    SPAN_OPERATION_COUNT,
    TOKEN_FEATURE_COUNT,
)
from slotwise.models.schema.index import NAME_KEYWORDS
from slotwise.models.schema.window import ALTERNATIVE, SYSTEM, USER

MASKED = -1e4
POINTER_SIZE = 64
# A query's scores for each token: its attention, where a span starts for each operation, ends, and continues.
ATTENTION, START = 0, 1
END, INSIDE = START + SPAN_OPERATION_COUNT, START + SPAN_OPERATION_COUNT + 1
POINTER_COUNT = INSIDE + 1
INITIAL_MATCH_WEIGHTS = (6.0, 4.0, 12.0, 6.0, 4.0, 3.0)  # by kind
SIMILARITY_SCALE = 10.0
KEYWORD_CHANNELS, KEYWORD_WINDOW = 3, 7
MAX_LOGIT = 20.0
LOGIT_SCALE = 4.0  # lets the output layers reach confident logits in few steps


class FeatureBag(nn.Module):
    def __init__(self, prefix: str, feature_count: int, width: int, deviation: float) -> None:
        super().__init__()
        self._prefix = prefix
        self.weight = nn.Parameter(torch.randn(feature_count, width) * deviation)

    def forward(self, batch: Batch) -> Tensor:
        ids, offsets, weights = (batch[f"{self._prefix}_{name}"] for name in ("features", "offsets", "weights"))
        return F.embedding_bag(ids, self.weight, offsets, mode="sum", per_sample_weights=weights)


def _build_output(width: int, count: int, bias: float) -> nn.Linear:
    layer = nn.Linear(width, count)
    layer.weight.data *= 0.2
    layer.bias.data[:] = bias / LOGIT_SCALE
    return layer


class QueryHead(nn.Module):
    """Returns each query's vector, its gates' logits, and its scores for the tokens."""

    def __init__(self, hidden_size: int, width: int, dropout: float) -> None:
        super().__init__()
        self.name, self.turn, self.phrase = (nn.Linear(hidden_size, width) for _ in range(3))
        self.features = FeatureBag("query", TOKEN_FEATURE_COUNT, width, 0.3)
        self.norm, self.dropout = nn.LayerNorm(width), nn.Dropout(dropout)
        self.pointer_queries = nn.Linear(width, POINTER_COUNT * POINTER_SIZE)
        self.pointer_keys = nn.Linear(hidden_size, POINTER_COUNT * POINTER_SIZE)
        self.pointer_bias = nn.Linear(hidden_size, POINTER_COUNT)
        self.keyword_filters = nn.Conv1d(KEYWORD_CHANNELS, POINTER_COUNT, KEYWORD_WINDOW, padding="same", bias=False)
        self.keyword_summary = nn.Linear(2 * KEYWORD_CHANNELS, width, bias=False)
        self.values = nn.Linear(hidden_size, width)
        self.hidden = nn.Sequential(nn.Linear(2 * width, width), nn.GELU())
        self.gates = _build_output(width, GATE_COUNT, -3)
        self.needs = nn.Parameter(torch.randn(2, width) * 0.3)

    def forward(
        self, names_QH: Tensor, hidden_RLH: Tensor, phrases_QH: Tensor, keywords_QKL: Tensor, batch: Batch
    ) -> tuple[Tensor, ...]:
        rows_Q, segments_RL = batch["query_sequences"], batch["segments"]
        turns_QD = F.embedding(rows_Q, self.turn(hidden_RLH[:, 0]))
        queries_QD = self.name(names_QH) + turns_QD + self.phrase(phrases_QH) + self.features(batch)
        summary_Q2K = (keywords_QKL[:, None] * mask_segments(segments_RL)[rows_Q][:, :, None]).amax(3)
        queries_QD = queries_QD + LOGIT_SCALE * self.keyword_summary(summary_Q2K.flatten(1))
        queries_QD = self.dropout(self.norm(queries_QD))
        grid = F.embedding(batch["query_grid"], self.pointer_queries(queries_QD)).unflatten(-1, (POINTER_COUNT, -1))
        keys = self.pointer_keys(hidden_RLH).unflatten(-1, (POINTER_COUNT, -1))
        pointers = torch.einsum("rqpd,rlpd->rqpl", grid, keys) / POINTER_SIZE**0.5
        pointers = pointers + self.pointer_bias(hidden_RLH).mT[:, None]
        nearby_QPL = LOGIT_SCALE * self.keyword_filters(keywords_QKL)  # "3 stars", "from Paris"
        pointers = pointers + nearby_QPL[batch["query_grid"]]
        attention = pointers[:, :, ATTENTION].masked_fill(~mask_segments(segments_RL)[:, :1], MASKED).softmax(-1)
        contexts_QD = (attention @ self.values(hidden_RLH)).flatten(0, 1)[batch["query_cells"]]
        hidden_QD = self.hidden(torch.cat([queries_QD, contexts_QD], 1))
        gates_QG = LOGIT_SCALE * self.gates(hidden_QD)
        # A value is taken from another service when the turn's intent needs it, so a slot is told whether it does.
        slots, intents, is_optional = batch["intent_links"]
        needs_Q2 = gates_QG.new_zeros(len(gates_QG), 2)
        needs_Q2.index_put_((slots, is_optional), gates_QG[intents, ACTIVE].detach().sigmoid(), accumulate=True)
        return queries_QD + hidden_QD + needs_Q2 @ self.needs, gates_QG, pointers.flatten(0, 1)[batch["query_cells"]]


def compare_keywords(token_embeddings: Tensor, hidden_RLH: Tensor, phrases_QH: Tensor, batch: Batch) -> Tensor:
    """Returns Q × KEYWORD_CHANNELS × L: each token's similarity to a query's name, description and phrase.

    The first two compare fixed embeddings, so they mean the same for a slot that training never had.
    """
    grid, cells = batch["query_grid"], batch["query_cells"]
    tokens_RLE, keywords = (
        F.normalize(F.embedding(ids, token_embeddings).float(), dim=-1)
        for ids in (batch["token_ids"][batch["window_tokens"]], batch["keywords"][grid])
    )
    similarities = (keywords.flatten(1, 2) @ tokens_RLE.mT).view(grid.numel(), -1, tokens_RLE.shape[1])[cells]
    channels = [similarities[:, part].amax(1).relu().square() for part in np.s_[:NAME_KEYWORDS, NAME_KEYWORDS:]]
    phrases_QL = (F.embedding(grid, phrases_QH) @ F.normalize(hidden_RLH, dim=2).mT).flatten(0, 1)[cells]
    return torch.stack([*channels, phrases_QL], 1) * (batch["segments"] >= 0)[batch["query_sequences"]][:, None]


def mask_segments(segments_RL: Tensor) -> Tensor:
    """Returns R × 2 × L: the user's tokens, and the system's. Both include the first token, which stands for none."""
    mask_R2L = torch.stack([(segments_RL == USER) | (segments_RL == ALTERNATIVE), segments_RL == SYSTEM], 1)
    mask_R2L[..., 0] = True
    return mask_R2L


class CandidateHead(nn.Module):
    """Scores a candidate from its query, its features, and the words of each speaker that it attends to."""

    def __init__(self, hidden_size: int, width: int, dropout: float) -> None:
        super().__init__()
        self.features = FeatureBag("candidate", CANDIDATE_FEATURE_COUNT, width, 0.5)
        self.phrase, self.values = nn.Linear(hidden_size, width, bias=False), nn.Linear(hidden_size, width)
        self.query = nn.Linear(width, 3 * width)
        self.match_scale = nn.Parameter(torch.tensor(INITIAL_MATCH_WEIGHTS).log())
        self.scalars, self.system = (
            nn.Linear(4 + 4 * KEYWORD_CHANNELS, width, bias=False),
            nn.Linear(width, width, bias=False),
        )
        self.hidden = nn.Sequential(nn.LayerNorm(width), nn.Dropout(dropout), nn.Linear(width, width), nn.GELU())
        self.output = _build_output(width, OPERATION_COUNT, -6)

    def forward(
        self,
        queries_QD: Tensor,
        attention_QL: Tensor,
        hidden_RLH: Tensor,
        phrases_CH: Tensor,
        keywords_QKL: Tensor,
        batch: Batch,
    ) -> tuple[Tensor, Tensor]:
        """Returns C × O logits, and C × L weights of attention on the user's tokens."""
        grid, cells, queries_C = batch["candidate_grid"], batch["candidate_cells"], batch["candidate_queries"]
        padded_phrases = F.embedding(grid, F.pad(phrases_CH, (0, 0, 0, 1)))  # a batch may have no candidate
        similarity_CL = (padded_phrases @ F.normalize(hidden_RLH, dim=2).mT).flatten(0, 1)[cells]
        candidates, tokens, kinds = batch["match_indices"]
        matches_CLK = similarity_CL.new_zeros(*similarity_CL.shape, len(self.match_scale))
        matches_CLK.view(-1).scatter_reduce_(
            0,
            (candidates * matches_CLK.shape[1] + tokens) * matches_CLK.shape[2] + kinds,
            batch["match_strengths"],
            "amax",
        )
        affinity_CL = F.embedding(queries_C, attention_QL)
        logits_CL = affinity_CL + SIMILARITY_SCALE * similarity_CL + matches_CLK @ self.match_scale.exp()
        mask_C2L = mask_segments(batch["segments"])[batch["query_sequences"][queries_C]]
        attention_C2L = logits_CL[:, None].masked_fill(~mask_C2L, MASKED).softmax(2)
        padded_attention = F.embedding(grid, F.pad(attention_C2L.flatten(1), (0, 0, 0, 1)))
        contexts = padded_attention.view(len(grid), -1, hidden_RLH.shape[1]) @ self.values(hidden_RLH)
        user_CD, system_CD = contexts.view(grid.numel(), 2, -1)[cells].unbind(1)
        padded_QKL = F.pad(keywords_QKL, (2, 2))  # for the best keyword among the two tokens before, and the two after
        before_QKL, after_QKL = (padded_QKL[..., part].unfold(2, 2, 1).amax(3) for part in (slice(-3), slice(3, None)))
        nearby_CKL = LOGIT_SCALE * torch.cat([before_QKL, after_QKL], 1)[queries_C]
        scalars_CKL = torch.cat([torch.stack([4 * similarity_CL, affinity_CL / 2], 1), nearby_CKL], 1)
        scalars = (attention_C2L @ scalars_CKL.mT).flatten(1)
        own_CD = self.features(batch) + self.phrase(phrases_CH)
        parts_Q3D = self.query(queries_QD).unflatten(1, (3, -1))
        query_CD, own_gate_CD, user_gate_CD = (F.embedding(queries_C, parts_Q3D[:, part]) for part in range(3))
        hidden_CD = query_CD + own_CD * (1 + own_gate_CD) + user_CD * (1 + user_gate_CD)
        hidden_CD = self.hidden(hidden_CD + self.system(system_CD) + self.scalars(scalars))
        return LOGIT_SCALE * self.output(hidden_CD), attention_C2L[:, 0]


class UnresolvedHead(nn.Module):
    """Scores each token as part of a wish that no slot takes, unless a selected candidate attends to it."""

    def __init__(self, hidden_size: int) -> None:
        super().__init__()
        self.output = _build_output(hidden_size, 1, -5)
        self.coverage_scale = nn.Parameter(torch.ones(()))

    def forward(self, hidden_RLH: Tensor, candidates_CO: Tensor, attention_CL: Tensor, batch: Batch) -> Tensor:
        selected_CL = (candidates_CO.amax(1).sigmoid()[:, None] * attention_CL).detach()
        rows_C = batch["query_sequences"][batch["candidate_queries"]]
        coverage_RL = hidden_RLH.new_zeros(hidden_RLH.shape[:2]).index_add(0, rows_C, selected_CL)
        coverage_RL = F.max_pool1d(coverage_RL, 3, stride=1, padding=1).clamp(max=0.5)
        return LOGIT_SCALE * (self.output(hidden_RLH)[..., 0] - LOGIT_SCALE * self.coverage_scale * coverage_RL)


class SpanHead(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.output = _build_output(width, SPAN_OPERATION_COUNT, -7)

    def forward(self, queries_QD: Tensor, pointers_QPL: Tensor, batch: Batch) -> Tensor:
        """Returns X × O × L × W logits, by a span's first token and its length."""
        queries_X = batch["text_queries"]
        pointers_XPL, rows_X = pointers_QPL[queries_X], batch["query_sequences"][queries_X]

        def shift(values: Tensor, padding: float) -> Tensor:
            """Converts … × L to … × L × W, the values at each span's last token."""
            return F.pad(values, (0, MAX_SPAN_TOKENS - 1), value=padding).unfold(-1, MAX_SPAN_TOKENS, 1)

        can_start_RL, can_end_RL = batch["boundaries"].unbind(2)
        runs_RL = batch["segment_runs"]
        is_valid_RLW = can_start_RL[..., None] & shift(can_end_RL, False) & (shift(runs_RL, -1) == runs_RL[..., None])
        ends_XLW = shift(pointers_XPL[:, END], 0) + shift(F.logsigmoid(pointers_XPL[:, INSIDE] + 2), 0).cumsum(2)
        starts_XOL = pointers_XPL[:, START:END] + LOGIT_SCALE * self.output(queries_QD[queries_X])[..., None]
        return starts_XOL[..., None] + ends_XLW.masked_fill(~is_valid_RLW[rows_X], MASKED)[:, None]


class RivalHead(nn.Module):
    """Lowers the logit of a like by those of its rivals. With a scale of 1, that is a softmax over the slots."""

    def __init__(self) -> None:
        super().__init__()
        self.scale = nn.Parameter(torch.ones(()))

    def forward(self, candidates_CO: Tensor, spans_XOLW: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
        starts_XL, weights = spans_XOLW[:, LIKE].logsumexp(2), batch["rival_weights"]
        # A rival's odds are a difference of sums, which needs double precision.
        odds = torch.cat([candidates_CO[:, LIKE], starts_XL.flatten()]).double().clamp(max=MAX_LOGIT).exp()
        groups = torch.cat([batch["candidate_rivals"], batch["span_rivals"].flatten()])
        totals = odds.new_zeros(len(weights)).index_add(0, groups, odds)
        penalties = self.scale * weights[groups] * (totals[groups] - odds).clamp(min=0).log1p().float()
        candidates_C, starts = penalties[: len(candidates_CO)], penalties[len(candidates_CO) :]
        is_like_O = torch.arange(OPERATION_COUNT, device=odds.device) == LIKE
        span_penalties = starts.view_as(starts_XL)[:, None, :, None] * is_like_O[:SPAN_OPERATION_COUNT, None, None]
        return candidates_CO - candidates_C[:, None] * is_like_O, spans_XOLW - span_penalties
