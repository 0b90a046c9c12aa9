"""Artifacts that earlier releases wrote still open, and give the outputs that those releases gave.

generate_artifacts.py wrote everything in artifacts/. Only `read_features`, `summarize_dataset` and `resume_job` use
internal modules. Never change an artifact or an expected output to make a test pass.
"""

import base64
import json
import os
import re
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from pathlib import Path

import pytest
import torch
from typer.testing import CliRunner

import slotwise


def resume_dialogue(bundle_directory, content):
    return slotwise.load(bundle_directory).dialogue(context=content)


def read_features(storage_directory, store_name):
    """Return the bytes of each documented Parquet column, by image key."""
    from slotwise.common.storage import StoragePath
    from slotwise.vision.feature_store import FeatureStore

    store = FeatureStore.find(StoragePath.from_uri(str(storage_directory)), store_name)
    return {
        key: dict(zip(("levels", "low", "step", "colours"), (array.tobytes() for array in regions), strict=True))
        for key, regions in store.read(store.find_shards(store.list_keys()))
    }


def summarize_dataset(directory):
    from slotwise.data.dataset import Dataset

    dataset = Dataset(directory)
    return {
        "fingerprint": dataset.compute_fingerprint(),
        "dialogue_counts": {split: len(dataset.read_split(split)) for split in ("train", "dev", "test")},
        "catalog": [[product.path.name, product.split, product.attributes] for product in dataset.catalog],
    }


ARTIFACTS = Path(__file__).resolve().parent / "artifacts"
RELEASES = ["0.1.0", "0.2.0"]
TOLERANCE = 0.003
INT8_TOLERANCE = 0.05  # the rounding depends on the processor
REPORTING_THRESHOLD = 0.02  # a report omits values that are less probable
OBJECTIVE_TOLERANCE = 8  # percentage points on 120 dev turns; batch order and dropout may differ from the release's


def read_expected(release, name):
    return json.loads((ARTIFACTS / release / f"{name}.json").read_text())


def list_bundles(output_name):
    return [
        (release, path.stem)
        for release in RELEASES
        for path in sorted((ARTIFACTS / release / "bundles").glob("*.json"))
        if output_name in json.loads(path.read_text())
    ]


