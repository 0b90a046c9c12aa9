"""The MLflow client: for MLFLOW_TRACKING_URI, or else for the embedded SQLite database in SLOTWISE_HOME."""

import logging
import os
import re
import shlex
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlparse
from urllib.request import url2pathname

from slotwise.common import environment
from slotwise.common.environment import get_project_directory
from slotwise.common.errors import SlotwiseError, raise_if_disk_full

if TYPE_CHECKING:
    from mlflow import MlflowClient

SQLITE_PREFIX = "sqlite:///"
ARTIFACT_DIRECTORY = "artifacts"


def get_database_path() -> Path:
    return get_project_directory() / "mlflow.db"


def get_artifact_root() -> Path:
    return get_project_directory() / ARTIFACT_DIRECTORY


def get_tracking_uri() -> str:
    return os.environ.get("MLFLOW_TRACKING_URI") or f"{SQLITE_PREFIX}{get_database_path()}"


def get_registry_uri() -> str:
    return os.environ.get("MLFLOW_REGISTRY_URI") or get_tracking_uri()


def _get_sqlite_path() -> Path | None:
    uri = get_tracking_uri()
    return Path(uri.removeprefix(SQLITE_PREFIX)).resolve() if re.fullmatch(rf"{SQLITE_PREFIX}[^:?][^?]*", uri) else None


def is_embedded() -> bool:
    return not os.environ.get("MLFLOW_TRACKING_URI") or _get_sqlite_path() == get_database_path().resolve()


def is_server() -> bool:
    return get_tracking_uri().startswith("http")


def parse_local_path(uri: str) -> Path | None:
    """Returns None if `uri` is not on the local file system."""
    if uri.startswith("file:"):
        return Path(url2pathname(urlparse(uri).path))
    return None if urlparse(uri).scheme else Path(uri)


def get_ui_command() -> str:
    """A server's address, or a command that also works where the virtual environment is not activated."""
    if is_server():
        return _remove_credentials(get_tracking_uri())
    mlflow = shutil.which("mlflow", path=Path(sys.executable).parent) or "mlflow"
    store = shlex.quote(get_tracking_uri()) if is_embedded() else '"$MLFLOW_TRACKING_URI"'  # it may have a password
    return f"MLFLOW_DISABLE_TELEMETRY=true {shlex.quote(mlflow)} ui --backend-store-uri {store}"


@contextmanager
def open_mlflow_client(requested_model: str = "") -> Iterator[MlflowClient]:
    """Converts MLflow's exceptions to SlotwiseError. With `requested_model`, a missing database is not created."""
    if requested_model and is_embedded() and not get_database_path().exists():
        raise SlotwiseError(
            f"{requested_model}: no model is registered in {get_project_directory()}; "
            "train one, or set SLOTWISE_HOME or MLFLOW_TRACKING_URI to where it is"
        )
    environment.set_defaults(environment.MLFLOW)
    import mlflow

    for name in ("mlflow", "alembic"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # they log a traceback for each exception that they raise
    try:
        _initialize_sqlite_database()
        client = mlflow.MlflowClient(get_tracking_uri(), get_registry_uri())
    except Exception as error:  # each database driver has its own exception types
        raise_if_disk_full(error)
        raise SlotwiseError(format_mlflow_error(error)) from error
    try:
        yield client
    except (mlflow.MlflowException, sqlite3.Error) as error:
        raise_if_disk_full(error)
        raise SlotwiseError(format_mlflow_error(error)) from error


def _initialize_sqlite_database() -> None:
    """A database outside the project may belong to another MLflow release, so it is created but never rebuilt."""
    path = get_database_path() if is_embedded() else _get_sqlite_path()
    if path and (is_embedded() or not path.exists() or not path.stat().st_size):
        from slotwise.registry.database import initialize_database

        initialize_database(path)


def format_mlflow_error(error: Exception) -> str:
    cause = _remove_credentials(" ".join(str(error).split()))[:200]
    if is_embedded():
        return f"MLflow failed: {cause}; check the permissions of {get_database_path()} (SLOTWISE_HOME)"
    return f"MLflow failed: {cause}; check MLFLOW_TRACKING_URI and your credentials for it"


def _remove_credentials(text: str) -> str:
    return re.sub(r"//[^/\s]*@", "//", text)


def is_transient_error(error: BaseException) -> bool:
    """True for a connection error, a timeout, HTTP 429 or 5xx, and a database that is locked or unreachable."""
    from requests import exceptions

    if status := _get_http_status(error):
        return status == 429 or status >= 500
    match error:
        case sqlite3.OperationalError():
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        case exceptions.SSLError():
            return False
        case exceptions.ConnectionError() | exceptions.ChunkedEncodingError() | exceptions.Timeout():
            return True
        case exceptions.RetryError():  # MLflow's own retries of 429 and 5xx are used up
            return True
    if has_error_code(error, "TEMPORARILY_UNAVAILABLE") and not get_tracking_uri().startswith(SQLITE_PREFIX):
        return True
    cause = error.__cause__ or error.__context__  # MLflow wraps most exceptions in one with INTERNAL_ERROR
    return cause is not None and is_transient_error(cause)


def _get_http_status(error: BaseException) -> int | None:
    from mlflow.exceptions import RestException
    from requests import HTTPError

    if isinstance(error, RestException):  # a JSON response; without an `error_code` field, it counts as 500
        return error.get_http_status_code()
    if isinstance(error, HTTPError) and error.response is not None:
        return error.response.status_code
    match = re.search(r"failed with error code (\d{3})", str(error))
    return int(match[1]) if match else None


def has_error_code(error: BaseException, *codes: str) -> bool:
    return getattr(error, "error_code", None) in codes


@contextmanager
def suppress_error_codes(*codes: str) -> Iterator[None]:
    """Like `contextlib.suppress`, for MlflowException with one of `codes`."""
    try:
        yield
    except Exception as error:
        if not has_error_code(error, *codes):
            raise
