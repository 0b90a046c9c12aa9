"""The SQLite database of the embedded MLflow: creates it atomically, repairs it, and updates its paths after a move.

MLflow creates a database with about 70 migrations, without a lock or a transaction. If they are interrupted, or two
processes run them at once, MLflow cannot open the file again. Here they run in memory instead.
"""

import fcntl
import logging
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy
from alembic.script import ScriptDirectory
from mlflow.store.db import utils as mlflow_database

from slotwise.common.environment import get_cache_directory

log = logging.getLogger(__name__)
BUSY_TIMEOUT_SECONDS = 20


def initialize_database(path: Path) -> None:
    """Creates the database at `path` if it is missing, and rebuilds it with all its rows if its schema is partial."""
    if path.exists() and not _is_partial_file(path):
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_name(f"{path.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not _is_partial_file(path):  # another process held the lock, and has done it
            return
        with closing(_create_empty_database()) as rebuilt, closing(_connect(path)) as destination:
            if _copy_rows(path, rebuilt):
                backup_path = shutil.copy2(path, path.with_name(f"{path.name}.backup"))
                log.warning("%s had an incomplete schema and is rebuilt; the old file is %s", path, backup_path)
            rebuilt.backup(destination)  # one transaction


def relocate_artifacts(path: Path, old_root: str, new_root: Path) -> None:
    """Replaces the artifact location `old_root` in the database at `path`. MLflow has no API for this."""
    with closing(_connect(path)) as connection, connection:
        connection.execute(
            "UPDATE experiments SET artifact_location = ? WHERE artifact_location = ?", (str(new_root), old_root)
        )
        for run_id, old_uri in connection.execute("SELECT run_uuid, artifact_uri FROM runs").fetchall():
            if not (new_root / run_id).is_dir():  # its artifacts were not moved, so `old_uri` is still their location
                continue
            uris = {"run_id": run_id, "old": old_uri, "new": str(new_root / run_id / "artifacts")}
            connection.execute("UPDATE runs SET artifact_uri = :new WHERE run_uuid = :run_id", uris)
            connection.execute(
                "UPDATE model_versions SET source = replace(source, :old, :new), "
                "storage_location = replace(storage_location, :old, :new) WHERE run_id = :run_id",
                uris,
            )


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=BUSY_TIMEOUT_SECONDS)


@cache
def _list_revisions() -> list[str]:
    """The schema revisions of the installed MLflow, newest first."""
    scripts = ScriptDirectory.from_config(mlflow_database._get_alembic_config(""))
    return [script.revision for script in scripts.walk_revisions()]


def _query_column(connection: sqlite3.Connection, query: str, *parameters: str) -> list[Any]:
    return [row[0] for row in connection.execute(query, parameters)]


def _is_partial_file(path: Path) -> bool:
    with closing(_connect(path)) as connection:
        return _is_partial(connection)


def _is_partial(connection: sqlite3.Connection) -> bool:
    tables = set(_query_column(connection, "SELECT name FROM sqlite_master WHERE type = 'table'"))
    if "alembic_version" not in tables:
        return True
    revisions = _query_column(connection, "SELECT version_num FROM alembic_version")
    if not set(revisions) <= set(_list_revisions()):
        return False  # written by a newer MLflow; the installed one reports that
    return revisions != _list_revisions()[:1] or not tables.issuperset(mlflow_database.Base.metadata.tables)


def _create_empty_database() -> sqlite3.Connection:
    """Returns an in-memory database with MLflow's schema. The migrations take a second, so their result is cached."""
    cache_path = get_cache_directory() / f"mlflow-{_list_revisions()[0]}.db"
    connection = sqlite3.connect(":memory:")
    if cache_path.exists() and not _is_partial_file(cache_path):
        connection.deserialize(cache_path.read_bytes())
        return connection
    engine = sqlalchemy.create_engine("sqlite://", creator=lambda: connection, poolclass=sqlalchemy.StaticPool)
    mlflow_database._initialize_tables(engine)
    with suppress(OSError, sqlite3.OperationalError):  # the cache directory may be read-only
        cache_path.parent.mkdir(parents=True, exist_ok=True)
        temporary_path = cache_path.with_suffix(f".{os.getpid()}")
        with closing(_connect(temporary_path)) as copy:
            connection.backup(copy)
        temporary_path.replace(cache_path)
    return connection


def _copy_rows(source_path: Path, destination: sqlite3.Connection) -> int:
    """Copies the columns that both schemas have, and returns the number of rows copied."""
    destination.execute("ATTACH DATABASE ? AS source", (str(source_path),))
    columns_query = "SELECT name FROM pragma_table_info(?, ?)"
    row_count = 0
    with destination:
        for source_table in _query_column(destination, "SELECT name FROM source.sqlite_master WHERE type = 'table'"):
            table = source_table.removeprefix("_alembic_tmp_")  # an interrupted ALTER TABLE leaves the rows there
            columns = set(_query_column(destination, columns_query, table, "main"))
            columns &= set(_query_column(destination, columns_query, source_table, "source"))
            if columns and table != "alembic_version":
                names = ", ".join(f'"{column}"' for column in columns)
                row_count += destination.execute(
                    f'INSERT OR IGNORE INTO main."{table}" ({names}) SELECT {names} FROM source."{source_table}"'
                ).rowcount
    destination.execute("DETACH DATABASE source")
    return row_count