@pytest.fixture
def extract_project(tmp_path, monkeypatch):
    """Return a function that extracts a release's inputs and the named archives to the working directory."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SLOTWISE_HOME", str(tmp_path / ".slotwise"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for name in list(os.environ):
        if re.fullmatch(r"SLOTWISE_STORAGE|RAY_ADDRESS|MLFLOW_(TRACKING_URI|REGISTRY_URI|EXPERIMENT_NAME)", name):
            monkeypatch.delenv(name)
    # The expected outputs are those of a float32 backbone, which a GPU or native bfloat16 would replace.
    capabilities = {**torch.cpu.get_capabilities(), "avx512_bf16": False}
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: capabilities)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)

    def extract_archives(release, *names):
        for name in ("inputs", *names):
            with tarfile.open(ARTIFACTS / release / f"{name}.tar.xz") as archive:
                archive.extractall(tmp_path, filter="data")

    return extract_archives


def run_command(*arguments):
    result = subprocess.run([sys.executable, "-m", "slotwise", *arguments], capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stderr
    return result


def execute_sql(statement, *parameters):
    with closing(sqlite3.connect(".slotwise/mlflow.db")) as connection, connection:
        return connection.execute(statement, parameters).fetchall()


def send_turn(conversation, turn):
    system, user = turn.get("system", {}), dict(turn["user"])
    fields = {{"text": "system", "acts": "system_acts", "images": "system_images"}[key]: system[key] for key in system}
    return conversation.turn(user.pop("text", ""), **user, **fields)


def assert_reports_match(states, expected_reports, tolerance=TOLERANCE):
    for index, (state, expected) in enumerate(zip(states, expected_reports, strict=True)):
        actual, location = json.loads(json.dumps(state.report())), f"turn {index}"
        for field in ("state", "requested", "evidence", "referenced"):
            assert actual.get(field) == expected.get(field), f"{location}, {field}"
        assert actual["confidence"] == pytest.approx(expected["confidence"], abs=tolerance), location
        for field in ("belief", "attention"):
            assert actual.get(field, {}).keys() == expected.get(field, {}).keys(), f"{location}, {field}"
        for slot, weights in expected.get("attention", {}).items():
            assert actual["attention"][slot] == pytest.approx(weights, abs=tolerance), f"{location}, {slot}"
        for slot, belief in expected["belief"].items():
            assert_beliefs_match(actual["belief"][slot], belief, tolerance, f"{location}, {slot}")


def assert_beliefs_match(actual, expected, tolerance, location):
    for field in ("confidence", "dont_care"):
        assert actual[field] == pytest.approx(expected[field], abs=tolerance), f"{location}, {field}"
    actual_values, expected_values = (
        {entry["value"]: (entry["like"], entry["dislike"]) for entry in belief["values"]}
        for belief in (actual, expected)
    )
    for value, probabilities in (actual_values | expected_values).items():
        if value in actual_values and value in expected_values:
            assert actual_values[value] == pytest.approx(probabilities, abs=tolerance), f"{location}, {value}"
        else:
            assert max(probabilities) <= REPORTING_THRESHOLD + tolerance, f"{location}: only one report has {value}"


def assert_tracks_as_released(tracker, release, name):
    dialogues = read_expected(release, f"bundles/{name}")["dialogues"]
    tolerance = INT8_TOLERANCE if name.endswith("int8") else TOLERANCE
    tracked = tracker.track([{"id": dialogue["id"], "turns": dialogue["turns"]} for dialogue in dialogues])
    for dialogue, states in zip(dialogues, tracked, strict=True):
        assert_reports_match(states, dialogue["reports"], tolerance)
        conversation = tracker.dialogue()
        states = [send_turn(conversation, turn) for turn in dialogue["turns"]]
        assert_reports_match(states, dialogue["reports"], tolerance)


def assert_tags_as_released(model, release, name):
    for image, expected in read_expected(release, f"bundles/{name}")["tags"].items():
        actual = model.tag(image)
        assert (actual["attributes"], actual["abstained"]) == (expected["attributes"], expected["abstained"])
        for slot, probabilities in expected["probabilities"].items():
            assert actual["probabilities"][slot] == pytest.approx(probabilities, abs=TOLERANCE)


@pytest.mark.parametrize("release", RELEASES)
def test_datasets_have_the_same_content_and_fingerprint(extract_project, release):
    extract_project(release)
    for name, expected in read_expected(release, "datasets").items():
        assert summarize_dataset(Path(name)) == expected


@pytest.mark.parametrize(("release", "name"), list_bundles("dialogues"))
def test_bundle_gives_the_same_reports(extract_project, release, name):
    extract_project(release, "bundles")
    assert_tracks_as_released(slotwise.load(f"bundles/{name}"), release, name)


@pytest.mark.parametrize(("release", "name"), list_bundles("tags"))
def test_bundle_gives_the_same_tags(extract_project, release, name):
    extract_project(release, "bundles")
    assert_tags_as_released(slotwise.load(f"bundles/{name}"), release, name)


@pytest.mark.parametrize("name", ["edst-recurrent", "nmbt", "fusion-float"])
def test_context_of_format_1_keeps_its_state(extract_project, name):
    extract_project("0.1.0", "bundles")
    for case in read_expected("0.1.0", "contexts")[name]:
        assert case["context"].startswith("[1,")
        conversation = resume_dialogue(Path("bundles", name), case["context"].encode())
        setting = {"size": {"dont_care": True}}  # a turn with only set_state leaves the other slots unchanged
        assert conversation.turn(set_state=setting).report()["state"] == case["state"] | setting
        for turn in case["turns"]:  # these may refer to the context's images, and must not raise
            send_turn(conversation, turn)


@pytest.mark.parametrize("name", ["edst-recurrent", "nmbt", "nmbt-no-sbvl", "fusion-float"])
def test_context_of_format_2_continues_exactly(extract_project, name):
    """This requires the bundle's key to stay the same: another model's context loses its hidden state."""
    extract_project("0.2.0", "bundles")
    for case in read_expected("0.2.0", "contexts")[name]:
        assert case["context"].startswith("[2,")
        conversation = resume_dialogue(Path("bundles", name), case["context"].encode())
        assert_reports_match([send_turn(conversation, turn) for turn in case["turns"]], case["reports"])


@pytest.mark.parametrize("release", RELEASES)
def test_feature_store_has_the_same_features(extract_project, release):
    extract_project(release, "stores")
    expected = read_expected(release, "stores")
    features = read_features(Path(".slotwise").resolve(), expected["store_name"])
    assert sorted(features) == expected["keys"]
    for key, columns in expected["features"].items():
        assert features[key] == {name: base64.b64decode(content) for name, content in columns.items()}


@pytest.mark.integration
def test_extract_reuses_every_stored_feature(extract_project):
    """Both releases wrote format 1, so the older store stands for both."""
    extract_project("0.1.0", "stores")
    files = {path: path.stat().st_mtime_ns for path in Path(".slotwise/features").glob("*/*")}
    result = run_command("extract", "shop", "--backbone", "backbone", "--side", "64", "--precision", "float")
    assert Path(result.stdout.strip()).name == read_expected("0.1.0", "stores")["store_name"]
    paths = [path for path in Path(".slotwise/features").glob("*/*") if path.name != "keys.index"]  # which is new
    assert {path: path.stat().st_mtime_ns for path in paths} == files


@pytest.mark.parametrize("release", RELEASES)
def test_moved_mlflow_store_loads_its_models(extract_project, release):
    extract_project(release, "stores")
    champion = "template" if release == "0.1.0" else "edst-recurrent"  # 0.1.0 had no `promote`
    assert_tracks_as_released(slotwise.load("models:/tracker@champion"), release, champion)
    assert_tracks_as_released(slotwise.load("models:/tracker/2"), release, "edst-recurrent")
    assert_tags_as_released(slotwise.load("models:/shop-mil@champion"), release, "mil")


@pytest.mark.integration
@pytest.mark.parametrize("release", RELEASES)
def test_moved_mlflow_store_lists_versions_and_rolls_back(extract_project, release):
    extract_project(release, "stores")
    if release == "0.1.0":
        run_command("promote", "tracker", "2", "--force")
    rows = json.loads(run_command("versions", "tracker", "--json").stdout)
    versions = [{field: row[field] for field in ("version", "kind", "objective")} for row in rows]
    assert versions == read_expected(release, "stores")["versions"]
    assert [row["aliases"] for row in rows] == [[], ["champion"]]
    assert run_command("rollback", "tracker").stdout.strip() == "models:/tracker/1"
    assert_tracks_as_released(slotwise.load("models:/tracker@champion"), release, "template")


def resume_job(expected, runs, caplog):
    """Run the interrupted command again, and check that it completes `runs` without repeating their epochs."""
    # A job resumes in the project directory where it started, so MLflow's absolute paths must be this one's.
    for table, column in (("experiments", "artifact_location"), ("runs", "artifact_uri")):
        statement = f"UPDATE {table} SET {column} = replace({column}, ?, ?)"
        execute_sql(statement, "/tmp/slotwise-release/0.2.0-jobs", str(Path.cwd()))
    # As if the command had stopped before logging its last finished epoch. That epoch's duration must then come from
    # the job directory; training it again would give another duration.
    for run in runs:
        execute_sql("DELETE FROM metrics WHERE run_uuid = ? AND step >= ?", run["run_id"], len(run["epoch_seconds"]))

    from slotwise.cli.main import app

    caplog.set_level("INFO", "slotwise")
    result = CliRunner().invoke(app, expected["arguments"], catch_exceptions=False)

    assert "Resuming" in caplog.text
    assert not list(Path(".slotwise/jobs").glob("*"))
    assert execute_sql("SELECT DISTINCT status FROM runs") == [("FINISHED",)]
    for run in runs:
        query = "SELECT step, value FROM metrics WHERE run_uuid = ? AND key = 'train/seconds' ORDER BY step"
        steps, seconds = zip(*execute_sql(query, run["run_id"]), strict=True)
        assert list(steps) == list(range(1, expected["epoch_count"] + 1))
        assert list(seconds[: len(run["epoch_seconds"])]) == run["epoch_seconds"]
    assert slotwise.load(result.stdout.strip()).dialogue().turn("red please").report()["state"]


@pytest.mark.integration
@pytest.mark.parametrize("kind", ["edst", "nmbt", "fusion"])
def test_unfinished_training_resumes(ray_session, extract_project, caplog, kind):
    extract_project("0.2.0", f"job-{kind}")
    expected = read_expected("0.2.0", f"job-{kind}")
    resume_job(expected, [expected], caplog)
    assert execute_sql("SELECT run_uuid FROM runs") == [(expected["run_id"],)]
    [(objective,)] = execute_sql("SELECT value FROM metrics WHERE key = 'best/objective'")
    assert objective == pytest.approx(expected["uninterrupted_objective"], abs=OBJECTIVE_TOLERANCE)


@pytest.mark.integration
def test_unfinished_search_resumes_without_repeating_finished_trials(ray_session, extract_project, caplog):
    extract_project("0.2.0", "job-search")
    expected = read_expected("0.2.0", "job-search")
    resume_job(expected, expected["trials"], caplog)
    parents = execute_sql("SELECT value FROM tags WHERE key = 'mlflow.parentRunId'")
    assert parents == [(expected["run_id"],)] * 3
