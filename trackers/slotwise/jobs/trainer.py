"""Runs Ray Train from the driver, or from a Tune trial that has several workers."""

import json
import threading
import time
import uuid
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import ray
import ray.train

from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import StoragePath
from slotwise.jobs.datasets import create_execution_options
from slotwise.jobs.directory import JobDirectory
from slotwise.jobs.monitor import InsufficientCpusError, MonitorCallback, WorkerError
from slotwise.jobs.workers import WorkerConfig, train_loop_per_worker
from slotwise.runtime import ray_compat
from slotwise.runtime.resources import compute_cpu_fraction, is_external_cluster
from slotwise.runtime.session import silence_ray_logs, summarize_ray_error

POLL_SECONDS = 0.2
STOP_TIMEOUT_SECONDS = 120
MONITOR_DIRECTORY, ACTIVE_SUFFIX, REPORT_SUFFIX = "monitor", ".active", ".json"


@dataclass(frozen=True)
class TrainerReport:
    """Rank 0's latest `ray.train.report`, with the number of restarts."""

    restart_count: int = 0
    fraction: float = 0.0
    history: Sequence[Mapping[str, float]] = ()
    workers: Sequence[Mapping[str, Any]] = ()


def run_trainer(
    config: WorkerConfig,
    datasets: Mapping[str, Any],
    worker_count: int,
    use_gpus: bool,
    on_report: Callable[[TrainerReport], None],
) -> None:
    """Trains from the last checkpoint in `config.directory`, and calls `on_report` in this thread."""
    monitor_directory = config.directory.path / MONITOR_DIRECTORY
    while True:
        monitor_directory.remove()  # cancels what an interrupted call left running
        name = uuid.uuid4().hex
        active_file, report_file = (monitor_directory / (name + suffix) for suffix in (ACTIVE_SUFFIX, REPORT_SUFFIX))
        active_file.write(b"")
        report_file.write(b"{}")
        try:
            trainer = _create_trainer(config, datasets, worker_count, use_gpus, active_file, report_file)
            return _fit_and_poll(trainer, report_file, on_report)
        except ray.train.TrainingFailedError as error:
            cause = getattr(error, "controller_failure", error)
            if isinstance(cause, SlotwiseError | WorkerError):
                raise cause.with_traceback(None) from None
            if not isinstance(cause, InsufficientCpusError):  # which a smaller reservation solves
                raise summarize_ray_error("training", error) from error
        finally:
            active_file.remove()


def stop_trainer(directory: JobDirectory) -> None:
    """Cancels another process's `run_trainer`, and waits until its workers have released their resources."""
    monitor_directory = directory.path / MONITOR_DIRECTORY
    for file in monitor_directory.list_files(ACTIVE_SUFFIX):
        (monitor_directory / file.base_name).remove()
    deadline = time.monotonic() + STOP_TIMEOUT_SECONDS
    while monitor_directory.list_files(REPORT_SUFFIX) and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)


def _create_trainer(
    config: WorkerConfig,
    datasets: Mapping[str, Any],
    worker_count: int,
    use_gpus: bool,
    active_file: StoragePath,
    report_file: StoragePath,
) -> Any:
    min_workers = config.min_workers or worker_count
    cpus = 0 if use_gpus else compute_cpu_fraction(min_workers)
    storage = config.directory.path
    trainer = ray_compat.create_torch_trainer(
        train_loop_per_worker,
        train_loop_config={"worker_config": ray.put(config)},  # a reference, which the controller need not unpickle
        datasets=dict(datasets),
        dataset_config=ray.train.DataConfig(datasets_to_split=[], execution_options=create_execution_options()),
        torch_config=ray_compat.create_torch_config(
            "nccl" if use_gpus else "gloo", "env" if is_external_cluster() else "file"
        ),
        scaling_config=ray.train.ScalingConfig(
            num_workers=(min_workers, worker_count) if config.min_workers else worker_count,
            use_gpu=use_gpus,
            resources_per_worker={"GPU": 1} if use_gpus else {"CPU": cpus},
        ),
        run_config=ray.train.RunConfig(
            name="train",  # a trainer with the same name and storage resumes
            storage_path=storage.path,
            storage_filesystem=storage.filesystem,
            checkpoint_config=ray.train.CheckpointConfig(num_to_keep=1),
            callbacks=[MonitorCallback(active_file, report_file, reserved_cpus=cpus * min_workers)],
            failure_config=ray.train.FailureConfig(
                max_failures=-1,  # the callback limits the failures between two checkpoints
                # Each of these is a minute of waiting for resources, and an autoscaler may need several.
                controller_failure_limit=15 if is_external_cluster() else 3,
            ),
        ),
    )
    silence_ray_logs()
    return trainer


def _fit_and_poll(trainer: Any, report_file: StoragePath, on_report: Callable[[TrainerReport], None]) -> None:
    """`fit` runs in another thread, because in the main thread it takes over Ctrl-C and exits with status 0."""
    result: Future[None] = Future()
    final_report: TrainerReport | None = None

    def fit() -> None:
        nonlocal final_report
        try:
            try:
                trainer.fit()
            finally:
                final_report = _read_report(report_file)
                report_file.remove()  # tells `stop_trainer` that the run has ended
            result.set_result(None)
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=fit, daemon=True).start()
    previous_report, is_done = TrainerReport(), False
    while not is_done:
        is_done = bool(wait([result], POLL_SECONDS).done)
        report = final_report if is_done else _read_report(report_file)
        if report and report != previous_report:
            on_report(report)
            previous_report = report
    result.result()


def _read_report(file: StoragePath) -> TrainerReport | None:
    """Returns None if the file is missing, or was replaced between an object store's size and content requests."""
    with suppress(OSError, ValueError):
        return TrainerReport(**json.loads(file.read()))
    return None
