"""ONNX Runtime sessions for the package's graphs, which scripts/export_graphs.py generates without weights."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import onnx

from slotwise.common.environment import NO_TELEMETRY, override_variables
from slotwise.common.serialization import raise_for_mismatches

WEIGHT, BATCH, OUTPUT = "weight.", "batch.", "output."  # the prefixes of a graph's inputs and outputs
CONTRIB_DOMAIN = "com.microsoft"  # of ONNX Runtime's own operators
MAX_THREADS = 8  # the matrices of one sequence are too small for more
ERROR_LOG_LEVEL = 3


def get_thread_count() -> int:
    """Follows `torch.set_num_threads` in a process that has imported torch, and otherwise OMP_NUM_THREADS."""
    if torch := sys.modules.get("torch"):
        return min(torch.get_num_threads(), MAX_THREADS)
    setting = os.environ.get("OMP_NUM_THREADS", "")
    return min(int(setting) if setting.isdecimal() and int(setting) else os.cpu_count() or 1, MAX_THREADS)


def select_nodes(graph: onnx.GraphProto, outputs: Iterable[str]) -> list[onnx.NodeProto]:
    """Returns the nodes that `outputs` depend on, in the graph's order."""
    required, nodes = set(outputs), []
    for node in reversed(graph.node):
        if not required.isdisjoint(node.output):
            required.update(node.input)
            nodes.append(node)
    return nodes[::-1]


def list_weight_shapes(graph: onnx.GraphProto) -> dict[str, list[int | str]]:
    """A string is a symbolic size."""
    return {
        value.name.removeprefix(WEIGHT): [size.dim_param or size.dim_value for size in value.type.tensor_type.shape.dim]
        for value in graph.input
        if value.name.startswith(WEIGHT)
    }


def validate_weights(shapes: Mapping[str, Sequence[int | str]], tensors: Mapping[str, np.ndarray]) -> None:
    """Raises SlotwiseError unless `tensors` have the names of `shapes`, and one value for each symbolic size."""
    sizes: dict[str, int] = {}

    def has_shape(actual: Sequence[int], expected: Sequence[int | str]) -> bool:
        return len(actual) == len(expected) and all(
            size == (sizes.setdefault(symbol, size) if isinstance(symbol, str) else symbol)
            for size, symbol in zip(actual, expected, strict=True)
        )

    raise_for_mismatches(
        missing=shapes.keys() - tensors.keys(),
        unexpected=tensors.keys() - shapes.keys(),
        misshapen=[name for name in shapes if name in tensors and not has_shape(tensors[name].shape, shapes[name])],
    )


def create_session(
    template: onnx.ModelProto,
    nodes: Sequence[onnx.NodeProto],
    weights: Mapping[str, np.ndarray],
    outputs: Iterable[str],
    thread_count: int,
) -> Any:
    """Returns a session of `nodes`. Its inputs are those of `template` that they read and that are not in `weights`."""
    required = {name for node in nodes for name in node.input}
    model = onnx.ModelProto(ir_version=template.ir_version, opset_import=template.opset_import)
    model.opset_import.add(domain=CONTRIB_DOMAIN, version=1)
    graph = model.graph
    graph.node.extend(nodes)
    graph.input.extend(value for value in template.graph.input if value.name in required and value.name not in weights)
    graph.output.extend(onnx.ValueInfoProto(name=name) for name in outputs)
    graph.initializer.extend(tensor for tensor in template.graph.initializer if tensor.name in required)
    for name in sorted(required & weights.keys()):
        array = weights[name]
        data_type = onnx.helper.np_dtype_to_tensor_dtype(array.dtype)
        graph.initializer.add(name=name, dims=array.shape, data_type=data_type, raw_data=array.tobytes())
    with override_variables(NO_TELEMETRY):  # ONNX Runtime reads its variable once, when it initializes
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = thread_count, ERROR_LOG_LEVEL
        options.enable_mem_pattern = False  # it would store a plan for every combination of sizes
        options.add_session_config_entry("session.force_spinning_stop", "1")  # threads sleep between calls
        return onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])
