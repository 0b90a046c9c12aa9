"""The schema tracker's model: one pass of a text encoder over the turn and its queries' names, and the heads.

Axes: R sequences, T their tokens, L the tokens of a window, H the width, Q queries, C candidates, X text queries,
O operations, W the lengths of a span.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from slotwise.common.errors import SlotwiseError
from slotwise.common.hub import resolve_revision
from slotwise.common.serialization import SerializedModule
from slotwise.data.examples import ExampleSequence, list_discussed_services
from slotwise.dialogue.ontology import Ontology
from slotwise.models.bundle import MODEL, WORDS, Bundle
from slotwise.models.module import Batch, Model
from slotwise.models.schema.builtin import is_builtin, load_builtin
from slotwise.models.schema.config import SchemaConfig
from slotwise.models.schema.features import OPERATION_COUNT, SPAN_OPERATION_COUNT, TOKEN_FEATURE_COUNT, TokenFeature
from slotwise.models.schema.heads import (
    ATTENTION,
    MASKED,
    CandidateHead,
    FeatureBag,
    QueryHead,
    RivalHead,
    SpanHead,
    UnresolvedHead,
    compare_keywords,
)
from slotwise.models.schema.index import PHRASES, list_phrases
from slotwise.models.schema.labels import NEGATIVE
from slotwise.models.schema.phrases import add_phrase_vectors, set_ontology
from slotwise.text.encoder import TextEncoder, get_hidden_size, load_pretrained_encoder
from slotwise.text.pretrained import get_default_encoder

SPANS_PER_OPERATION = 4
UNRESOLVED_WEIGHT = 0.5
PHRASE_SCALE = 4.0  # a phrase's vector has length 1


def _load_encoder(config: SchemaConfig, ontology: Ontology) -> tuple[SerializedModule, SerializedModule]:
    """Returns the parts WORDS and MODEL."""
    name = config.encoder or get_default_encoder(ontology)
    encoder = load_pretrained_encoder(name)
    word_assets = {"tokenizer": encoder.tokenizer_json, "pretrained": resolve_revision(name)}
    tensors = {f"encoder.{key}": tensor for key, tensor in encoder.tensors.items()}
    words = SerializedModule(word_assets, {"vectors": encoder.token_embeddings})
    return words, SerializedModule({"encoder_config": encoder.config}, tensors)


def _load_base(name: str, config: SchemaConfig) -> tuple[SerializedModule, SerializedModule]:
    """Returns the parts WORDS and MODEL."""
    if name.startswith("models:"):
        raise SlotwiseError(f"base: {name} is a registered model; give the directory that `train --out` wrote")
    base = load_builtin(name) if is_builtin(name) else Bundle.load(Path(name))
    if base.kind != "schema":
        raise SlotwiseError(f"base: {name} is a {base.kind} model; give a schema model")
    if base.config["head_size"] != config.head_size:
        raise SlotwiseError(f"base: {name} has another head_size; add --set head_size={base.config['head_size']}")
    return base.parts[WORDS], base.parts[MODEL]


def _sum_exponentials(logits_K: Tensor, groups_K: Tensor, initial_G: Tensor) -> Tensor:
    """Returns the log-sum-exp of each group's logits and its entry of `initial_G`."""
    maxima_G = initial_G.scatter_reduce(0, groups_K, logits_K.detach(), "amax")
    sums_G = (initial_G - maxima_G).exp().index_add(0, groups_K, (logits_K - maxima_G[groups_K]).exp())
    return maxima_G + sums_G.log()


