"""The commands that try a model, with `builtin:base`. A small schema tracker replaces the packaged weights."""

import json
import shutil

import pytest

from slotwise.common.errors import SlotwiseError
from tests.registry.helpers import extract_release, invoke_command


@pytest.fixture
def shop(trained, tmp_path, monkeypatch):
    bundle = trained("schema", "epochs=1")
    monkeypatch.setattr("slotwise.registry.loading.load_builtin", lambda name: bundle)
    monkeypatch.setenv("SLOTWISE_HOME", str(tmp_path / "home"))
    yield extract_release(tmp_path) / "shop"
    assert not (tmp_path / "home" / "mlflow.db").exists()


def test_commands_take_the_ontology_of_the_data_the_catalog_or_the_option(shop, caplog):
    assert "slot/shape" in json.loads(invoke_command("evaluate", "builtin:base", shop, "--json"))
    tracked = invoke_command("track", "builtin:base", shop / "test.jsonl", "--ontology", shop / "ontology.json")
    assert "shape" in json.loads(tracked.splitlines()[0])["turns"][0]["belief"]
    caplog.set_level("INFO", "slotwise")
    invoke_command("chat", "builtin:base", "--catalog", shop)
    assert "colour, shape, size" in caplog.text


def test_missing_ontology_is_named(shop, tmp_path):
    path = shutil.copy(shop / "test.jsonl", tmp_path)
    for command, *arguments in (["evaluate", path], ["track", path], ["chat"], ["playground"]):
        with pytest.raises(SlotwiseError, match="--ontology FILE"):
            invoke_command(command, "builtin:base", *arguments)
