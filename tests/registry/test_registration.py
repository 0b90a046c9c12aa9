"""`register`, `extend` and MLflow's own loader, on models that read images."""

import json
import shutil

import pandas as pd
import pytest

import slotwise
from slotwise.data.dataset import Dataset
from slotwise.registry.client import get_tracking_uri
from slotwise.registry.loading import load_bundle
from slotwise.registry.promotion import promote_version
from slotwise.registry.versions import list_versions
from tests.registry.helpers import invoke_command, register_test_version

pytestmark = pytest.mark.integration


def test_extended_model_has_new_values_and_no_scores(release, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(release)  # the bundle names its text encoder by a relative path
    caplog.set_level("INFO", "slotwise")
    register_test_version("fusion", load_bundle("bundles/fusion-float"), dev_items=Dataset("shop").read_split("dev"))
    (tmp_path / "more.yaml").write_text("slots: {colour: {values: [teal]}, shape: {synonyms: {round: [oval]}}}")
    output = invoke_command("extend", "models:/fusion@champion", tmp_path / "more.yaml", "--out", tmp_path / "out")
    assert output == "models:/fusion/2\n" and "new values: 1, new synonyms: 1" in caplog.text
    parent, extended = (slotwise.load(f"models:/fusion/{number}") for number in (1, 2))
    assert "teal" in extended.ontology.slots["colour"].values
    before, after = (tracker.tag("shop-images/0.png")["probabilities"] for tracker in (parent, extended))
    assert after["colour"].pop("teal") == 0
    assert all(after[slot] == pytest.approx(before[slot], abs=1e-3) for slot in before)

    invoke_command("register", tmp_path / "out", "fusion")
    invoke_command("register", "models:/fusion/2", "fusion")
    assert [bool(version.scores) for version in list_versions("fusion")] == [True, False, False, False]
    promote_version("fusion", 2, force=True)
    promote_version("fusion", 3)
    assert "on the dev data of version 2" in caplog.text


def test_bundle_extended_by_earlier_release_has_no_scores(release, tmp_path, mlflow):
    """Slotwise 0.2.0 kept the parent's scores in an extended bundle, and emptied its `dev_digest`."""
    path = shutil.copytree(release / "bundles/fusion-float", tmp_path / "extended") / "bundle.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"dev_digest": ""}))
    assert load_bundle(invoke_command("register", path.parent, "old-extension").strip()).scores == {}
    version = mlflow.get_model_version("old-extension", "1")
    assert "objective" not in version.tags and not mlflow.get_run(version.run_id).data.metrics
    mlflow.log_metric(version.run_id, "best/objective", 83)  # as `register` of 0.2.0 did
    assert list_versions("old-extension")[0].scores == {}


def test_pyfunc_loads_tracker_and_concept_learner(release):
    import mlflow.pyfunc

    for kind in ("nmbt", "mil"):
        invoke_command("register", release / "bundles" / kind, f"pyfunc-{kind}")
    mlflow.set_tracking_uri(get_tracking_uri())
    try:
        tracker, tagger = (mlflow.pyfunc.load_model(f"models:/pyfunc-{kind}@champion") for kind in ("nmbt", "mil"))
    finally:
        mlflow.set_tracking_uri(None)
    assert tracker.metadata.signature.inputs.input_names() == ["dialogue"]
    image = release / "shop-images/0.png"
    dialogue = {"id": "d", "turns": [{"user": {"text": "like this", "images": [str(image)]}}]}
    [line] = tracker.predict(pd.DataFrame({"dialogue": [json.dumps(dialogue)]}))["tracked"]
    [[expected_state]] = slotwise.load(release / "bundles/nmbt").track([dialogue])
    assert json.loads(line)["turns"][0]["belief"] == expected_state.report()["belief"]
    [tags] = tagger.predict(pd.DataFrame({"image": [image.read_bytes()]}))["tags"]
    assert json.loads(tags) == slotwise.load(release / "bundles/mil").tag(image)
