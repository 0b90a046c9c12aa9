"""What runs in a Ray Train worker, or in a Tune trial that has one worker."""

import gc
import os
import tempfile
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

import ray
import ray.train
import ray.train.torch
import torch

from slotwise.common.errors import SlotwiseError, raise_if_disk_full
from slotwise.common.storage import StoragePath
from slotwise.jobs.datasets import list_dataset_names, read_tables
from slotwise.jobs.directory import TRAINED_BUNDLE, JobDirectory
from slotwise.jobs.monitor import WorkerError
from slotwise.models.bundle import Bundle
from slotwise.runtime.resources import count_threads_per_process
from slotwise.training.checkpoint import CHECKPOINT_FILE, Checkpoint
from slotwise.training.distributed import DistributedContext
from slotwise.training.loader import read_tables_in_process
from slotwise.training.loop import Progress, TrainerOptions, TrainingData, fit

MIN_REPORT_SECONDS = 0.5  # Ray Train blocks a worker that reports more often than the controller polls


@dataclass(frozen=True)
class WorkerConfig:
    data: TrainingData
    untrained: Bundle
    seed: int
    directory: JobDirectory  # gets the trained bundle
    thread_count: int
    min_workers: int | None = None  # of an elastic job, which has no Ray Datasets, since they are split by rank


def train_loop_per_worker(train_loop_config: dict[str, Any]) -> None:
    config: WorkerConfig = ray.get(train_loop_config["worker_config"])
    context = DistributedContext.from_process_group()
    with classify_errors():
        device = str(ray.train.torch.get_device()) if torch.cuda.is_available() else "cpu"
        gpus = [str(gpu) for gpu in ray.get_gpu_ids()]
        worker = {"node": ray.util.get_node_ip_address(), "pid": os.getpid(), "gpus": gpus, "device": device}
        workers = context.all_gather(worker)

        def report(progress: Progress, checkpoint: Checkpoint | None) -> None:
            with save_temporary_checkpoint(checkpoint, ray.train.Checkpoint) as stored:
                ray.train.report(asdict(progress) | {"workers": workers}, checkpoint=stored)

        names = {} if config.min_workers else list_dataset_names(config.data, context.rank)
        iterators = {split: ray.train.get_dataset_shard(name) for split, name in names.items()}
        run_training(config, device, iterators, ray.train.get_checkpoint(), report, MIN_REPORT_SECONDS, _is_preempted)


def _is_preempted() -> bool:
    return ray.train.get_preemption_info() is not None


def run_training(
    config: WorkerConfig,
    device: str,
    iterators: Mapping[str, Any],
    ray_checkpoint: Any,
    on_report: Callable[[Progress, Checkpoint | None], None],
    min_report_seconds: float = 0,
    is_preempted: Callable[[], bool] = lambda: False,
) -> None:
    """Trains from `ray_checkpoint`, if there is one, on the Ray Data iterator of each split, and saves the bundle."""
    gc.set_threshold(50_000)  # the examples are millions of long-lived objects
    torch.set_num_threads(config.thread_count)
    checkpoint_file = config.directory.find_v1_checkpoint()
    if ray_checkpoint:
        checkpoint_file = StoragePath(ray_checkpoint.filesystem, ray_checkpoint.path) / CHECKPOINT_FILE
    context = DistributedContext.from_process_group()
    options = TrainerOptions(
        device,
        read_tables_in_process if config.min_workers else partial(read_tables, iterators),
        checkpoint_file,
        on_report,
        is_preempted=is_preempted,
        min_report_seconds=min_report_seconds,
        cpu_scoring_threads=max(config.thread_count, count_threads_per_process(context.world_size)),
    )
    bundle = fit(config.data, config.untrained, config.seed, options)
    if context.is_rank_zero:
        config.directory.save_bundle(TRAINED_BUNDLE, bundle)


@contextmanager
def save_temporary_checkpoint(checkpoint: Checkpoint | None, checkpoint_class: Any) -> Iterator[Any]:
    """Yields `checkpoint` as an instance of Train's or Tune's `checkpoint_class`, or None if it is None."""
    if checkpoint is None:
        yield None
        return
    with tempfile.TemporaryDirectory() as directory:
        checkpoint.save(StoragePath.from_uri(Path(directory, CHECKPOINT_FILE)))
        yield checkpoint_class.from_directory(directory)


@contextmanager
def classify_errors() -> Iterator[None]:
    """Raises SlotwiseError or WorkerError unless a retry can help, as after a lost peer or a storage failure."""
    try:
        yield
    except SlotwiseError, WorkerError:
        raise
    except torch.OutOfMemoryError as error:
        raise SlotwiseError("a GPU ran out of memory; raise `accumulation_steps`, or lower `batch_size`") from error
    except Exception as error:
        raise_if_disk_full(error)
        is_lost_peer = isinstance(error, RuntimeError) and "gloo" in str(error).lower()  # gloo has no error class
        if is_lost_peer or isinstance(error, torch.distributed.DistError | ray.exceptions.RayError | OSError):
            raise
        raise WorkerError(f"a training worker failed:\n{traceback.format_exc()}") from None
