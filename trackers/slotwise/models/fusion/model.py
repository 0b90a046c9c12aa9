"""Fusion's model: one pass of a text encoder, and the heads.

Axes: N turns, R sequences, L tokens, T the tokens of all sequences, H the width, S slots, V values, G gates, P images.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from slotwise.common.hub import fetch_model_directory, resolve_revision
from slotwise.common.serialization import SerializedModule
from slotwise.data.examples import ExampleSequence
from slotwise.dialogue.ontology import Ontology, normalize_text
from slotwise.models.bundle import MODEL, WORDS, Bundle
from slotwise.models.calibration import IDENTITY
from slotwise.models.fusion.config import FusionConfig
from slotwise.models.fusion.decoder import MIN_SCORE
from slotwise.models.fusion.featurizer import IMAGE_OFFSET, count_token_features
from slotwise.models.fusion.heads import ImagePointer, RequestHead, SlotHeads, SlotScores
from slotwise.models.fusion.labels import DISLIKE_IMAGE, LIKE_IMAGE, REJECT_CURRENT, SEVERAL_IMAGES
from slotwise.models.fusion.tokens import SEPARATOR, USER
from slotwise.models.module import Batch, Model, compute_masked_log_loss
from slotwise.text.encoder import TextEncoder, get_hidden_size, load_pretrained_encoder
from slotwise.text.pretrained import embed_phrases, get_default_encoder

VALUE_EMBEDDINGS, VALUE_OFFSETS = "slots.value_embeddings", "slots.value_offsets"
MIN_EVIDENCE_SUPPORT = 0.2


def _embed_values(encoder_name: str, ontology: Ontology) -> np.ndarray:
    names = [normalize_text(value) for slot in ontology.slots.values() for value in slot.values]
    return embed_phrases(fetch_model_directory(encoder_name), names)


class FusionModel(Model):
    config: FusionConfig
    token_embeddings: Tensor

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        ontology, assets, table = bundle.ontology, bundle.parts[MODEL].assets, bundle.parts[WORDS].tensors["vectors"]
        encoder_config = assets["encoder_config"]
        width = get_hidden_size(encoder_config)
        self.register_buffer(
            "token_embeddings", torch.from_numpy(np.require(table, requirements="W")), persistent=False
        )
        features = torch.randn(
            count_token_features(ontology), table.shape[1], generator=torch.Generator().manual_seed(0)
        )
        features[[USER, SEPARATOR]] = 0
        features[IMAGE_OFFSET:] /= 2
        self.feature_embeddings = nn.Parameter(features * 0.015)
        self.encoder = TextEncoder(encoder_config, self.config.dropout)
        self.slots = SlotHeads(ontology, width)
        self.requests = RequestHead(len(ontology.requestable), width) if ontology.requestable else None
        self.pointer = ImagePointer(len(ontology.slots), width) if assets["has_pointer"] else None

    @classmethod
    def initialize(cls, bundle: Bundle, sample: Sequence[ExampleSequence]) -> Bundle:
        config, examples = FusionConfig(**bundle.config), [example for item in sample for example in item]
        name = config.encoder or get_default_encoder(bundle.ontology)
        encoder = load_pretrained_encoder(name)
        assets = {
            "encoder_config": encoder.config,
            "reads_nbest": 10 * sum(bool(example.nbest) for example in examples) > len(examples),
            "acts": sorted({act for example in examples for act, _, _ in example.turn_input.acts}),
            "has_pointer": config.sight != "none" and any(e.turn_input.image_history.images for e in examples),
            "calibration": [IDENTITY] * len(bundle.ontology.slots),
        }
        tensors = {f"encoder.{key}": tensor for key, tensor in encoder.tensors.items()}
        tensors[VALUE_EMBEDDINGS] = _embed_values(name, bundle.ontology)
        word_assets = {"tokenizer": encoder.tokenizer_json, "pretrained": resolve_revision(name)}
        words = SerializedModule(word_assets, {"vectors": encoder.token_embeddings})
        return bundle.with_parts({WORDS: words, MODEL: SerializedModule(assets, tensors)})

    @classmethod
    def set_ontology(cls, bundle: Bundle, ontology: Ontology) -> Bundle:
        """A value is known by its name's embedding and by string matches, so a new one lacks only a learned offset."""
        name = bundle.parts[WORDS].assets.get("pretrained") or bundle.config["encoder"] or get_default_encoder(ontology)
        part, embeddings = bundle.parts[MODEL], _embed_values(name, ontology)
        offsets = np.empty_like(embeddings)
        for old, new in zip(bundle.ontology.spans.values(), ontology.spans.values(), strict=True):
            kept = slice(new.start, new.start + old.stop - old.start)
            offsets[new] = part.tensors[VALUE_OFFSETS][old].mean(0)  # the offsets' mean direction marks the slot
            embeddings[kept], offsets[kept] = part.tensors[VALUE_EMBEDDINGS][old], part.tensors[VALUE_OFFSETS][old]
        tensors = part.tensors | {VALUE_EMBEDDINGS: embeddings, VALUE_OFFSETS: offsets}
        return replace(bundle, ontology=ontology).with_parts({MODEL: part._replace(tensors=tensors)})

    def get_learning_rate(self, parameter_name: str) -> float:
        return self.config.encoder_rate if parameter_name.startswith("encoder.") else self.config.learning_rate

    def encode(self, batch: Batch) -> Tensor:
        """Returns R × L × H."""
        features_TH = F.embedding_bag(
            batch["feature_ids"],
            self.feature_embeddings,
            batch["feature_offsets"],
            mode="sum",
            per_sample_weights=batch["feature_weights"],
        )
        embeddings_TH = F.embedding(batch["token_ids"], self.token_embeddings).float() + features_TH
        return F.embedding(
            batch["token_outputs"], self.encoder(F.embedding(batch["window_tokens"], embeddings_TH), batch)
        )

    def forward(self, batch: Batch) -> Batch:
        hidden_RLH = self.encode(batch)
        normalized_XH = F.normalize(hidden_RLH.flatten(0, 1), dim=1)
        scores = self.slots(hidden_RLH, normalized_XH, batch)
        outputs = {
            "value_probabilities": scores.values_NV2,
            "slot_gates": scores.gates_NSG,
            "requested": self.requests(hidden_RLH, batch) if self.requests else scores.gates_NSG[:, 0, :0],
        }
        if self.pointer and "image_mask" in batch:
            pointer = self.pointer(hidden_RLH, self.slots.value_embeddings @ normalized_XH.T, batch)
            outputs["image_log_probabilities"] = pointer.images_NP.log_softmax(1)
            outputs["reference_counts"], outputs["slot_images"] = pointer.counts_N2, pointer.slot_images_NSP
        return outputs if self.training else outputs | self._locate_evidence(scores, batch)

    def _locate_evidence(self, scores: SlotScores, batch: Batch) -> Batch:
        """Finds the token of the best hypothesis that most supports each probable value and polarity, or -1."""
        segments_NL = batch["segment_ids"][batch["best_sequences"]]
        turns, values, polarities = (scores.values_NV2 > MIN_SCORE).nonzero(as_tuple=True)
        support_KL = scores.support_V2RL[values, polarities, batch["best_sequences"][turns]]
        tokens_K1 = (support_KL * (1 + (segments_NL[turns] == USER))).argmax(
            1, keepdim=True
        )  # prefers the user's words
        tokens_K1 = tokens_K1.masked_fill(support_KL.gather(1, tokens_K1) < MIN_EVIDENCE_SUPPORT, -1)
        tokens_NV2 = torch.full_like(scores.values_NV2, -1, dtype=torch.int16)
        tokens_NV2[turns, values, polarities] = tokens_K1[:, 0].to(torch.int16)
        return {
            "value_tokens": tokens_NV2,
            "token_segments": segments_NL.to(torch.int8),
            "token_spans": batch["token_spans"],
        }

    def compute_loss(self, outputs: Batch, batch: Batch) -> Tensor:
        gates_NVG = outputs["slot_gates"].index_select(1, self.slots.value_slots)
        rejected_NV = batch["current_likes"] * gates_NVG[..., REJECT_CURRENT]
        values_NV2 = outputs["value_probabilities"].maximum(F.pad(rejected_NV[..., None], (1, 0)))
        loss = compute_masked_log_loss(outputs["slot_gates"], batch["gate_labels"])
        if self.requests:
            loss = loss + compute_masked_log_loss(outputs["requested"], batch["request_labels"])
        if self.pointer:
            loss = loss + compute_masked_log_loss(outputs["reference_counts"], batch["reference_count_labels"])
            loss = loss - (batch["reference_labels"] * outputs["image_log_probabilities"]).sum()
            loss = loss - (batch["slot_image_labels"] * outputs["slot_images"]).sum()
            # Where the data does not give the source of a change, an image may explain it.
            weights_NSP = (outputs["slot_images"].exp() * (1 + outputs["slot_gates"][..., SEVERAL_IMAGES, None])).clamp(
                max=1
            )
            shown_NV = (weights_NSP.index_select(1, self.slots.value_slots) * batch["image_vectors"].mT).sum(2)
            taken_NV2 = gates_NVG[..., LIKE_IMAGE : DISLIKE_IMAGE + 1] * batch["lacks_evidence"][:, None, None]
            values_NV2 = 1 - (1 - values_NV2) * (1 - shown_NV.clamp(max=1)[..., None] * taken_NV2)
        return loss + compute_masked_log_loss(values_NV2, batch["value_labels"])
