"""`Model.forward` on ONNX Runtime, for a tracker with a BERT encoder. It imports no torch.

The package's model.onnx is exported from its torch module, and is cut at the encoder: its output `encoder` is the
encoder's input, and its input `encoder` is the encoder's output.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection
from pathlib import Path
from typing import ClassVar

import onnx

from slotwise.common.graphs import (
    BATCH,
    OUTPUT,
    WEIGHT,
    create_session,
    list_weight_shapes,
    select_nodes,
    validate_weights,
)
from slotwise.models.base import Arrays
from slotwise.models.bundle import MODEL, Bundle
from slotwise.models.registry import parse_config
from slotwise.text.bert_session import BertSession

ENCODER, ENCODER_PREFIX = "encoder", "encoder.model."


class GraphStage:
    """Computes `outputs` of a graph. `buffers` are passed to each call, which does not copy them."""

    def __init__(self, template: onnx.ModelProto, outputs: Collection[str], tensors: Arrays, buffers: Arrays) -> None:
        self._outputs, names = list(outputs), [OUTPUT + name for name in outputs]
        weights = {WEIGHT + name: tensor for name, tensor in tensors.items()}
        self._session = create_session(template, select_nodes(template.graph, names), weights, names, thread_count=1)
        inputs = [value.name for value in self._session.get_inputs()]
        self._buffers = {name: buffers[name.removeprefix(WEIGHT)] for name in inputs if name.startswith(WEIGHT)}
        self._batch_names = {name: name.removeprefix(BATCH) for name in inputs if name.startswith(BATCH)}

    def __call__(self, batch: Arrays) -> Arrays:
        inputs = self._buffers | {name: batch[key] for name, key in self._batch_names.items()}
        return dict(zip(self._outputs, self._session.run(None, inputs), strict=True))


class GraphModel(ABC):
    graph_path: ClassVar[Path]

    def __init__(self, bundle: Bundle, buffers: Arrays, absent_modules: tuple[str, ...] = ()) -> None:
        """`buffers` has the module's tensors that MODEL does not store. `absent_modules` are prefixes of tensors."""
        part, self._template, self._buffers = bundle.parts[MODEL], onnx.load(self.graph_path), buffers
        self._tensors = {name: one for name, one in part.tensors.items() if not name.startswith(ENCODER_PREFIX)}
        shapes = list_weight_shapes(self._template.graph)
        validate_weights({n: shapes[n] for n in shapes if not n.startswith(absent_modules)}, buffers | self._tensors)
        encoder = {n.removeprefix(ENCODER_PREFIX): one for n, one in part.tensors.items() if n not in self._tensors}
        self.encoder = BertSession(
            part.assets["encoder_config"], encoder, int8=parse_config(bundle).precision == "int8"
        )
        self._embed = self.create_stage([ENCODER])
        self.output_names = {value.name.removeprefix(OUTPUT) for value in self._template.graph.output} - {ENCODER}

    def create_stage(self, outputs: Collection[str]) -> GraphStage:
        return GraphStage(self._template, sorted(outputs), self._tensors, self._buffers)

    def __call__(self, batch: Arrays) -> Arrays:
        hidden_TH = self.encoder.encode_sequences(self._embed(batch)[ENCODER], batch["sequence_lengths"])
        return self.run_heads(batch | {ENCODER: hidden_TH})

    @abstractmethod
    def run_heads(self, batch: Arrays) -> Arrays:
        """Returns what the torch module's `forward` returns in evaluation mode."""
