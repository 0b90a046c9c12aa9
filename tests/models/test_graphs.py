"""The exported graphs compute what the torch modules compute. After a change to a module, run `make graphs`."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.canonicalize import canonicalize_turn
from slotwise.dialogue.context import EMPTY_CONTEXT
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.pipeline import prepare_turn
from slotwise.dialogue.turns import Turn
from slotwise.models.bundle import MODEL
from slotwise.models.graph_model import GraphModel
from slotwise.models.module import TorchForward, build_model
from slotwise.models.registry import initialize_bundle
from slotwise.models.tracker import ModelRunner
from tests.training_helpers import build_small_config

FOOD = {"food": {"values": ["thai", "greek"]}}
SERVICE = {"dining": {"intents": {"find": {"required": ["food"], "optional": ["name"]}}}}
SERVICE_SLOTS = {"food": FOOD["food"] | {"service": "dining"}, "name": {"type": "text", "service": "dining"}}
CASES = {
    "fusion, one value": ("fusion", {"slots": {"food": {"values": ["thai"]}}}),
    "fusion, requests": ("fusion", {"slots": FOOD | {"area": {"values": ["north"]}}, "requestable": ["phone"]}),
    "schema, no text slot": ("schema", {"slots": FOOD}),
    "schema, no listed value": ("schema", {"format": 2, "slots": {"name": {"type": "text"}}}),
    "schema, intents": ("schema", {"format": 2, "services": SERVICE, "slots": SERVICE_SLOTS}),
}
TEXTS = ["", "thai", "not greek, and the phone of golden wok in the north", "thanks " * 200]


def build_random_bundle(case, vectors, precision):
    kind, fields = CASES[case]
    config = build_small_config(kind, vectors, f"precision={precision}")
    bundle = initialize_bundle(kind, Ontology.model_validate(fields), config, [])
    part = bundle.parts[MODEL]
    bundle = bundle.with_parts({MODEL: part._replace(assets=part.assets | {"has_pointer": "requestable" in fields})})
    part, rng = bundle.with_weights(build_model(bundle, trainable=True)).parts[MODEL], np.random.default_rng(0)
    tensors = {name: np.asarray(one + rng.normal(0, 0.05, one.shape), "f") for name, one in part.tensors.items()}
    return bundle.with_parts({MODEL: part._replace(tensors=tensors)})


def list_inputs(ontology):
    turns = [Turn(user={"text": text}) for text in TEXTS]
    if "food" in ontology.slots:
        turns.append(Turn(system={"images": [{"attributes": {"food": "thai"}}]}, user={"text": "that one"}))
    return [prepare_turn(canonicalize_turn(turn, ontology), EMPTY_CONTEXT, ontology) for turn in turns]


@pytest.mark.parametrize("case", CASES)
def test_graph_equals_torch_module(case, vectors):
    bundle = build_random_bundle(case, vectors, "float")
    runner, torch_forward, inputs = ModelRunner(bundle), TorchForward(bundle, "cpu"), list_inputs(bundle.ontology)
    assert isinstance(runner.forward, GraphModel)
    for turns in (inputs, *([turn] for turn in inputs)):
        batch = runner.featurizer.featurize(turns)
        actual, expected = runner.forward(batch), torch_forward(batch)
        assert actual.keys() == expected.keys()
        for name, array in expected.items():
            assert (actual[name].shape, actual[name].dtype) == (array.shape, array.dtype), name
            if array.dtype.kind == "f":
                np.testing.assert_allclose(actual[name], array, rtol=1e-3, atol=1e-3, err_msg=name)
            else:  # near ties may be ordered differently, and masked spans are all tied
                is_compared = expected["span_logits"] > -1000 if name == "span_cells" else ...
                assert (actual[name] != array)[is_compared].sum() <= 0.1 * array.size, name


@pytest.mark.parametrize("name", ["feature_embeddings", "encoder.model.encoder.layer.1.output.dense.weight"])
def test_damaged_tensor_is_rejected(name, vectors):
    bundle = build_random_bundle("fusion, requests", vectors, "int8")
    part = bundle.parts[MODEL]
    for problem, tensors in {
        "missing": {key: one for key, one in part.tensors.items() if key != name},
        "unexpected": part.tensors | {f"{name}.extra": np.zeros(1)},
        "misshapen": part.tensors | {name: part.tensors[name][:, 1:]},
    }.items():
        with pytest.raises(SlotwiseError, match=problem):
            ModelRunner(replace(bundle, parts=bundle.parts | {MODEL: part._replace(tensors=tensors)}))


TRACK_PROGRAM = """
import sys, slotwise
ontology = {"slots": {"food": {"values": ["greek", "thai"]}}}
slotwise.load(sys.argv[1]).dialogue().turn("thai")
slotwise.load(sys.argv[2], ontology=ontology).dialogue().turn("thai")
assert not {"torch", "transformers"} & sys.modules.keys()
"""


@pytest.mark.integration
def test_tracking_imports_no_torch_and_starts_no_telemetry(vectors, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    directories = {case: tmp_path / CASES[case][0] for case in ("fusion, requests", "schema, no text slot")}
    for case, directory in directories.items():
        build_random_bundle(case, vectors, "int8").save(directory)
    variables = {name: os.environ[name] for name in ("XDG_CACHE_HOME", "PYTHONPATH") if name in os.environ}
    command = [sys.executable, "-c", TRACK_PROGRAM, *directories.values()]
    subprocess.run(command, env=variables | {"HOME": str(tmp_path)}, check=True)
    assert not list(tmp_path.rglob("deviceid"))