def _compute_logit_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Returns the summed binary log loss. A label of NaN is unknown."""
    return F.binary_cross_entropy_with_logits(logits, labels.nan_to_num(), (~labels.isnan()).float(), reduction="sum")


class SchemaModel(Model):
    config: SchemaConfig
    token_embeddings: Tensor
    phrase_embeddings: Tensor

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        config, encoder_config = self.config, bundle.parts[MODEL].assets["encoder_config"]
        for name, key in (("token_embeddings", "vectors"), ("phrase_embeddings", PHRASES)):
            table = np.require(bundle.parts[WORDS].tensors[key], requirements="W")
            self.register_buffer(name, torch.from_numpy(table), persistent=False)
        hidden_size, input_size = get_hidden_size(encoder_config), self.token_embeddings.shape[1]
        self.encoder = TextEncoder(encoder_config, config.dropout)
        self.token_features = FeatureBag("token", TOKEN_FEATURE_COUNT, input_size, 0.01)
        self.token_features.weight.data[TokenFeature.USER] = 0
        self.descriptions = nn.Linear(2 * hidden_size, input_size, bias=False)
        self.descriptions.weight.data.zero_()
        self.queries = QueryHead(hidden_size, config.head_size, config.dropout)
        self.candidates = CandidateHead(hidden_size, config.head_size, config.dropout)
        self.spans, self.rivals = SpanHead(config.head_size), RivalHead()
        self._rate_factor = config.base_rate_factor if config.resolve_base(bundle.ontology) else 1.0
        self.unresolved = UnresolvedHead(hidden_size)

    @classmethod
    def initialize(cls, bundle: Bundle, sample: Sequence[ExampleSequence]) -> Bundle:
        config, examples = SchemaConfig(**bundle.config), [example for item in sample for example in item]
        base = config.resolve_base(bundle.ontology)
        words, model = _load_base(base, config) if base else _load_encoder(config, bundle.ontology)
        services = {service for example in examples for service in list_discussed_services(example, bundle.ontology)}
        assets = model.assets | {
            "reads_nbest": 10 * sum(bool(example.nbest) for example in examples) > len(examples),
            "trained_services": sorted(services.union(model.assets.get("trained_services", ()))),
        }
        assets.pop("calibration", None)  # that of `base` does not hold for the new weights
        words = add_phrase_vectors(words, list_phrases(bundle.ontology))
        return bundle.with_parts({WORDS: words, MODEL: model._replace(assets=assets)})

    @classmethod
    def set_ontology(cls, bundle: Bundle, ontology: Ontology) -> Bundle:
        return set_ontology(bundle, ontology)

    def get_learning_rate(self, parameter_name: str) -> float:
        is_slow = parameter_name.startswith(("encoder.", "descriptions."))
        return self._rate_factor * (self.config.encoder_rate if is_slow else self.config.learning_rate)

    def forward(self, batch: Batch) -> Batch:
        queries_QH, services_QH, candidates_CH = (
            F.embedding(batch[f"{name}_phrases"], self.phrase_embeddings).float()
            for name in ("query", "service", "candidate")
        )
        descriptions_QH = self.descriptions(torch.cat([queries_QH, services_QH], 1))
        embeddings_TH = F.embedding(batch["token_ids"], self.token_embeddings).float() + self.token_features(batch)
        embeddings_TH = embeddings_TH + F.embedding(batch["token_queries"], F.pad(descriptions_QH, (0, 0, 1, 0)))
        hidden_TH = self.encoder(embeddings_TH, batch)
        hidden_RLH = F.embedding(batch["window_tokens"], hidden_TH)
        names_QH = F.embedding_bag(batch["name_tokens"], hidden_TH, batch["name_offsets"], mode="mean")
        keywords_QKL = compare_keywords(self.token_embeddings, hidden_RLH, queries_QH, batch)
        queries_QD, gates_QG, pointers_QPL = self.queries(
            names_QH, hidden_RLH, PHRASE_SCALE * queries_QH, keywords_QKL, batch
        )
        candidates_CO, attention_CL = self.candidates(
            queries_QD, pointers_QPL[:, ATTENTION], hidden_RLH, candidates_CH, keywords_QKL, batch
        )
        candidates_CO, spans_XOLW = self.rivals(candidates_CO, self.spans(queries_QD, pointers_QPL, batch), batch)
        unresolved_RL = self.unresolved(hidden_RLH, candidates_CO, attention_CL, batch)
        outputs = {"candidate_logits": candidates_CO, "unresolved_logits": unresolved_RL}
        if self.training:
            return outputs | {"gate_logits": gates_QG, "span_logits": spans_XOLW}
        logits, cells = spans_XOLW.flatten(2).topk(SPANS_PER_OPERATION)
        return outputs | {"gates": gates_QG.sigmoid(), "span_logits": logits, "span_cells": cells}

    def compute_loss(self, outputs: Batch, batch: Batch) -> Tensor:
        """For each query and operation, every negative logit must be below zero and every group's sum above it."""
        labels_CO, candidates_CO = batch["candidate_labels"], outputs["candidate_logits"]
        loss = _compute_logit_loss(outputs["gate_logits"], batch["gate_labels"])
        loss = loss + UNRESOLVED_WEIGHT * _compute_logit_loss(outputs["unresolved_logits"], batch["unresolved_labels"])
        *span_cells, span_labels = batch["span_labels"]
        spans_XOLW = outputs["span_logits"]
        negative_spans_XO = spans_XOLW.index_put(span_cells, spans_XOLW.new_full((), MASKED)).flatten(2).logsumexp(2)
        negatives = torch.cat(
            [
                candidates_CO.masked_fill(labels_CO != NEGATIVE, MASKED),
                F.pad(negative_spans_XO, (0, OPERATION_COUNT - SPAN_OPERATION_COUNT), value=MASKED),
            ]
        )
        queries = torch.cat([batch["candidate_queries"], batch["text_queries"]])
        cells = queries[:, None] * OPERATION_COUNT + torch.arange(OPERATION_COUNT, device=queries.device)
        known = batch["known_operations"].flatten()
        loss = loss + (known * _sum_exponentials(negatives.flatten(), cells.flatten(), torch.zeros_like(known))).sum()
        logits = torch.cat([candidates_CO.flatten(), spans_XOLW[tuple(span_cells)]])
        groups, weights_G = torch.cat([labels_CO.flatten(), span_labels]).clamp(min=NEGATIVE), batch["group_weights"]
        group_logits_G = _sum_exponentials(logits, groups, torch.full_like(weights_G, MASKED))
        return loss + (weights_G * F.softplus(-group_logits_G)).sum()
