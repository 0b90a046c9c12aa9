"""Environment variables: those that locate Slotwise's directories, and those that configure its libraries.

No import sets a variable. The command line, `ray_runtime` and the MLflow client each apply the groups that they need.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

NO_TELEMETRY = {
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "RAY_USAGE_STATS_ENABLED": "0",
    "ORT_DISABLE_TELEMETRY": "1",
}

MLFLOW = NO_TELEMETRY | {
    "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "3",  # by default an unreachable server is retried for four minutes
    "MLFLOW_HTTP_REQUEST_BACKOFF_FACTOR": "1",
    "MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT": "1",
    "MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR": "false",
}

# For the driver and every worker, whether Ray is embedded or an external cluster.
RAY = NO_TELEMETRY | {
    "GOMP_SPINCOUNT": "3000",  # OpenMP's default busy-waiting makes a job 30 times slower when cores are contended
    "MALLOC_MMAP_THRESHOLD_": str(2**25),  # glibc then reuses large buffers, which avoids repeated page faults
    "MALLOC_TRIM_THRESHOLD_": str(2**28),
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # under `uv run`, Ray would upload the working directory
    "RAY_TRAIN_HEALTH_CHECK_INTERVAL_S": "0.2",  # a job waits for the default 2 s several times
    "RAY_SERVE_THROUGHPUT_OPTIMIZED": "1",
    "RAY_SERVE_REQUEST_PATH_LOG_BUFFER_SIZE": "1",  # in that mode, a replica's warnings would wait for 1,000 records
    "RAY_SERVE_ENABLE_DIRECT_INGRESS": "0",  # the gateway is the only ingress
    "RAY_SERVE_REPLICA_GRPC_MAX_MESSAGE_LENGTH": str(2**30),  # the default, 4 MiB, is smaller than many images
    "RAY_DATA_DISABLE_PROGRESS_BARS": "1",
    "RAY_AIR_NEW_OUTPUT": "0",
    "TUNE_DISABLE_AUTO_CALLBACK_LOGGERS": "1",  # results are logged to MLflow
    "TUNE_DISABLE_STRICT_METRIC_CHECKING": "1",  # a failed trial reports no score
    "TOKENIZERS_PARALLELISM": "false",
}


def set_defaults(variables: Mapping[str, str]) -> None:
    """Sets the `variables` that the user has not set."""
    for name, value in variables.items():
        os.environ.setdefault(name, value)


@contextmanager
def override_variables(variables: Mapping[str, str]) -> Iterator[None]:
    """Sets `variables`, and restores their previous values on exit."""
    previous = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            os.environ.pop(name, None)
        os.environ.update(previous)


def get_project_directory() -> Path:
    """Holds this project's runs, model registry and image features."""
    return Path(os.environ.get("SLOTWISE_HOME") or ".slotwise").expanduser().resolve()


def get_cache_directory() -> Path:
    """Holds data that can be recomputed, and is shared between projects."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "slotwise"
