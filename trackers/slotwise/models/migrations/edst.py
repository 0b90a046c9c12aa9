"""EDST of bundle format 1, in which each head stored its own networks, with a copy of every shared weight."""

from typing import Any

import numpy as np

from slotwise.common.serialization import SerializedModule
from slotwise.models.bundle import MODEL, Bundle
from slotwise.models.edst.config import EdstConfig
from slotwise.models.edst.layout import StackLayout, list_stacks
from slotwise.models.migrations.tensors import Tensors, TensorSource, stack_padded
from slotwise.text.matcher import list_group_starts

ENCODER_NAMES = {
    "project.": "projection.",
    "context.onward.": "context.forward_lstm.",
    "context.backward.": "context.backward_lstm.",
    "context.value_mark": "context.value_embedding",
    "context.filters.": "context.filters.",
}
SHAREABLE_NAMES = {
    "channel_filters": "channel_filters",
    "dot_scale": "dot_scale",
    "dot_bias": "dot_bias",
    "by_act": "act_weight",
    "output.weight": "output_weight",
    "output.bias": "output_bias",
    "prior_gate.0.weight": "gate_input_weight",
    "prior_gate.0.bias": "gate_input_bias",
    "prior_gate.1.weight": "gate_output_weight",
    "prior_gate.1.bias": "gate_output_bias",
}
OWN_NAMES = {
    "filter_bias": "filter_bias",
    "hidden_bias": "hidden_bias",
    "own_output": "own_output_weight",
    "by_slot": "slot_weight",
    "by_prior": "prior_weight",
    "word_filters.weight": "word_filters.weight",
}


def migrate_assets(bundle: Bundle, encoder: SerializedModule, heads: list[SerializedModule]) -> dict[str, Any]:
    pairs = zip(list_group_starts(bundle.ontology), heads, strict=False)
    own_entities = [start + entity for start, head in pairs for entity in head.assets["own_weights"]]
    return {"lexicon": encoder.assets["lexicon"], "own_entities": own_entities}


def migrate_tensors(bundle: Bundle, encoder: TensorSource, heads: list[TensorSource]) -> Tensors:
    config, slot_count = EdstConfig(**bundle.config), len(bundle.ontology.slots)
    tensors = encoder.take_renamed(ENCODER_NAMES)
    if config.shared_filters:
        tensors["word_filters.weight"] = encoder.take("word_filters.weight")[:, :, None]
    for layout in list_stacks(bundle.ontology, config, bundle.parts[MODEL].assets["own_entities"]):
        if layout.name == "requests":
            networks = [(heads[-1], index) for index in range(len(layout.entities))]
        else:
            networks = [(head, 1 if layout.name == "dont_care" else 0) for head in heads[:slot_count]]
        stack = _stack_networks(networks, layout, config)
        tensors |= {f"stacks.{layout.name}_stack.{name}": tensor for name, tensor in stack.items()}
    return tensors


def _stack_networks(networks: list[tuple[TensorSource, int]], layout: StackLayout, config: EdstConfig) -> Tensors:
    is_shared, tensors = layout.has_acts and config.shared_slots, {}
    for old, new in (SHAREABLE_NAMES | OWN_NAMES).items():
        keys = [(head, f"_registered_networks.{index}.{old}") for head, index in networks]
        if not any(key in head for head, key in keys):
            continue  # loading the model reports it, if this config needs it
        stacked = stack_padded([head.take(key) for head, key in keys])
        if old == "word_filters.weight":
            stacked = np.moveaxis(stacked, 0, 2)
        elif old.endswith(".weight"):
            stacked = stacked.swapaxes(1, 2)
        tensors[new] = stacked[:1] if is_shared and old in SHAREABLE_NAMES else stacked
    return tensors
