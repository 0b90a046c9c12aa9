"""Regenerates the package's ONNX graphs from the torch modules: export_graphs.py [OUTPUT_DIRECTORY]

A graph has no weights. Each tensor of the module is an input named `weight.*` whose sizes are symbolic, so one file
serves every ontology and every size of encoder. The arrays of a batch are named `batch.*`, and the outputs `output.*`.
"""

import sys
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from unittest import mock

import numpy as np
import onnx
import torch
import torch.nn.functional as F
from onnxscript import opset23
from torch import nn

import slotwise
from slotwise.common.device import move_to_device
from slotwise.common.graphs import BATCH, OUTPUT, WEIGHT
from slotwise.common.serialization import SerializedModule
from slotwise.dialogue.canonicalize import canonicalize_turn
from slotwise.dialogue.context import EMPTY_CONTEXT
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.pipeline import prepare_turn
from slotwise.dialogue.turns import Turn
from slotwise.models.bundle import MODEL
from slotwise.models.module import build_model
from slotwise.models.registry import MODELS, build_featurizer, initialize_bundle
from slotwise.text.encoder import TextEncoder

OPSET = 23
OPTIONAL_INPUTS = (WEIGHT + "pointer.", WEIGHT + "requests.", BATCH + "image_", BATCH + "encoder")
# The exporter treats a size of 0 or 1 as a constant, so every axis of the sample is longer.
SLOTS = {
    "food": {"values": ["thai", "greek", "french"]},
    "area": {"values": ["north", "south"]},
    "price": {"values": ["cheap", "expensive"]},
}
ONTOLOGIES = {
    "fusion": {"slots": SLOTS, "requestable": ["phone", "address"]},
    "schema": {
        "format": 2,
        "services": {"dining": {"intents": {"find": {"required": ["food"], "optional": ["area", "name"]}}}},
        "slots": {name: slot | {"service": "dining"} for name, slot in (SLOTS | {"name": {"type": "text"}}).items()},
    },
}
IMAGES = [{"attributes": {"food": value}} for value in ("thai", "greek")]
TURNS = [
    {"system": {"text": "Which food?", "images": IMAGES}, "user": {"text": "cheap thai food, and the phone number"}},
    {"user": {"text": "not greek, and somewhere in the north"}},
]


class FunctionalModule(nn.Module):
    """Calls `module` with its tensors as arguments, so that the graph stores none."""

    def __init__(self, module):
        super().__init__()
        self.get_module = lambda: module  # an attribute would register it as a submodule

    def forward(self, weights, batch):
        for name, layer in self.get_module().named_modules():
            if isinstance(layer, nn.LayerNorm):
                layer.normalized_shape = weights[f"{name}.weight"].shape
        return torch.func.functional_call(self.get_module(), weights, (batch,))


class BertParts(nn.Module):
    """The embeddings and one layer of a `TextEncoder`, which `BertSession` repeats."""

    def __init__(self):
        super().__init__()
        config = {"model_type": "bert", "num_hidden_layers": 1, "hidden_size": 48, "num_attention_heads": 4}
        bert = TextEncoder(config | {"intermediate_size": 80}).model
        self.embeddings, self.layer = bert.embeddings, bert.encoder.layer[0]
        del self.embeddings.position_ids, self.embeddings.token_type_ids
        self.register_buffer("attention_head", torch.zeros(12))  # its length is the size of a head

    def forward(self, batch):
        attention = self.layer.attention.self
        attention.attention_head_size, attention.scaling = self.attention_head.shape[0], None
        positions = torch.arange(batch["embeddings"].shape[1])[None]
        embedded = self.embeddings(None, torch.zeros_like(positions), positions, batch["embeddings"])
        return {"embeddings": embedded, "layer": self.layer(batch["layer"])}


def remove_encoder(model):
    """The encoder's input becomes an output of the graph, and the encoder's output becomes an input."""
    inputs = []
    del model.encoder
    model.encoder = lambda embeddings_TH, batch: inputs.append(embeddings_TH) or batch["encoder"]
    model.register_forward_hook(lambda _module, _arguments, outputs: outputs | {"encoder": inputs.pop()})


def sum_bags(indices, table, offsets, *, mode, per_sample_weights=None):
    """`F.embedding_bag`, which the exporter would convert to a slow loop."""
    rows = table[indices] if per_sample_weights is None else table[indices] * per_sample_weights[:, None]
    starts = offsets.new_zeros(indices.shape[0] + 1).scatter_add(0, offsets, torch.ones_like(offsets))
    sums = rows.new_zeros(offsets.shape[0], rows.shape[1]).index_add(0, starts.cumsum(0)[:-1] - 1, rows)
    if mode == "sum":
        return sums
    ends = torch.cat([offsets[1:], offsets.new_full([1], indices.shape[0])])
    return sums / (ends - offsets).clamp(min=1)[:, None]


