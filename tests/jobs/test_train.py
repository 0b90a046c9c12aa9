import json
import os
import shlex
import signal
import subprocess
from subprocess import PIPE

import pytest
import ray

import slotwise
from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import StoragePath
from slotwise.evaluation.evaluate import evaluate_model
from slotwise.jobs import train
from slotwise.jobs.monitor import WorkerError
from slotwise.jobs.prepare import PreparedCorpus, TrainingJob
from slotwise.jobs.train import train_model
from slotwise.models.bundle import Bundle
from slotwise.registry.loading import load_bundle
from slotwise.training.loop import fit
from slotwise.training.tracking import TrackingData
from tests.helpers import build_command
from tests.training_helpers import SMALL_SETTINGS, assert_same_weights, build_small_config, train_in_process

pytestmark = pytest.mark.integration
NO_DROPOUT = ("dropout=0", "word_dropout=0", "match_dropout=0")


def test_two_workers_streaming_from_s3_equal_one_process(
    ray_session, restaurant_dataset, vectors, mlflow, bucket, tmp_path, monkeypatch
):
    monkeypatch.setenv("SLOTWISE_STORAGE", bucket)
    monkeypatch.setattr("slotwise.training.corpus.TURNS_PER_TABLE", 20)
    monkeypatch.setattr("slotwise.training.tracking.MAX_TURNS_IN_MEMORY", 0)
    # 40 files in four buffers of 200 examples. One batch of each has two examples, so one worker gets a filler.
    settings = (*NO_DROPOUT, "epochs=2", "batch_size=66", "learning_rate=0.002")
    config = build_small_config("edst", vectors, *settings, "loader_workers=1")
    job = TrainingJob([restaurant_dataset], "edst", config, "pair", workers=2)

    version = train_model(job, tmp_path / "out")

    assert version.uri == "models:/pair@champion"
    expected = train_in_process([restaurant_dataset], "edst", vectors, *settings)
    for bundle in (load_bundle(version.uri), Bundle.load(tmp_path / "out")):
        assert_same_weights(bundle, expected, atol=2e-5)  # a hundredth of one step
        assert bundle.scores == pytest.approx(expected.scores, abs=0.02) and bundle.scores["turns"] == 100
    run = mlflow.get_run(mlflow.get_model_version("pair", "1").run_id)
    assert run.info.status == "FINISHED"
    assert run.data.params.items() >= {"workers": "2", "batch_size": "66", "model": "edst"}.items()
    fingerprint = restaurant_dataset.compute_fingerprint()
    assert run.data.tags["data_fingerprint"] == run.inputs.dataset_inputs[0].dataset.digest == fingerprint
    assert [point.step for point in mlflow.get_metric_history(run.info.run_id, "dev/joint_goal")] == [1, 2]
    assert {"dev/slot_food", "best/slot_area"} <= run.data.metrics.keys() and run.data.tags["slotwise_version"]
    files = {artifact.path for artifact in mlflow.list_artifacts(run.info.run_id)}
    assert files >= {"bundle", "config.yaml", "evaluation", "workers.json"}


def test_tracker_trains_its_concept_learner_first_and_reuses_it(
    ray_session, shop, vectors, backbone, mlflow, tmp_path, monkeypatch
):
    monkeypatch.setattr("slotwise.training.tagging.IMAGES_PER_BUFFER", 48)  # streams the features
    monkeypatch.setattr("slotwise.training.tagging.MIN_FILES_PER_BUFFER", 2)
    concepts = f"concepts={{backbone: {backbone}, side: 64, epochs: 2, batch_size: 8, abstain: 0}}"
    job = TrainingJob([shop], "nmbt", build_small_config("nmbt", vectors, concepts), "seeing", gpus=False)

    for _ in range(2):
        with train.prepare_job(job) as prepared:
            assert prepared.tags == {"concept_learner": "models:/seeing-mil/1"}
            assert prepared.image_probabilities.keys() == prepared.corpus.image_locations.keys() != set()

    assert len(mlflow.search_model_versions("name = 'seeing-mil'")) == 1
    learner = load_bundle("models:/seeing-mil/1")
    with train.prepare_job(job._replace(kind="mil", config=job.config.concepts)) as prepared:
        data = prepared.write_data(StoragePath.from_uri(tmp_path))
    assert not data.train_files.fits_in_memory
    assert_same_weights(learner, fit(data, data.initialize(job.config.concepts)).with_parts(prepared.parts))


