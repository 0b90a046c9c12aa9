"""Ray Train's callback. It runs in the controller actor, so it passes the workers' reports to the driver in a file."""

import json
from contextlib import suppress
from typing import Any

from ray.train import UserCallback

from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import StoragePath
from slotwise.runtime.resources import get_cluster_capacity
from slotwise.runtime.session import summarize_ray_error

MAX_FAILURES = 3  # without a new checkpoint between them


class WorkerError(Exception):
    """An exception that a retry would repeat. The message is the worker's traceback."""


class InsufficientCpusError(Exception):
    """The cluster has lost a node, and can no longer provide the CPUs that the workers reserve."""


class TrainingCancelledError(Exception):
    pass


class MonitorCallback(UserCallback):
    """An exception from a hook ends the run without a retry, and reaches the driver in a `ControllerError`."""

    def __init__(self, active_file: StoragePath, report_file: StoragePath, reserved_cpus: float) -> None:
        """The driver cancels the run by removing `active_file`."""
        self._active_file, self._report_file, self._reserved_cpus = active_file, report_file, reserved_cpus
        self._report: dict[str, Any] = {"restart_count": 0}
        self._failures_since_checkpoint = 0

    def after_report(self, run_context: Any, metrics: list[dict[str, Any]], checkpoint: Any) -> None:
        if checkpoint:
            self._failures_since_checkpoint = 0
        self._publish(metrics[0])

    def after_exception(self, run_context: Any, worker_exceptions: dict[int, Exception]) -> None:
        # A worker cannot return such an error as its result: the others would wait for it, and only rank 0's is kept.
        for error in worker_exceptions.values():
            if isinstance(error, SlotwiseError | WorkerError):
                raise error
        self._failures_since_checkpoint += 1
        if self._failures_since_checkpoint > MAX_FAILURES:
            raise summarize_ray_error("training", next(iter(worker_exceptions.values())))
        self._publish({"restart_count": self._report["restart_count"] + 1})
        if self._reserved_cpus > get_cluster_capacity()[0]:
            raise InsufficientCpusError

    def _publish(self, update: dict[str, Any]) -> None:
        self._report |= update
        with suppress(OSError):  # each report includes the earlier ones, so a storage failure need not end the run
            if not self._active_file.exists():
                raise TrainingCancelledError
            self._report_file.write(json.dumps(self._report).encode())
