"""Extraction of region features from many images, as a streaming Ray Data pipeline."""

import logging
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import batched, chain
from math import ceil
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import ray
import ray.data

from slotwise.common.errors import SlotwiseError, raise_collected_errors
from slotwise.common.progress import track_progress
from slotwise.common.serialization import SerializedModule
from slotwise.common.storage import get_storage_root
from slotwise.data.dataset import Dataset
from slotwise.dialogue.turns import read_image
from slotwise.runtime.resources import (
    MIN_CPU_FRACTION,
    check_storage,
    count_free_cpus,
    get_cluster_capacity,
    get_node_options,
    is_external_cluster,
    log_missing_resources,
    resolve_gpu_usage,
)
from slotwise.runtime.session import ray_runtime, summarize_ray_error
from slotwise.vision.extraction import CpuExtractor, FeatureComputer, decode_batch, load_pixels, write_batch
from slotwise.vision.extractor import ExtractorConfig
from slotwise.vision.feature_store import FeatureStore, compute_image_key, get_copy_key

log = logging.getLogger(__name__)
# A batch becomes one Parquet file, and is the most work that a killed worker loses.
MIN_CPU_BATCH_SIZE, MIN_GPU_BATCH_SIZE, MAX_BATCH_PIXELS = 32, 128, 512 * 256**2
MIN_BATCHES_PER_WORKER = 32  # a batch grows beyond its minimum size only if each worker keeps this many
MIN_IMAGES_PER_CPU_WORKER, MIN_IMAGES_PER_GPU_WORKER = 16, 1000
MIN_IMAGES_PER_ADDED_WORKER = 20_000  # of a cluster that grows; a node takes minutes to start
MAX_READ_TASKS = 8
HASH_THREAD_COUNT, HASH_CHUNK_SIZE = 8, 256


class Extraction(NamedTuple):
    store: FeatureStore
    keys: dict[Path, str]
    computed_count: int
    seconds: float


class PoolConfig(NamedTuple):
    worker_count: int
    max_worker_count: int  # if the cluster grows
    thread_count: int  # of each worker
    batch_size: int


def locate_catalog_images(dataset: Dataset) -> dict[Path, str]:
    """The `FILE:LINE` location of each catalog image."""
    return {product.path: f"{dataset.catalog_file}:{product.line}" for product in dataset.require_catalog()}


def extract_features(
    locations: Mapping[Path, str],
    extractor: ExtractorConfig | SerializedModule,
    copies: int = 0,
    gpus: bool | None = None,
) -> Extraction:
    """Computes the features that the store lacks, for each image and for `copies` distorted copies of it.

    `locations` maps each image's path to the `FILE:LINE` that error messages cite. `extractor` may be a bundle's
    backbone. `gpus=None` uses GPUs if the cluster has any.
    """
    keys, errors = _compute_keys(list(locations))
    with ray_runtime():
        check_storage()
        use_gpus = resolve_gpu_usage(1, gpus)
        start_time = time.perf_counter()
        if isinstance(extractor, SerializedModule):
            store = FeatureStore.from_backbone(get_storage_root(), extractor)
        else:
            store = FeatureStore.open(get_storage_root(), extractor, gpus=use_gpus)
        store.directory.remove_stale_temporary_files()
        paths = {get_copy_key(key, copy): path for copy in range(copies + 1) for path, key in keys.items()}
        # Keys are hashes, so sorting by key makes each file a random sample, however the catalog is ordered.
        missing_keys = sorted(paths.keys() - store.list_keys(), key=lambda key: (key.partition("-")[2], key))
        description = f"{len(keys)} images" + (f" and {copies * len(keys)} distorted copies" if copies else "")
        log.info("%s: %d to extract, %d reused", description, len(missing_keys), len(paths) - len(missing_keys))
        if missing_keys:
            stored_keys = _run_pipeline({key: paths[key] for key in missing_keys}, store, use_gpus)
            errors |= {
                paths[key]: _describe_failure(paths[key], key, store) for key in missing_keys if key not in stored_keys
            }
        store.update_index()
    messages = [f"{location}: {errors[path]}" for path, location in locations.items() if path in errors]
    raise_collected_errors(messages, "the features of all other images are stored")
    return Extraction(store, keys, len(missing_keys), time.perf_counter() - start_time)


def _compute_keys(paths: Sequence[Path]) -> tuple[dict[Path, str], dict[Path, str]]:
    """The key of each readable image, and the error message of each other one."""

    def compute_key(path: Path) -> str | SlotwiseError:
        try:
            return compute_image_key(read_image(path))
        except SlotwiseError as error:
            return error

    with ThreadPoolExecutor(HASH_THREAD_COUNT) as pool:  # reading and hashing release the GIL
        chunks = pool.map(lambda chunk: list(map(compute_key, chunk)), batched(paths, HASH_CHUNK_SIZE, strict=False))
        results = dict(zip(paths, chain.from_iterable(chunks), strict=True))
    keys = {path: result for path, result in results.items() if isinstance(result, str)}
    return keys, {path: str(result) for path, result in results.items() if path not in keys}


