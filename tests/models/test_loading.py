"""Loading bundles. tests/compatibility compares the outputs of those that earlier releases wrote."""

import json
import subprocess
import sys
import tarfile
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

import slotwise
from slotwise.models.registry import MODELS
from slotwise.models.tracker import LocalTracker

BUNDLES = Path(__file__).resolve().parents[1] / "compatibility" / "artifacts" / "0.2.0" / "bundles.tar.xz"


@pytest.mark.parametrize("name", ["edst-recurrent", "nmbt", "fusion-int8"])
def test_damaged_bundle_of_format_1_is_rejected(name, tmp_path):
    with tarfile.open(BUNDLES) as archive:
        archive.extractall(tmp_path, filter="data")
    [manifest_path] = tmp_path.rglob(f"{name}/bundle.json")
    path = manifest_path.with_name("head-0.safetensors")
    tensors = load_file(path)
    incomplete = [{key: one for key, one in tensors.items() if key != omitted} for omitted in list(tensors)[::4]]
    for content in ({}, tensors | {"extra": np.zeros(1)}, *incomplete):
        save_file(content, path)
        with pytest.raises(slotwise.SlotwiseError, match="copy the"):
            slotwise.load(manifest_path.parent)
    save_file(tensors, path)
    manifest = json.loads(manifest_path.read_text())
    manifest_path.write_text(json.dumps(manifest | {"config": manifest["config"] | {"unknown": 1}}))
    with pytest.raises(slotwise.SlotwiseError, match="unknown setting"):
        slotwise.load(manifest_path.parent)


RESUME_PROGRAM = """
import json, pathlib, sys, slotwise
from slotwise.models.bundle import Bundle
from slotwise.models.registry import build_decoder
directories = [pathlib.Path(argument) for argument in sys.argv[1:]]
for directory in directories:
    build_decoder(Bundle.load(directory))
assert "torch" not in sys.modules
for directory in directories:
    chat = slotwise.load(directory).dialogue(context=directory.with_suffix(".context").read_bytes())
    print(json.dumps(chat.turn("thai food too please").report()))
assert not {"ray", "mlflow", "grpc", "transformers"} & sys.modules.keys()
"""


@pytest.mark.integration
def test_conversation_resumes_in_another_process_without_heavy_imports(trained, tmp_path):
    kinds, expected = [kind for kind, spec in MODELS.items() if spec.capabilities.task == "tracking"], []
    for kind in kinds:
        trained(kind).save(tmp_path / kind)
        assert {path.suffix for path in (tmp_path / kind).iterdir()} == {".json", ".safetensors"}
        chat = LocalTracker(trained(kind)).dialogue()
        chat.turn("somewhere in the south")
        (tmp_path / f"{kind}.context").write_bytes(chat.context)
        expected.append(chat.turn("thai food too please").report())
        assert chat.state.to_dict() == {"food": {"like": ["thai"]}, "area": {"like": ["south"]}}
    output = subprocess.check_output([sys.executable, "-c", RESUME_PROGRAM, *(tmp_path / kind for kind in kinds)])
    assert [json.loads(line) for line in output.splitlines()] == expected
