"""The connected cluster's resources and storage."""

import logging
import os
import uuid
from pathlib import Path
from typing import Any

import ray

from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import get_storage_root
from slotwise.runtime.session import EXTERNAL_CLUSTER_VARIABLE

log = logging.getLogger(__name__)
MAX_WORKERS_PER_CPU = 4
MIN_CPU_FRACTION = 0.01


def is_external_cluster() -> bool:
    """Whether tasks may run on other machines, as in any session that the caller opened with `ray.init`."""
    value = os.environ.get(EXTERNAL_CLUSTER_VARIABLE)
    return ray.is_initialized() if value is None else value == "1"


def get_cluster_capacity() -> tuple[int, int]:
    """The current numbers of CPUs and GPUs. Ray does not report how many an autoscaler could add."""
    resources = ray.cluster_resources()
    return int(resources.get("CPU", 0)), int(resources.get("GPU", 0))


def count_free_cpus() -> int:
    resources = ray.cluster_resources().get("CPU", 0)
    return int(resources) - int(resources - ray.available_resources().get("CPU", 0))


def resolve_gpu_usage(worker_count: int, gpus: bool | None) -> bool:
    """Whether to use GPUs; `gpus=None` uses any that exist now.

    Raises for a request that an embedded Ray cannot schedule. An external cluster may grow, so any request is valid.
    """
    cpu_count, gpu_count = get_cluster_capacity()
    gpus = gpu_count > 0 if gpus is None else gpus
    if is_external_cluster():
        return gpus
    if gpus and not gpu_count:
        raise SlotwiseError("--gpus: this machine has no GPU; leave the option out, or set RAY_ADDRESS to a cluster")
    if worker_count > (max_workers := gpu_count if gpus else MAX_WORKERS_PER_CPU * cpu_count):
        fix = f"use at most {max_workers}" + (", or --no-gpus" if gpus else "")
        raise SlotwiseError(f"{worker_count} workers: this machine has {cpu_count} CPUs and {gpu_count} GPUs; {fix}")
    return gpus


def log_missing_resources(worker_count: int, use_gpus: bool) -> None:
    """Warns if `worker_count` workers cannot start until the cluster grows."""
    cpu_count, gpu_count = get_cluster_capacity()
    if use_gpus and gpu_count < worker_count:
        message = "waiting for GPUs: the job needs %d and the cluster has %d; if no autoscaler adds any, use %s"
        log.warning(message, worker_count, gpu_count, f"--workers {gpu_count}" if gpu_count else "--no-gpus")
    elif not use_gpus and worker_count > MAX_WORKERS_PER_CPU * cpu_count:
        message = "waiting for CPUs: the job needs %d and the cluster has %d; to wait for GPUs instead, use --gpus"
        log.warning(message, worker_count, cpu_count)


def compute_cpu_fraction(process_count: int) -> float:
    """The `num_cpus` with which `process_count` processes can be scheduled at once. Ray never oversubscribes.

    Where they cannot all run until the cluster grows, it is 1, so that an autoscaler adds a CPU for each.
    """
    if process_count > MAX_WORKERS_PER_CPU * get_cluster_capacity()[0]:
        return 1.0
    return max(MIN_CPU_FRACTION, min(1.0, int(90 * count_free_cpus() / process_count) / 100))


def count_threads_per_process(process_count: int) -> int:
    """The thread count for each of `process_count` busy processes, limited by the smallest node's CPUs."""
    nodes = [node["Resources"]["CPU"] for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU")]
    return max(1, min(int(sum(nodes)) // process_count, int(min(nodes, default=1)), 8))


def get_node_options(node: str | None = None) -> dict[str, Any]:
    """The options that pin a task or actor to the node with the id `node`; by default, to this node."""
    return {"num_cpus": 0, "label_selector": {"ray.io/node-id": node or ray.get_runtime_context().get_node_id()}}


def check_storage() -> None:
    """Raises if some node does not mount the storage directory, because that node's results would be lost."""
    driver_node_id = ray.get_runtime_context().get_node_id()
    other_nodes = [node for node in ray.nodes() if node["Alive"] and node["NodeID"] != driver_node_id]
    if not other_nodes or not (storage_root := get_storage_root()).is_local:
        return
    (probe := storage_root / f"probe-{uuid.uuid4().hex}").write(b"")
    try:
        is_visible = ray.get(
            [
                ray.remote(os.path.exists).options(**get_node_options(n["NodeID"])).remote(probe.path)
                for n in other_nodes
            ]
        )
    finally:
        Path(probe.path).unlink()
    if not all(is_visible):
        raise SlotwiseError(
            f"the node {other_nodes[is_visible.index(False)]['NodeManagerAddress']} cannot see {storage_root}; "
            "set SLOTWISE_STORAGE to a directory that every node mounts, or to s3://bucket/path"
        )
