"""A BERT `TextEncoder` on ONNX Runtime, in int8 or float32. It imports neither torch nor `transformers`.

bert.onnx has the embeddings and one layer, which is repeated here for each layer of the encoder.

Axes: B sequences of equal length, L their tokens, T the tokens of all sequences, H the width.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
from onnx.helper import make_node

from slotwise.common.graphs import (
    BATCH,
    CONTRIB_DOMAIN,
    OUTPUT,
    WEIGHT,
    create_session,
    get_thread_count,
    list_weight_shapes,
    select_nodes,
    validate_weights,
)
from slotwise.text.packing import EncoderConfig

GRAPH_PATH = Path(__file__).with_name("bert.onnx")
ATTENTION_HEAD = "attention_head"  # the graph reads only this input's length
MAX_WEIGHT = 63  # on x86 without VNNI, two products of 8 bits overflow their 16-bit sum


def _get_tensor_name(template_name: str, layer: int) -> str:
    return f"encoder.layer.{layer}.{template_name[6:]}" if template_name.startswith("layer.") else template_name


def _repeat_layer(graph: onnx.GraphProto, layer_count: int) -> list[onnx.NodeProto]:
    """The last node has the encoder's output."""
    nodes, layer_nodes = select_nodes(graph, [OUTPUT + "embeddings"]), select_nodes(graph, [OUTPUT + "layer"])
    for layer in range(layer_count):
        names = {name: f"{layer}.{name}" for node in layer_nodes for name in node.output if name}
        names |= {WEIGHT + name: WEIGHT + _get_tensor_name(name, layer) for name in list_weight_shapes(graph)}
        names[BATCH + "layer"] = nodes[-1].output[0]
        for node in layer_nodes:
            inputs, outputs = ([names.get(name, name) for name in group] for group in (node.input, node.output))
            nodes.append(onnx.NodeProto(op_type=node.op_type, input=inputs, output=outputs, attribute=node.attribute))
    return nodes


def _quantize_matrices(nodes: Sequence[onnx.NodeProto], weights: dict[str, np.ndarray]) -> list[onnx.NodeProto]:
    """Replaces each product with a transposed weight by its int8 form, and adds the int8 tensors to `weights`.

    Each token has its own scale. One scale for a sequence is faster, but lowers joint goal.
    """
    weights |= {"last_axis": np.array([-1]), "step": np.array(1 / 127, "f"), "zero_point": np.array(128, np.uint8)}
    quantized, quantized_inputs = [], set()
    for node in nodes:
        if node.op_type == "Transpose" and node.input[0] in weights:
            matrix = weights[node.input[0]]
            scales = np.maximum(np.maximum(matrix.max(1), -matrix.min(1)), 1e-9) / MAX_WEIGHT
            weights[node.output[0]] = np.rint(matrix / scales[:, None]).astype(np.int8).T
            weights[f"{node.output[0]}.scales"] = scales
        elif node.op_type == "MatMul" and node.input[1] in weights:
            (source, weight), [output] = node.input, node.output
            if source not in quantized_inputs:
                quantized_inputs.add(source)
                quantized += [
                    make_node("Abs", [source], [f"{source}.magnitudes"]),
                    make_node("ReduceMax", [f"{source}.magnitudes", "last_axis"], [f"{source}.scales"]),
                    make_node("Div", [source, f"{source}.scales"], [f"{source}.scaled"]),
                    make_node("QuantizeLinear", [f"{source}.scaled", "step", "zero_point"], [f"{source}.integers"]),
                ]
            inputs = [f"{source}.integers", weight, "step", f"{weight}.scales", "zero_point"]
            quantized.append(
                make_node("MatMulIntegerToFloat", inputs, [f"{output}.scaled_sums"], domain=CONTRIB_DOMAIN)
            )
            quantized.append(make_node("Mul", [f"{output}.scaled_sums", f"{source}.scales"], [output]))
        else:
            quantized.append(node)
    return quantized


class BertSession:
    def __init__(self, config: EncoderConfig, tensors: Mapping[str, np.ndarray], *, int8: bool) -> None:
        """`tensors` has the state of a `transformers` BertModel, without its token embeddings and its pooler."""
        template, layer_count = onnx.load(GRAPH_PATH), config["num_hidden_layers"]
        tensors = {**tensors, ATTENTION_HEAD: np.zeros(config["hidden_size"] // config["num_attention_heads"], "f")}
        shapes = list_weight_shapes(template.graph)
        validate_weights({_get_tensor_name(n, i): shapes[n] for i in range(layer_count) for n in shapes}, tensors)
        for node in template.graph.node:
            for attribute in node.attribute:
                if attribute.name == "epsilon":
                    attribute.f = config["layer_norm_eps"]
        weights = {WEIGHT + name: tensor for name, tensor in tensors.items()}
        nodes = _repeat_layer(template.graph, layer_count)
        nodes = _quantize_matrices(nodes, weights) if int8 else nodes
        self._session = create_session(template, nodes, weights, nodes[-1].output[:1], get_thread_count())

    def encode_batch(self, embeddings_BLH: np.ndarray) -> np.ndarray:
        return self._session.run(None, {BATCH + "embeddings": embeddings_BLH})[0]

    def encode_sequences(self, embeddings_TH: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """Each sequence has its own call, so that no output depends on the other sequences."""
        bounds = zip(lengths.cumsum().tolist(), lengths.tolist(), strict=True)
        return np.concatenate([self.encode_batch(embeddings_TH[None, end - length : end])[0] for end, length in bounds])
