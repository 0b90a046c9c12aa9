"""The Parquet files of a job as Ray Datasets, and the tables that a worker gets from them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise

import pyarrow as pa
import pyarrow.compute as pc
import ray.data

from slotwise.runtime.session import silence_ray_logs
from slotwise.training.distributed import DistributedContext
from slotwise.training.loader import DataLoader, ParquetFiles
from slotwise.training.loop import TrainingData

MAX_QUEUED_BYTES = 200_000_000  # of blocks that wait for one worker
MAX_BLOCK_BYTES = 16_000_000


def create_datasets(data: TrainingData, seed: int, batch_size: int, world_size: int) -> dict[str, ray.data.Dataset]:
    """Returns one dataset of the train split for each rank, and one of dev.

    Ray's own splitting is not used: it drops rows, and which rank gets which block depends on timing.
    """
    silence_ray_logs()
    datasets = {}
    for rank in range(world_size):
        if (name := _get_dataset_name("train", data.train_files, rank)) not in datasets:
            loader = DataLoader(data, seed, batch_size, DistributedContext(rank, world_size))
            datasets[name] = _read_files(data.train_files, loader.list_file_indices())
    if data.dev_files:
        datasets["dev"] = _read_files(data.dev_files, range(len(data.dev_files.names)))
    return datasets


def create_execution_options() -> ray.data.ExecutionOptions:
    options = ray.data.ExecutionOptions(preserve_order=True)
    options.resource_limits = options.resource_limits.copy(object_store_memory=MAX_QUEUED_BYTES)
    return options


def list_dataset_names(data: TrainingData, rank: int) -> dict[str, str]:
    """Returns the key in the result of `create_datasets` for each split that `rank` reads."""
    return {"train": _get_dataset_name("train", data.train_files, rank)} | ({"dev": "dev"} if data.dev_files else {})


def read_tables(
    iterators: Mapping[str, ray.data.DataIterator], split: str, files: ParquetFiles, file_indices: Sequence[int]
) -> Iterator[pa.Table]:
    """With `iterators` bound, this is a `TableReader`. It undoes Ray Data's merging and splitting of files."""
    blocks = iterators[split].iter_batches(batch_size=None, batch_format="pyarrow", prefetch_batches=0)
    slices_by_file = groupby(_slice_by_path(blocks), key=lambda table: table["path"][0].as_py())
    for index, (path, slices) in zip(file_indices, slices_by_file, strict=True):
        if not path.endswith(files.names[index]):
            raise RuntimeError(f"expected {files.names[index]} from Ray Data, but got {path}")
        yield pa.concat_tables(slices)


def _slice_by_path(blocks: Iterator[pa.Table]) -> Iterator[pa.Table]:
    for block in blocks:
        run_ends = pc.run_end_encode(block["path"].combine_chunks()).run_ends.to_pylist()
        yield from (block[start:end] for start, end in pairwise([0, *run_ends]))


def _get_dataset_name(split: str, files: ParquetFiles, rank: int) -> str:
    return split if files.fits_in_memory else f"{split}-{rank}"


def _read_files(files: ParquetFiles, file_indices: Sequence[int]) -> ray.data.Dataset:
    paths = [(files.directory / files.names[index]).path for index in file_indices]
    context = ray.data.DataContext.get_current().copy()
    context.execution_options = create_execution_options()
    context.target_max_block_size = MAX_BLOCK_BYTES
    context.use_datasource_v2 = False  # V2 packs row groups by size, so it does not keep the order of `paths`
    with ray.data.DataContext.current(context):
        if files.fits_in_memory:  # starting processes to read these would take longer than many epochs do
            tables = zip(paths, files.read_tables(file_indices), strict=True)
            return ray.data.from_blocks([t.append_column("path", pa.repeat(path, t.num_rows)) for path, t in tables])
        return ray.data.read_parquet(
            paths,
            filesystem=files.directory.filesystem,
            include_paths=True,
            partitioning=None,
            override_num_blocks=1,  # one task streams all files; Ray would end the idle process between several
            num_cpus=0,  # the workers that wait for it may hold every CPU
        )
