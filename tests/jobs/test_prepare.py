"""The parts of a job that precede training."""

import shutil

import numpy as np
import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import StoragePath
from slotwise.data.dataset import Dataset
from slotwise.jobs.directory import JobDirectory
from slotwise.jobs.identity import compute_job_name
from slotwise.jobs.migration import migrate_v1_job
from slotwise.jobs.prepare import PreparedCorpus, TrainingJob, validate_inputs
from slotwise.jobs.search_space import Search
from slotwise.registry.runs import start_run
from tests.helpers import write_pointing_dataset
from tests.training_helpers import build_small_config


def compute_name(job, search=None):
    return compute_job_name(PreparedCorpus(job, corpus=None), search)


def test_job_name_depends_on_settings_and_data_but_not_on_the_data_path(restaurant_dataset, vectors, tmp_path):
    job = TrainingJob([restaurant_dataset], "edst", build_small_config("edst", vectors), "a")
    copy = Dataset(shutil.copytree(restaurant_dataset.directory, tmp_path / "copy"))
    same = [
        {"datasets": [copy]},
        {"config": build_small_config("edst", vectors, "checkpoint_seconds=5", "loader_workers=2")},
    ]
    assert {compute_name(job._replace(**change)) for change in same} == {compute_name(job)}

    train_file = copy.get_split_path("train")
    train_file.write_text(train_file.read_text().replace("thai food", "thai dishes", 1))
    changes = [
        {"datasets": [copy]},
        {"seed": 1},
        {"workers": 2},
        {"config": build_small_config("edst", vectors, "clip=1")},
    ]
    assert len({compute_name(job._replace(**change)) for change in [{}, *changes]}) == 5


@pytest.mark.parametrize(("kind", "file_name"), [("edst", "vectors.txt"), ("fusion", "encoder/model.safetensors")])
def test_job_name_depends_on_the_content_of_pretrained_files(restaurant_dataset, vectors, tmp_path, kind, file_name):
    directory = shutil.copytree(vectors.parent, tmp_path / "pretrained")
    job = TrainingJob([restaurant_dataset], kind, build_small_config(kind, directory / vectors.name), "a")
    other_job = job._replace(config=build_small_config(kind, vectors))
    setting, path = ("vectors", directory / file_name) if kind == "edst" else ("encoder", directory / "encoder")
    search = Search(model=kind, space={setting: {"choice": [str(path)]}})
    names = {compute_name(job), compute_name(other_job, search)}
    with (directory / file_name).open("ab") as file:
        file.write(b"\n")
    assert names.isdisjoint({compute_name(job), compute_name(other_job, search)})


@pytest.mark.integration
def test_v1_job_with_images_is_found_by_its_mlflow_run(restaurant_dataset, vectors, tmp_path):
    job = TrainingJob([restaurant_dataset], "nmbt", build_small_config("nmbt", vectors), "with-images")
    source, target = JobDirectory.from_name("v1-unknown"), JobDirectory(StoragePath.from_uri(tmp_path))
    with start_run(job.name, job.datasets, source.run_id_file) as run:
        run.log_config(job.get_parameters())
    for change, is_migrated in (({"seed": 1}, False), ({"name": "other"}, False), ({}, True)):
        migrate_v1_job(target, PreparedCorpus(job._replace(**change), None, {"a.jpg": np.ones(3)}), job.config)
        assert (target.run_id_file.exists(), source.path.exists()) == (is_migrated, not is_migrated)


def test_lock_rejects_an_identical_job_until_it_is_released(tmp_path):
    directory = JobDirectory(StoragePath.from_uri(tmp_path / "job"))
    with directory.lock():
        directory.run_id_file.write(b"id")
        (directory.examples / "train.parquet").write(b"")
        with pytest.raises(SlotwiseError, match="an identical job is already running"), directory.lock():
            pass
        assert directory.examples.exists()
    with directory.lock():
        assert directory.run_id_file.exists() and not directory.examples.exists()


def test_lock_covers_every_machine_of_a_cluster(ray_session, tmp_path, monkeypatch):
    monkeypatch.setattr("slotwise.jobs.directory.is_external_cluster", lambda: True)
    first, second = (JobDirectory(StoragePath.from_uri(tmp_path / machine / "job")) for machine in ("a", "b"))
    with first.lock(), pytest.raises(SlotwiseError, match="an identical job is already running"), second.lock():
        pass
    with second.lock():
        assert second.path.exists()


@pytest.mark.parametrize(("kind", "is_warned"), [("edst", True), ("nmbt", False)])
def test_text_only_model_is_warned_of_labels_that_depend_on_images(vectors, tmp_path, caplog, kind, is_warned):
    dataset = write_pointing_dataset(tmp_path / "data")
    validate_inputs(TrainingJob([dataset], kind, build_small_config(kind, vectors), "a"))
    assert (f"depend on images, which {kind} cannot see" in caplog.text) == is_warned