def unfold_last_axis(values, axis, size, step):
    """`Tensor.unfold`, which would make the length of `axis` a constant."""
    assert (axis % values.dim(), step) == (values.dim() - 1, 1)
    indices = torch.arange(values.shape[-1] - size + 1)[:, None] + torch.arange(size)
    return values[..., indices]


def pool_maxima(values, size, stride, padding):
    """`F.max_pool1d`, which would make the length of the last axis a constant."""
    return F.pad(values, (padding, padding), value=-torch.inf).unfold(-1, size, stride).amax(-1)


def translate_attention(query, key, value):
    """The exporter's own translation needs a constant number of heads."""
    return opset23.Attention(query, key, value)[0]


def get_length(value):
    """`len`, which would convert a tensor's symbolic size to a constant."""
    return value.shape[0] if isinstance(value, torch.Tensor) else len(value)


def export_graph(module, batch):
    weights = {name: tensor.detach() for name, tensor in (*module.named_parameters(), *module.named_buffers())}
    arguments = (weights, batch)
    shapes = [{name: [torch.export.Dim.AUTO] * one.dim() for name, one in group.items()} for group in arguments]
    for name, layer in module.named_modules():
        if isinstance(layer, nn.Conv1d):  # its padding must be a constant
            shapes[0][f"{name}.weight"] = None
    functional = FunctionalModule(module.eval()).eval()
    with ExitStack() as stack:
        stack.enter_context(mock.patch.object(F, "embedding_bag", sum_bags))
        stack.enter_context(mock.patch.object(F, "max_pool1d", pool_maxima))
        stack.enter_context(mock.patch.object(torch.Tensor, "unfold", unfold_last_axis))
        for name, python_module in list(sys.modules.items()):
            if name.startswith("slotwise.models."):
                stack.enter_context(mock.patch.object(python_module, "len", get_length, create=True))
        program = torch.export.export(functional, arguments, dynamic_shapes=shapes)
    model = torch.onnx.export(
        program,
        input_names=[*(WEIGHT + name for name in weights), *(BATCH + name for name in batch)],
        output_names=[OUTPUT + name for name in program.call_spec.out_spec.context],
        opset_version=OPSET,
        custom_translation_table={torch.ops.aten.scaled_dot_product_attention.default: translate_attention},
        verbose=False,
    ).model_proto
    redirect_size_reads(model.graph)
    return remove_metadata(model)


def redirect_size_reads(graph):
    """The exporter reads a symbolic size from any input that has it. This prefers inputs that every session has."""
    shapes = {value.name: [size.dim_param for size in value.type.tensor_type.shape.dim] for value in graph.input}
    sources = {}
    for name in sorted(shapes, key=lambda name: name.startswith(OPTIONAL_INPUTS)):
        for axis, symbol in enumerate(shapes[name]):
            sources.setdefault(symbol, (name, axis))
    for node in graph.node:
        if node.op_type == "Shape" and node.input[0].startswith(OPTIONAL_INPUTS):
            bounds = {attribute.name: attribute for attribute in node.attribute}
            if len(bounds) == 2 and bounds["end"].i == bounds["start"].i + 1:
                node.input[0], axis = sources[shapes[node.input[0]][bounds["start"].i]]
                bounds["start"].i, bounds["end"].i = axis, axis + 1


def remove_metadata(model):
    """The metadata has stack traces with local paths, and the inner values' shapes assume that no size is 0 or 1."""
    graph = model.graph
    for message in (model, graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        message.ClearField("metadata_props")
        message.ClearField("doc_string")
    for node in graph.node:
        node.ClearField("name")
    graph.ClearField("value_info")
    return model


def export_bert():
    return export_graph(BertParts(), {name: torch.zeros(3, 7, 48) for name in ("embeddings", "layer")})


def export_tracker(kind):
    ontology = Ontology.model_validate(ONTOLOGIES[kind])
    bundle = initialize_bundle(kind, ontology, MODELS[kind].config_class(), [])
    part = bundle.parts[MODEL]
    bundle = bundle.with_parts({MODEL: SerializedModule(part.assets | {"has_pointer": True}, part.tensors)})
    model = build_model(bundle, trainable=True)
    turns = [canonicalize_turn(Turn(**turn, now=datetime(2027, 1, 1)), ontology) for turn in TURNS]
    arrays = build_featurizer(bundle).featurize([prepare_turn(turn, EMPTY_CONTEXT, ontology) for turn in turns])
    arrays["encoder"] = np.zeros((arrays["sequence_lengths"].sum(), model.token_embeddings.shape[1]), np.float32)
    remove_encoder(model)
    return export_graph(model, move_to_device(arrays, "cpu"))


def main(output_directory=Path(slotwise.__file__).parent):
    onnx.save(export_bert(), Path(output_directory) / "text" / "bert.onnx")
    for kind in ONTOLOGIES:
        onnx.save(export_tracker(kind), Path(output_directory) / "models" / kind / "model.onnx")


if __name__ == "__main__":
    main(*sys.argv[1:])
