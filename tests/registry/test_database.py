import multiprocessing
import os
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy
from alembic import command
from mlflow.store.db import utils as mlflow_database

from slotwise.common.errors import SlotwiseError
from slotwise.registry import database
from slotwise.registry.client import open_mlflow_client
from slotwise.registry.loading import load_bundle
from tests.registry.helpers import register_test_version

FIRST_REVISION = "451aebb31d03"


def execute_script(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def dump_rows(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(line for line in connection.iterdump() if line.startswith("INSERT"))


def test_database_interrupted_between_migration_and_stamp_is_rebuilt(project, bundle):
    project.mkdir()
    uri = f"sqlite:///{project}/mlflow.db"
    mlflow_database.InitialBase.metadata.create_all(sqlalchemy.create_engine(uri))
    command.upgrade(mlflow_database._get_alembic_config(uri), FIRST_REVISION)
    execute_script(project / "mlflow.db", "CREATE TABLE spans (id TEXT)")
    assert load_bundle(register_test_version("shop", bundle).uri).kind == "template"
    assert not (project / "mlflow.db.backup").exists()


@pytest.mark.parametrize(
    "damage",
    [
        f"UPDATE alembic_version SET version_num = '{FIRST_REVISION}'",
        f"INSERT INTO alembic_version VALUES ('{FIRST_REVISION}')",
        "DROP TABLE alembic_version; DROP TABLE spans",
        "ALTER TABLE metrics RENAME TO _alembic_tmp_metrics",
    ],
)
def test_rebuild_keeps_every_row(project, bundle, tmp_path, monkeypatch, damage):
    register_test_version("shop", bundle)
    expected_rows = dump_rows(project / "mlflow.db")
    copy = shutil.copytree(project, tmp_path / "copy")  # which MLflow has not opened in this process
    execute_script(copy / "mlflow.db", damage)
    damaged_content = (copy / "mlflow.db").read_bytes()
    monkeypatch.setenv("SLOTWISE_HOME", str(copy))
    assert load_bundle("models:/shop@champion").kind == "template"
    assert dump_rows(copy / "mlflow.db") == expected_rows
    assert (copy / "mlflow.db.backup").read_bytes() == damaged_content


@pytest.mark.parametrize(("is_newer", "message"), [(True, "schema"), (False, "not a database")])
def test_unknown_file_is_reported_and_left_unchanged(project, is_newer, message):
    path = project / "mlflow.db"
    database.initialize_database(path)
    if is_newer:
        execute_script(path, "UPDATE alembic_version SET version_num = 'ffffffffffff'")
    else:
        path.write_text("some text\n" * 100)
    content = path.read_bytes()
    with pytest.raises(SlotwiseError, match=message), open_mlflow_client():
        pass
    assert path.read_bytes() == content


@pytest.mark.integration
@pytest.mark.filterwarnings("ignore:.*fork")
def test_concurrent_and_killed_commands_leave_a_working_database(project, bundle, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    context = multiprocessing.get_context("fork")  # a new interpreter would spend seconds importing MLflow

    def register_and_die_in_migration():
        def kill_at_spans(connection, cursor, statement, *_):
            if "CREATE TABLE spans" in statement:
                os.kill(os.getpid(), signal.SIGKILL)

        sqlalchemy.event.listen(sqlalchemy.Engine, "after_cursor_execute", kill_at_spans)
        register_test_version("shop", bundle)

    def run_concurrently(*targets):
        processes = [context.Process(target=target, daemon=True) for target in targets]
        for process in processes:
            process.start()
        for process in processes:
            process.join(120)
        return [process.exitcode for process in processes]

    assert run_concurrently(register_and_die_in_migration) == [-signal.SIGKILL]
    assert run_concurrently(*[lambda: register_test_version("shop", bundle)] * 3) == [0, 0, 0]
    with open_mlflow_client() as client:
        assert len(client.search_model_versions("name = 'shop'")) == 3
        assert int(client.get_registered_model("shop").aliases["champion"]) == 1
