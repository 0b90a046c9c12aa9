"""The order of the training data. The batches are the same for any number of workers.

Parquet files are shuffled and grouped into buffers. The examples of a buffer are concatenated and cut into
`batch_size` lanes, and a batch takes one example from each lane. A worker has adjacent lanes, so it needs only some of
the buffer's files.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple, Protocol

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import StoragePath
from slotwise.training.distributed import DistributedContext

SORT_GROUP_SIZE = 32  # this many consecutive examples of a lane are sorted by length, to reduce padding


@dataclass(frozen=True)
class ParquetFiles:
    directory: StoragePath
    names: Sequence[str]
    example_counts: Sequence[int]  # of each file
    buffer_count: int  # the number of groups in which the files are loaded

    @property
    def example_count(self) -> int:
        return sum(self.example_counts)

    @property
    def fits_in_memory(self) -> bool:
        """If true, a worker reads every file once and keeps the examples for all epochs."""
        return self.buffer_count == 1

    def read_tables(self, file_indices: Iterable[int]) -> Iterator[pa.Table]:
        for index in file_indices:
            path = self.directory / self.names[index]
            try:
                with path.open() as file:
                    table = pq.ParquetFile(file).read(use_threads=False)
            except pa.ArrowInvalid as error:
                raise SlotwiseError(f"{path}: this file is damaged; remove it, and it is written again") from error
            yield table


# Called with a split's name, its files and the indices of those to read. Yields one table a file, in that order.
TableReader = Callable[[str, ParquetFiles, Sequence[int]], Iterator[pa.Table]]


def read_tables_in_process(split: str, files: ParquetFiles, file_indices: Sequence[int]) -> Iterator[pa.Table]:
    return files.read_tables(file_indices)


class ExampleSource(Protocol):
    @property
    def train_files(self) -> ParquetFiles: ...

    def decode_table(self, file_index: int, table: pa.Table) -> Sequence[Any]:
        """Returns the examples of one of `train_files`."""

    def get_length(self, example: Any) -> int:
        """Examples of similar length are batched together."""


ExamplesByFile = Mapping[int, Sequence[Any]]


class Batch(NamedTuple):
    examples_by_file: ExamplesByFile  # all that are loaded; consecutive batches share one object
    locations: list[list[int]]  # the file index and row of each example in this worker's part
    epoch: int
    step: int  # within the epoch
    start: int  # the number of examples before this batch, over all epochs and workers
    size: int  # over all workers
    is_filler: bool  # this worker has no part of a short batch, but must still join the gradient exchange

    @property
    def examples(self) -> list[Any]:
        return [self.examples_by_file[file][row] for file, row in self.locations]


class ShuffleBuffer:
    """One worker's view of the files that are shuffled together."""

    def __init__(
        self, files: ParquetFiles, file_indices: Sequence[int], batch_size: int, context: DistributedContext
    ) -> None:
        self._file_indices, self._batch_size = list(file_indices), batch_size
        self._counts = [files.example_counts[index] for index in file_indices]
        self.example_count, self.step_count = sum(self._counts), ceil(sum(self._counts) / batch_size)
        self._own_lanes = np.array_split(np.arange(batch_size), context.world_size)[context.rank].tolist()
        self._file_of_example = np.repeat(file_indices, self._counts)

    def list_required_files(self) -> list[int]:
        """The result does not depend on the epoch. A worker without examples needs one file for its fillers."""
        lanes = np.array_split(self._file_of_example, self._batch_size)
        required = {index for lane in self._own_lanes for index in lanes[lane].tolist()}
        return [index for index in self._file_indices if index in required] or self._file_indices[:1]

    def build_batches(
        self, examples_by_file: ExamplesByFile, seed: Sequence[int], get_length: Callable[[Any], int]
    ) -> Iterator[tuple[list[list[int]], int]]:
        """Yields this worker's `Batch.locations` of each batch, which may be none, and its size over all workers."""

        def get_length_at(location: list[int]) -> int:
            file, row = location
            return get_length(examples_by_file[file][row])

        rng = np.random.default_rng(seed)
        rows = np.concatenate([rng.permutation(count) for count in self._counts])
        locations = np.column_stack([self._file_of_example, rows])
        all_lanes = [rng.permutation(lane) for lane in np.array_split(locations, self._batch_size)]
        lanes = [all_lanes[lane].tolist() for lane in self._own_lanes]
        full_batch_count, remainder = divmod(self.example_count, self._batch_size)
        for lane in lanes:
            for start in range(0, full_batch_count, SORT_GROUP_SIZE):
                group = slice(start, min(start + SORT_GROUP_SIZE, full_batch_count))
                lane[group] = sorted(lane[group], key=get_length_at)
        for index in rng.permutation(self.step_count).tolist():
            size = self._batch_size if index < full_batch_count else remainder
            yield [lane[index] for lane in lanes if index < len(lane)], size


