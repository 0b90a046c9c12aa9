"""NMBT of bundle format 1, in which each slot's head had layers of its own size."""

from typing import Any

import numpy as np

from slotwise.common.serialization import SerializedModule
from slotwise.models.bundle import Bundle
from slotwise.models.migrations.tensors import Tensors, TensorSource, stack_padded
from slotwise.models.nmbt.config import NmbtConfig

ENCODER_NAMES = {"project.": "text.projection.", "rnn.": "text.rnn.", "photos.pointer.": "images.pointer."}
LINEAR_NAMES = {
    "prior": "prior_input",
    "keep": "keep_gate",
    "photos": "image_input",
    "output": "output",
    **{f"combine.{name}": f"combiner.{name}" for name in ("query", "score", "output")},
    **{
        f"combine.{projection}.{old}": f"combiner.{projection}.{new}"
        for projection in ("values", "keys")
        for old, new in (("photo", "image"), ("text", "text"), ("prior", "prior"))
    },
}
KEY_NAMES = {"combine.source_key": "combiner.source_keys", "combine.seen_key": "combiner.recency_keys"}


def migrate_assets(bundle: Bundle, encoder: SerializedModule, heads: list[SerializedModule]) -> dict[str, Any]:
    return {"feature_count": encoder.assets["features"]}


def migrate_tensors(bundle: Bundle, encoder: TensorSource, heads: list[TensorSource]) -> Tensors:
    class_counts = [len(slot.values) + 1 for slot in bundle.ontology.slots.values()]
    slots, tensors = heads[: len(class_counts)], encoder.take_renamed(ENCODER_NAMES)
    names = {f"{old}.{leaf}": f"{new}.{leaf}" for old, new in LINEAR_NAMES.items() for leaf in ("weight", "bias")}
    for layer in range(NmbtConfig(**bundle.config).layers):
        for old, new in (("ih", "input_layers"), ("hh", "hidden_layers")):
            names |= {f"rnn.{leaf}_{old}_l{layer}": f"rnn.{new}.{layer}.{leaf}" for leaf in ("weight", "bias")}
    for old, new in (names | KEY_NAMES).items():
        if not any(old in head for head in slots):
            continue  # loading the model reports it, if this config needs it
        parts = [head.take(old) for head in slots]
        if new.endswith(("image.weight", "image_input.weight")):  # raw features follow the padded classes
            pairs = zip(parts, class_counts, strict=True)
            parts = [np.insert(part, [count] * (max(class_counts) - count), 0, 1) for part, count in pairs]
        if new.endswith("weight"):
            parts = [part.T for part in parts]
        tensors[new] = stack_padded([part[None] for part in parts] if new.endswith("bias") else parts)
    if bundle.ontology.requestable:
        tensors |= heads[-1].take_renamed({"output.": "requests."})
    return tensors
