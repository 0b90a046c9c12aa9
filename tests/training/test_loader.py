from dataclasses import dataclass, field
from itertools import chain

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotwise.training.distributed import DistributedContext
from slotwise.training.loader import DataLoader, ParquetFiles
from slotwise.training.tracking import sample_dialogues


@dataclass
class NumberedSource:
    """Each example is its (file index, row). A "table" is the file's index."""

    train_files: ParquetFiles
    reads: list[int] = field(default_factory=list)

    def read_tables(self, split, files, file_indices):
        for index in file_indices:
            self.reads.append(index)
            yield index

    def decode_table(self, file_index, table):
        assert table == file_index
        return [(file_index, row) for row in range(self.train_files.example_counts[file_index])]

    def get_length(self, example):
        return example[1] % 7


def create_source(counts, buffer_count):
    return NumberedSource(ParquetFiles(None, [""] * len(counts), counts, min(buffer_count, len(counts))))


def list_batches(source, batch_size, world_size=1, epoch_count=1, start=0):
    """Returns the examples of each step over all workers."""
    loaders = [DataLoader(source, 0, batch_size, DistributedContext(rank, world_size)) for rank in range(world_size)]
    steps = list(zip(*(one.iterate_batches(source.read_tables, epoch_count, start) for one in loaders), strict=True))
    assert all(batch.examples for step in steps for batch in step)
    batches = [[example for batch in step if not batch.is_filler for example in batch.examples] for step in steps]
    assert [{batch.size for batch in step} for step in steps] == [{len(batch)} for batch in batches]
    return batches


COUNTS = st.lists(st.integers(1, 40), min_size=1, max_size=12)


@settings(max_examples=40)
@given(COUNTS, st.integers(1, 5), st.integers(1, 20), st.integers(2, 7))
def test_batches_do_not_depend_on_world_size_and_cover_each_example_once(counts, buffer_count, batch_size, world_size):
    source = create_source(counts, buffer_count)
    expected = list_batches(source, batch_size)
    assert list_batches(source, batch_size, world_size) == expected
    assert sorted(chain(*expected)) == [(file, row) for file, count in enumerate(counts) for row in range(count)]
    assert max(map(len, expected)) <= batch_size


@settings(max_examples=40)
@given(COUNTS, st.integers(1, 5), st.integers(1, 20), st.floats(0, 1))
def test_start_skips_exactly_the_consumed_batches(counts, buffer_count, batch_size, fraction):
    source = create_source(counts, buffer_count)
    batches = list_batches(source, batch_size, epoch_count=2)
    step = int(fraction * len(batches))
    assert list_batches(source, batch_size, epoch_count=2, start=sum(map(len, batches[:step]))) == batches[step:]


def test_each_streamed_file_is_read_by_one_worker_once_an_epoch():
    source = create_source([32] * 16, buffer_count=2)
    batches = list_batches(source, 16, world_size=4, epoch_count=2)
    assert sorted(source.reads) == sorted([*range(16)] * 2)
    assert batches[:32] != batches[32:]


def test_files_that_fit_in_memory_are_read_once():
    source = create_source([32] * 4, buffer_count=1)
    list_batches(source, 16, epoch_count=3)
    assert source.reads == [0, 1, 2, 3]


@pytest.mark.parametrize(("max_turns", "expected"), [(1, [0]), (9, [0, 4, 8]), (8, [0, 5]), (99, list(range(12)))])
def test_dev_sample_has_evenly_spaced_whole_dialogues(max_turns, expected):
    table = pa.table({"dialogue_index": sorted([*range(12)] * 3)})
    sample = pa.concat_tables(sample_dialogues([table[:15], table[15:]], len(table), max_turns))
    assert sample["dialogue_index"].to_pylist() == sorted(expected * 3)