def test_tracker_with_a_concept_learner_reads_images(shop_nmbt, shop, mlflow):
    assert "(#/models/shop-nmbt-mil/versions/1)" in mlflow.get_model_version("shop-nmbt", "1").description
    learner = slotwise.load("models:/shop-nmbt-mil@champion")
    assert evaluate_model(learner, shop.directory)["slot/colour"] >= 75
    tracker, product = slotwise.load(shop_nmbt.uri), shop.catalog[0]
    for model, name in ((learner, "shop-nmbt-mil"), (tracker, "shop-nmbt")):
        assert evaluate_model(model, shop.directory, "dev").items() <= load_bundle(f"models:/{name}/1").scores.items()

    color = product.attributes["colour"]
    assert tracker.tag(product.path)["attributes"]["colour"] == color
    state = tracker.dialogue().turn("something like this", images=[product.path])
    assert state["colour"].like == (color,)
    assert state.beliefs["colour"].evidence == {"source": "user_image", "turn": 0, "index": 0}
    likes = {}  # a known attribute replaces the pixels; this small model is too weak to take every color
    for other_color in set(shop.ontology.slots["colour"].values) - {color}:
        image = {"image": product.path, "attributes": {"colour": other_color}}
        likes[other_color] = tracker.dialogue().turn("something like this", images=[image])["colour"].like
    assert any(like == (other_color,) for other_color, like in likes.items()) and (color,) not in likes.values()


@pytest.mark.parametrize(("fields", "message"), [({"workers": 10_000}, "use at most"), ({"gpus": True}, "has no GPU")])
def test_unsatisfiable_resources_are_rejected(ray_session, restaurant_dataset, vectors, fields, message):
    with pytest.raises(SlotwiseError, match=message):
        train_model(TrainingJob([restaurant_dataset], "edst", build_small_config("edst", vectors), "large", **fields))


def test_worker_exception_gives_one_traceback_and_no_retry(
    ray_session, restaurant_dataset, vectors, tmp_path, monkeypatch
):
    class FailingData(TrackingData):  # a local class, which Ray pickles by value
        def decode_table(self, file_index, table):
            if ray.get_runtime_context().get_actor_id():
                (tmp_path / str(os.getpid())).touch()
                raise KeyError("a bug")
            return super().decode_table(file_index, table)

    monkeypatch.setattr(PreparedCorpus, "write_data", lambda self, to: FailingData.from_corpus(self.corpus, "edst", to))
    with pytest.raises(WorkerError, match=r"(?s)in decode_table.*KeyError: 'a bug'") as caught:
        train_model(TrainingJob([restaurant_dataset], "edst", build_small_config("edst", vectors), "buggy"))
    assert len(list(tmp_path.iterdir())) == 1
    assert str(caught.value).count("Traceback") == 1 and caught.value.__suppress_context__


def test_killed_worker_and_killed_driver_give_identical_weights(
    ray_session, restaurant_dataset, vectors, mlflow, home, monkeypatch, caplog
):
    """The driver is a command on the cluster that RAY_ADDRESS names. Finally, registration fails once."""
    overrides = ["epochs=100", "patience=100", "checkpoint_seconds=0.2", "filters=8", "hidden=8", "batch_size=200"]
    options = [f"--set={setting}" for setting in [*SMALL_SETTINGS["edst"], f"vectors={vectors}", *overrides]]
    command = build_command("train", restaurant_dataset.directory, "--model=edst", "--name=killed", *options)
    job = TrainingJob([restaurant_dataset], "edst", build_small_config("edst", vectors, *overrides), "killed")
    variables = os.environ | {"RAY_ADDRESS": ray.get_runtime_context().gcs_address}
    with subprocess.Popen(command, env=variables, stdout=PIPE, stderr=PIPE, text=True) as driver:
        try:
            assert any("epoch 10/" in line for line in driver.stderr)
            [run] = mlflow.search_runs([mlflow.get_experiment_by_name("slotwise").experiment_id], "run_name = 'killed'")
            [worker] = json.loads((home / "artifacts" / run.info.run_id / "artifacts" / "workers.json").read_text())
            os.kill(worker["pid"], signal.SIGKILL)
            assert any("a worker was lost" in line for line in driver.stderr)
            with pytest.raises(SlotwiseError, match="an identical job is already running"):
                train_model(job)
            assert any("epoch" in line for line in driver.stderr)
        finally:
            driver.kill()
        assert driver.stdout.read() == ""

    def fail_to_register(*_):
        raise ConnectionError

    caplog.set_level("INFO", "slotwise")
    with monkeypatch.context() as patch, pytest.raises(SlotwiseError, match="once MLflow is back") as caught:
        patch.setattr(train, "register_version", fail_to_register)
        train_model(job)
    assert "Resuming killed" in caplog.text and "epoch 1/" not in caplog.text
    verb, directory, name = shlex.split(str(caught.value).split("run: slotwise ")[1])
    assert (verb, name) == ("register", "killed")

    monkeypatch.setattr(train, "run_trainer", None)  # the same job now only registers
    assert train_model(job).uri == "models:/killed@champion"
    assert mlflow.get_model_version("killed", "1").run_id == run.info.run_id
    assert [point.step for point in mlflow.get_metric_history(run.info.run_id, "train/loss")] == [*range(1, 101)]
    expected = train_in_process([restaurant_dataset], "edst", vectors, *overrides)
    for reference in ("models:/killed/1", directory):
        assert_same_weights(load_bundle(reference), expected)
    assert all(file.read_text() != run.info.run_id for file in (home / "jobs").glob("*/run"))
