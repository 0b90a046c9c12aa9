"""Fusion of bundle format 1, whose BERT had its own tensor names and one fused query, key and value layer."""

from typing import Any

import numpy as np

from slotwise.common.serialization import SerializedModule
from slotwise.models.bundle import MODEL, WORDS, Bundle
from slotwise.models.migrations.tensors import Tensors, TensorSource

LAYER_NAMES = {
    "mix": "attention.output.dense",
    "mixed": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "narrowed": "output.LayerNorm",
}
ENCODER_NAMES = {"facts": "feature_embeddings", "common.": "slots.shared.", "pointer.read.": "pointer.output."}
STACKED_NAMES = {
    "read.weight": "slots.output.weight",
    "read.bias": "slots.output.bias",
    "matched": "slots.match_scale",
    "prior": "slots.prior_weight",
}
POINTER_NAMES = {"point.weight": "pointer.slot_output.weight", "point.bias": "pointer.slot_output.bias"}


def migrate_assets(bundle: Bundle, encoder: SerializedModule, heads: list[SerializedModule]) -> dict[str, Any]:
    encoder_config = encoder.assets["shape"] | {
        "model_type": "bert",
        "hidden_act": "gelu",
        "hidden_dropout_prob": 0.1,
        "attention_probs_dropout_prob": 0.0,
        "vocab_size": len(bundle.parts[WORDS].tensors["vectors"]),
        "max_position_embeddings": len(encoder.tensors["transformer.positions"]),
        "type_vocab_size": 1,
    }
    return {
        "encoder_config": encoder_config,
        "reads_nbest": encoder.assets["knows_confusions"],
        "acts": encoder.assets["acts"],
        "has_pointer": encoder.assets["points"],
        "calibration": [head.tensors["calibration"].tolist() for head in heads[: len(bundle.ontology.slots)]],
    }


def migrate_tensors(bundle: Bundle, encoder: TensorSource, heads: list[TensorSource]) -> Tensors:
    assets, slots = bundle.parts[MODEL].assets, heads[: len(bundle.ontology.slots)]
    tensors = encoder.take_renamed(ENCODER_NAMES)
    tensors |= {f"encoder.model.{name}": one for name, one in _migrate_bert(encoder, assets["encoder_config"]).items()}
    if assets["has_pointer"]:
        encoder.take("pointer.values")  # a copy of the heads' values
    for old, new in (STACKED_NAMES | POINTER_NAMES if assets["has_pointer"] else STACKED_NAMES).items():
        tensors[new] = np.stack([head.take(old) for head in slots])
    for old, new in (("values", "slots.value_embeddings"), ("offsets", "slots.value_offsets")):
        tensors[new] = np.concatenate([head.take(old) for head in slots])
    for head in slots:
        head.take("calibration")  # now an asset
    if bundle.ontology.requestable:
        tensors |= heads[-1].take_renamed({"read.": "requests.output.", "matched": "requests.match_scale"})
    return tensors


def _migrate_bert(encoder: TensorSource, config: dict[str, Any]) -> Tensors:
    """The first token type's embedding had been added to the positions, of which at most 256 were kept."""
    positions = encoder.take("transformer.positions")
    tensors = encoder.take_renamed({"transformer.embedded.": "embeddings.LayerNorm."})
    padding = ((0, config["max_position_embeddings"] - len(positions)), (0, 0))
    tensors["embeddings.position_embeddings.weight"] = np.pad(positions, padding)
    tensors["embeddings.token_type_embeddings.weight"] = np.zeros_like(positions[: config["type_vocab_size"]])
    for index in range(config["num_hidden_layers"]):
        old, new = f"transformer.layers.{index}", f"encoder.layer.{index}"
        tensors |= encoder.take_renamed(
            {f"{old}.{name}.": f"{new}.{renamed}." for name, renamed in LAYER_NAMES.items()}
        )
        for leaf in ("weight", "bias"):
            parts = np.split(encoder.take(f"{old}.project.{leaf}"), 3)
            for role, part in zip(("query", "key", "value"), parts, strict=True):
                tensors[f"{new}.attention.self.{role}.{leaf}"] = part
    return tensors
