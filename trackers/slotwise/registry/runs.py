"""MLflow runs. Only a job's driver writes them.

MLflow is imported inside functions, after `open_mlflow_client` turns off the telemetry that its import starts.
"""

import json
import logging
import os
import re
import subprocess
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import TYPE_CHECKING, Any

from slotwise.common.environment import get_project_directory
from slotwise.common.errors import SlotwiseError, raise_if_disk_full
from slotwise.common.storage import StoragePath
from slotwise.data.dataset import Dataset
from slotwise.registry.audit import USER_TAG, get_user_name
from slotwise.registry.client import (
    ARTIFACT_DIRECTORY,
    format_mlflow_error,
    get_artifact_root,
    get_database_path,
    has_error_code,
    is_embedded,
    is_server,
    is_transient_error,
    open_mlflow_client,
    parse_local_path,
    suppress_error_codes,
)

if TYPE_CHECKING:
    from mlflow import MlflowClient
    from mlflow.entities import Experiment, Metric

log = logging.getLogger(__name__)
RETRY_DELAY_SECONDS = 60  # each attempt to reach a stopped server takes several seconds
REPOSITORY_ROOT = Path(__file__).resolve().parents[3]


class RetryQueue:
    """Writes to MLflow, in order. A transient error postpones a write, and a rejection drops it."""

    def __init__(self) -> None:
        self._pending: deque[Callable[[], object]] = deque()
        self._retry_time = 0.0
        self._has_warned = False

    def submit(self, write: Callable[[], object]) -> None:
        from mlflow import MlflowException

        self._pending.append(write)
        if time.monotonic() >= self._retry_time:
            try:
                self.flush()
            except MlflowException, OSError:
                log.warning("MLflow is unavailable; continuing, and its records will be sent later")

    def flush(self) -> None:
        """Raises the error of a write that is still pending, or that of a full disk."""
        from mlflow import MlflowException

        while self._pending:
            try:
                self._pending[0]()
            except (MlflowException, OSError) as error:
                if is_transient_error(error):
                    self._retry_time = time.monotonic() + RETRY_DELAY_SECONDS
                    raise
                raise_if_disk_full(error)
                if has_error_code(error, "INVALID_PARAMETER_VALUE") or self._has_warned:
                    log.debug("MLflow rejected a record: %s", error)
                else:
                    log.warning("a record of this run is lost: %s", format_mlflow_error(error))
                    self._has_warned = True
            self._pending.popleft()
        self._retry_time = 0


class Run:
    def __init__(
        self,
        client: MlflowClient,
        name: str,
        datasets: Sequence[Dataset],
        run_id_path: StoragePath | None = None,
        parent: Run | None = None,
    ) -> None:
        """Resumes the run whose id is in `run_id_path`, or creates a run and writes its id there."""
        self.client = client
        self.id = ""
        self.artifact_uri = ""
        self.queue: RetryQueue = parent.queue if parent else RetryQueue()
        self._parent = parent
        self._experiment: Experiment = parent._experiment if parent else open_experiment(client)
        self._fingerprints: list[str] = (
            parent._fingerprints if parent else [data.compute_fingerprint() for data in datasets]
        )
        self._last_epoch = 0
        self._parameters: Mapping[str, str] = {}

        def open_run() -> None:
            if not (run_id_path and self._resume_run(run_id_path)):
                self._create_run(name, datasets, run_id_path)

        self._write_setup(open_run)

    def _write_setup(self, write: Callable[[], object]) -> None:
        """A top-level run is set up before training, so its errors are raised. A child run starts during a search."""
        if self._parent:
            self.queue.submit(write)
        else:
            write()

    def _resume_run(self, run_id_path: StoragePath) -> bool:
        if not run_id_path.exists():
            return False
        with suppress_error_codes("RESOURCE_DOES_NOT_EXIST", "INVALID_PARAMETER_VALUE"):  # deleted, or another MLflow's
            run = self.client.get_run(run_id_path.read().decode())
            if run.info.artifact_uri.startswith(self._experiment.artifact_location):  # or else the project has moved
                self.client.update_run(run.info.run_id, "RUNNING")
                self._last_epoch = len(self.client.get_metric_history(run.info.run_id, "train/loss"))
                self.id, self.artifact_uri, self._parameters = run.info.run_id, run.info.artifact_uri, run.data.params
        return bool(self.id)

    def _create_run(self, name: str, datasets: Sequence[Dataset], run_id_path: StoragePath | None) -> None:
        from mlflow.entities import Dataset as MlflowDataset
        from mlflow.entities import DatasetInput

        tags = {"data_fingerprint": "+".join(self._fingerprints), USER_TAG: get_user_name()} | get_code_version_tags()
        if self._parent:
            tags["mlflow.parentRunId"] = self._parent.id
        info = self.client.create_run(self._experiment.experiment_id, tags=tags, run_name=name).info
        self.id, self.artifact_uri = info.run_id, info.artifact_uri
        inputs = []
        for dataset, fingerprint in zip(datasets, self._fingerprints, strict=True):
            source = json.dumps({"uri": str(dataset.directory.resolve())})
            inputs.append(DatasetInput(MlflowDataset(dataset.name, fingerprint, "local", source)))
        if inputs:
            self.client.log_inputs(self.id, inputs)
        if run_id_path:
            run_id_path.write(self.id.encode())

    def log_config(self, config: Mapping[str, Any]) -> None:
        """For a top-level run, this raises if artifacts cannot be written."""
        self.log_parameters(config)
        self._write_setup(lambda: self.client.log_dict(self.id, json.loads(json.dumps(config)), "config.yaml"))

    def log_document(self, name: str, content: Any) -> None:
        self.queue.submit(lambda: self.client.log_dict(self.id, content, name))

    def log_parameters(self, parameters: Mapping[str, Any]) -> None:
        from mlflow.entities import Param

        records = [Param(name, str(value)) for name, value in parameters.items() if name not in self._parameters]
        self.queue.submit(lambda: self.client.log_batch(self.id, params=records))

    def set_tags(self, tags: Mapping[str, str]) -> None:
        from mlflow.entities import RunTag

        self.queue.submit(lambda: self.client.log_batch(self.id, tags=[RunTag(*tag) for tag in tags.items()]))

    def log_metrics(self, metrics: Mapping[str, float], step: int = 0, prefix: str = "") -> None:
        records = build_metric_records(metrics, step, prefix)
        self.queue.submit(lambda: self.client.log_batch(self.id, records))

    def log_epoch(self, epoch: int, metrics: Mapping[str, float]) -> bool:
        """Returns False for an epoch that is already logged: a resumed job may report it again."""
        if epoch <= self._last_epoch:
            return False
        self._last_epoch = epoch
        train_metrics = {name: metrics[name] for name in ("loss", "seconds")}
        self.log_metrics(train_metrics, epoch, "train/")
        self.log_metrics({name: value for name, value in metrics.items() if name not in train_metrics}, epoch, "dev/")
        return True

    def end(self, status: str = "FINISHED") -> None:
        self.queue.submit(lambda: self.client.set_terminated(self.id, status))


