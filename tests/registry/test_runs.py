import sqlite3
from contextlib import closing

import pytest
from mlflow import MlflowException

from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import StoragePath
from slotwise.registry.client import is_transient_error, open_mlflow_client
from slotwise.registry.runs import start_run


def test_interrupted_run_is_killed_and_then_resumed(restaurant_dataset, mlflow, tmp_path):
    run_id_path = StoragePath.from_uri(str(tmp_path)) / "run_id"
    metrics = {"loss": 1.0, "seconds": 1.0, "slot/价格 (€)/..": 1.0}
    with pytest.raises(KeyboardInterrupt), start_run("interrupted", [restaurant_dataset], run_id_path) as run:
        run.log_epoch(1, metrics)
        raise KeyboardInterrupt
    record = mlflow.get_run(run.id)
    assert (record.info.status, len(record.data.metrics)) == ("KILLED", 3)
    with start_run("interrupted", [restaurant_dataset], run_id_path) as resumed:
        assert (resumed.id, resumed.log_epoch(1, metrics), resumed.log_epoch(2, metrics)) == (run.id, False, True)
    mlflow.delete_run(run.id)
    with start_run("interrupted", [restaurant_dataset], run_id_path) as replacement:
        assert replacement.id not in ("", run.id)


def test_deleted_experiment_fails_before_training(mlflow, monkeypatch):
    monkeypatch.setenv("MLFLOW_EXPERIMENT_NAME", "deleted")
    mlflow.delete_experiment(mlflow.create_experiment("deleted"))
    with pytest.raises(SlotwiseError, match=r"'deleted' is deleted.*experiments restore"), start_run("run", []):
        pytest.fail("start_run yielded")


def test_unwritable_artifact_directory_fails_before_training(project):
    project.mkdir()
    (project / "artifacts").touch()
    with pytest.raises(NotADirectoryError), start_run("run", []) as run:
        run.log_config({"epochs": 1})


def test_full_disk_stops_the_run():
    def write_to_full_disk():
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.execute("PRAGMA max_page_count = 1")
            try:
                connection.execute("CREATE TABLE metrics (value)")
            except sqlite3.OperationalError as error:
                raise MlflowException(error) from error

    with pytest.raises(SlotwiseError, match="the disk is full"), start_run("run", []) as run:
        run.queue.submit(write_to_full_disk)


def test_only_a_locked_database_is_transient(project):
    with open_mlflow_client() as client, closing(sqlite3.connect(project / "mlflow.db", timeout=0)) as connection:
        with closing(sqlite3.connect(project / "mlflow.db")) as writer:
            writer.execute("BEGIN EXCLUSIVE")
            with pytest.raises(sqlite3.OperationalError) as locked:
                connection.execute("DROP TABLE runs")
        connection.execute("DROP TABLE runs")
        with pytest.raises(Exception, match="no such table") as damaged:
            client.get_run("0" * 32)
    assert (is_transient_error(locked.value), is_transient_error(damaged.value)) == (True, False)