def _describe_failure(path: Path, key: str, store: FeatureStore) -> str:
    """Decodes an image that the pipeline omitted again, for the error message."""
    try:
        load_pixels(str(path), key, store.assets["pixels"])
    except SlotwiseError as error:
        return str(error)
    return f"{path}: the file was unreadable during extraction; run the command again"


def configure_pool(image_count: int, side: int, cpus: int, gpus: int | None) -> PoolConfig:
    """`cpus` and `gpus` are what the cluster has now, which may be 0. With `gpus=None`, the pool runs on CPUs."""
    use_gpus = gpus is not None
    threads = 1 if use_gpus or cpus <= 8 else 4  # single threads scale best, but each worker holds a model in memory
    min_images_per_worker = MIN_IMAGES_PER_GPU_WORKER if use_gpus else MIN_IMAGES_PER_CPU_WORKER
    worker_count = max(1, min(cpus // threads if gpus is None else gpus, image_count // min_images_per_worker))
    batch_size = min(image_count // (worker_count * MIN_BATCHES_PER_WORKER), MAX_BATCH_PIXELS // side**2)
    batch_size = max(batch_size, MIN_GPU_BATCH_SIZE if use_gpus else MIN_CPU_BATCH_SIZE)
    # Every worker gets the same number of batches, so that they finish together.
    batch_count = worker_count * ceil(image_count / (worker_count * batch_size))
    max_worker_count = max(worker_count, image_count // MIN_IMAGES_PER_ADDED_WORKER)
    return PoolConfig(worker_count, max_worker_count, threads, ceil(image_count / batch_count))


def _run_pipeline(paths: Mapping[str, Path], store: FeatureStore, use_gpus: bool) -> set[str]:
    """`paths` has the image file of each key. Returns the keys that were stored."""
    cpus, gpus = get_cluster_capacity()
    use_gpus = use_gpus and not store.directory.name.endswith("int8")  # the int8 kernels run only on CPUs
    pool = configure_pool(len(paths), store.assets["pixels"], cpus, gpus if use_gpus else None)
    log_missing_resources(1, use_gpus)
    images = ray.data.from_blocks(
        [
            pa.table({"key": keys, "path": [str(paths[key]) for key in keys]})
            for keys in batched(paths, pool.batch_size, strict=False)
        ]
    )
    actors = ray.data.ActorPoolStrategy(
        min_size=1 if is_external_cluster() else pool.worker_count,
        initial_size=pool.worker_count,
        max_size=pool.max_worker_count if is_external_cluster() else pool.worker_count,
        max_concurrent_calls_per_actor=2 if use_gpus else 1,  # one batch is serialized while the next one runs
    )
    if is_external_cluster():
        images = images.map_batches(
            _add_content_column,
            fn_args=[Path.cwd()],
            batch_size=None,
            batch_format="pyarrow",
            compute=ray.data.TaskPoolStrategy(
                size=MAX_READ_TASKS if use_gpus else min(pool.worker_count, MAX_READ_TASKS)
            ),
            **get_node_options(),
        )
    results = (_map_on_gpus if use_gpus else _map_on_cpus)(images, store, pool, actors)
    stored_keys: set[str] = set()
    try:
        with track_progress("Extracting regions", len(paths)) as advance:
            for batch in results.iter_batches(batch_size=None, prefetch_batches=0):
                stored_keys.update(batch["key"])
                advance(len(batch["key"]))
    except ray.exceptions.RayError as error:
        raise summarize_ray_error("extraction", error) from error
    return stored_keys


def _map_on_cpus(
    images: ray.data.Dataset, store: FeatureStore, pool: PoolConfig, actors: ray.data.ActorPoolStrategy
) -> ray.data.Dataset:
    return images.map_batches(
        CpuExtractor,
        fn_constructor_args=(store, pool.thread_count),
        compute=actors,
        batch_size=pool.batch_size,
        num_cpus=_fit_cpu_reservation(pool.thread_count, pool.worker_count),
    )


def _map_on_gpus(
    images: ray.data.Dataset, store: FeatureStore, pool: PoolConfig, actors: ray.data.ActorPoolStrategy
) -> ray.data.Dataset:
    """CPU tasks decode before the GPU actors, and compress and write after them."""
    task_options = {"fn_args": [store], "batch_size": pool.batch_size, "num_cpus": _fit_cpu_reservation(1, 1)}
    features = images.map_batches(decode_batch, **task_options).map_batches(
        FeatureComputer,
        fn_constructor_args=(store, pool.thread_count, True),
        compute=actors,
        batch_size=pool.batch_size,
        num_cpus=0,
        num_gpus=1,
    )
    return features.map_batches(write_batch, **task_options)


def _fit_cpu_reservation(cpus: int, process_count: int) -> float:
    """A running server's replicas reserve CPUs, and a pool that does not fit would never be scheduled."""
    return cpus if count_free_cpus() >= cpus * process_count or not get_cluster_capacity()[0] else MIN_CPU_FRACTION


def _add_content_column(batch: pa.Table, working_directory: Path) -> pa.Table:
    """Runs on the driver's node, the only one that must have the image files."""

    def read_content(path: str) -> bytes | None:
        with suppress(SlotwiseError):  # `decode_batch` then omits the image
            return read_image(working_directory / path)
        return None

    return batch.append_column("content", pa.array(map(read_content, batch["path"].to_pylist()), pa.large_binary()))