@contextmanager
def start_run(name: str, datasets: Sequence[Dataset], run_id_path: StoragePath | None = None) -> Iterator[Run]:
    """Raises before it yields if MLflow is unreachable or rejects this user."""
    with open_mlflow_client() as client:
        client.search_registered_models(max_results=1)  # the registry may have its own URI and permissions
        run = Run(client, name, datasets, run_id_path)
        try:
            yield run
        except BaseException as error:
            run.end(get_failure_status(error))
            if run_id_path and isinstance(error, KeyboardInterrupt):
                log.info("Interrupted. The same command goes on from the last checkpoint")
            raise
        run.end()


def get_failure_status(error: BaseException) -> str:
    return "FAILED" if isinstance(error, Exception) else "KILLED"


def open_experiment(client: MlflowClient) -> Experiment:
    """Returns an active experiment whose artifact location is not in another project's directory."""
    name = os.environ.get("MLFLOW_EXPERIMENT_NAME") or "slotwise"
    experiment = _get_or_create_experiment(client, name)
    location = parse_local_path(experiment.artifact_location)
    if not is_server() and location and location.name == ARTIFACT_DIRECTORY and location != get_artifact_root():
        if is_embedded():  # the project was moved or copied
            from slotwise.registry.database import relocate_artifacts

            relocate_artifacts(get_database_path(), experiment.artifact_location, get_artifact_root())
        else:  # several projects share one database
            name = f"{name} ({get_project_directory()})"
        experiment = _get_or_create_experiment(client, name)
    if experiment.lifecycle_stage != "active":
        raise SlotwiseError(
            f"the MLflow experiment {name!r} is deleted; set MLFLOW_EXPERIMENT_NAME to another name, "
            f"or run `mlflow experiments restore --experiment-id {experiment.experiment_id}` on its store"
        )
    return experiment


def _get_or_create_experiment(client: MlflowClient, name: str) -> Experiment:
    if experiment := client.get_experiment_by_name(name):
        return experiment
    location = None if is_server() else str(get_artifact_root())  # a database's default is ./mlruns
    with suppress_error_codes("RESOURCE_ALREADY_EXISTS"):  # another process has created it
        # Without the tag, the UI opens its view for language models.
        client.create_experiment(name, location, {"mlflow.experimentKind": "custom_model_development"})
    return client.get_experiment_by_name(name)


def sanitize_metric_name(name: str) -> str:
    """Slot names and file names come from the user, and MLflow allows few characters in a metric's name."""
    return re.sub(r"[^\w -]", "_", name)[:150]


def build_metric_records(metrics: Mapping[str, float], step: int, prefix: str) -> list[Metric]:
    from mlflow.entities import Metric

    timestamp = int(time.time() * 1000)
    return [Metric(prefix + sanitize_metric_name(name), value, timestamp, step) for name, value in metrics.items()]


@cache
def get_code_version_tags() -> dict[str, str]:
    package = distribution("slotwise")
    commit = json.loads(package.read_text("direct_url.json") or "{}").get("vcs_info", {}).get("commit_id")
    if (REPOSITORY_ROOT / "trackers").is_dir():
        with suppress(OSError, subprocess.CalledProcessError):
            command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
            commit = subprocess.check_output(command, cwd=REPOSITORY_ROOT, text=True, stderr=subprocess.DEVNULL).strip()
    tags = {"slotwise_version": package.version, "mlflow.source.name": "slotwise"}
    return tags | ({"mlflow.source.git.commit": commit} if commit else {})