class DataLoader:
    def __init__(self, source: ExampleSource, seed: int, batch_size: int, context: DistributedContext) -> None:
        self._source, self._files = source, source.train_files
        self._seed, self._batch_size, self._context = seed, batch_size, context

    def list_file_indices(self) -> list[int]:
        """Returns the files that this worker reads, in order. The list is the same in every epoch."""
        if self._files.fits_in_memory:
            return list(range(len(self._files.names)))
        return [index for buffer in self._iterate_buffers(epoch=1) for index in buffer.list_required_files()]

    def iterate_batches(self, read_tables: TableReader, epoch_count: int, start: int = 0) -> Iterator[Batch]:
        """Yields the batches of all epochs, except those within the first `start` examples."""
        buffers = self._load_buffers(read_tables, epoch_count, start)
        for batches in buffers if self._files.fits_in_memory else _prefetch(buffers):
            yield from batches

    def _iterate_buffers(self, epoch: int) -> Iterator[ShuffleBuffer]:
        # Streamed files keep one order, because a worker's Ray Dataset is a fixed list of files.
        rng = np.random.default_rng([self._seed, epoch if self._files.fits_in_memory else 1])
        for indices in np.array_split(rng.permutation(len(self._files.names)), self._files.buffer_count):
            yield ShuffleBuffer(self._files, indices.tolist(), self._batch_size, self._context)

    def _load_buffers(self, read_tables: TableReader, epoch_count: int, start: int) -> Iterator[list[Batch]]:
        file_indices, epoch_size = self.list_file_indices(), self._files.example_count
        examples_by_file: ExamplesByFile = {}
        for epoch in range(start // epoch_size + 1, epoch_count + 1):
            must_read = not (self._files.fits_in_memory and examples_by_file)
            tables = read_tables("train", self._files, file_indices) if must_read else iter(())
            position, step = (epoch - 1) * epoch_size, 0
            for number, buffer in enumerate(self._iterate_buffers(epoch), 1):
                required = file_indices if self._files.fits_in_memory else buffer.list_required_files()
                indexed_tables = list(zip(required, tables, strict=False))
                if position + buffer.example_count <= start:  # trained on before the checkpoint
                    position, step = position + buffer.example_count, step + buffer.step_count
                    continue
                if must_read:
                    examples_by_file = {i: self._source.decode_table(i, table) for i, table in indexed_tables}
                del indexed_tables
                filler, batches = [[required[0], 0]], []
                seed = (self._seed, epoch, number)
                for locations, size in buffer.build_batches(examples_by_file, seed, self._source.get_length):
                    if position + size > start:
                        batch = Batch(examples_by_file, locations or filler, epoch, step, position, size, not locations)
                        batches.append(batch)
                    position, step = position + size, step + 1
                yield batches
            next(tables, None)  # lets the reader finish and release its resources


def _prefetch[Item](items: Iterator[Item]) -> Iterator[Item]:
    """Computes the next item in a thread while the caller uses the current one."""
    with ThreadPoolExecutor(1) as pool:
        pending = pool.submit(next, items, None)
        while (item := pending.result()) is not None:
            pending = pool.submit(next, items, None)
            yield item
