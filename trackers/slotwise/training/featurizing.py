"""Converts training batches to arrays, in the training process or ahead of it in forked processes."""

import gc
import sys
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, tee

import numpy as np
import torch
import torch.utils.data

from slotwise.models.base import Arrays, Featurizer
from slotwise.training.loader import Batch, ExamplesByFile

PREFETCHED_BATCHES_PER_WORKER = 2
WORKER_SWITCH_SECONDS = 1e-4  # Python's default of 5 ms would delay the thread that sends a worker's results
FeaturizedBatch = tuple[Batch, list[Arrays]]


@dataclass(frozen=True)
class BatchFeaturizer:
    """A batch's arrays depend only on these fields and the batch, so any process computes the same ones."""

    featurizer: Featurizer
    seed: int
    rank: int
    pretraining_epoch_count: int
    accumulation_steps: int = 1

    def featurize_batch(self, batch: Batch) -> list[Arrays]:
        """Returns the micro-batches: `accumulation_steps` of them, or one for each example if that is fewer."""
        rng = np.random.default_rng([self.seed, batch.epoch, batch.step, self.rank])
        examples = [self.featurizer.augment(example, rng) for example in batch.examples]
        count, is_pretraining = min(self.accumulation_steps, len(examples)), batch.epoch <= self.pretraining_epoch_count
        return [self.featurizer.featurize_examples(examples[i::count], rng, is_pretraining) for i in range(count)]

    def featurize_batches(self, batches: Iterable[Batch], worker_count: int) -> Generator[FeaturizedBatch]:
        """Yields each batch with its arrays, in order. A `worker_count` of 0 starts no process."""
        if not worker_count:
            yield from ((batch, self.featurize_batch(batch)) for batch in batches)
            return
        for _, group in groupby(batches, lambda batch: id(batch.examples_by_file)):
            yield from self._featurize_in_workers(group, worker_count)

    def _featurize_in_workers(self, batches: Iterator[Batch], worker_count: int) -> Iterator[FeaturizedBatch]:
        """The workers inherit the `examples_by_file` that all `batches` share, and are sent only indices."""
        first = next(batches)
        sent, received = tee(chain([first], batches))
        loader = torch.utils.data.DataLoader(
            _BatchDataset(self, first.examples_by_file),
            batch_size=None,
            sampler=(batch._replace(examples_by_file={}) for batch in sent),
            num_workers=worker_count,
            prefetch_factor=PREFETCHED_BATCHES_PER_WORKER,
            collate_fn=list,  # the default would send each array through shared memory, at one connection each
            multiprocessing_context="fork",
            worker_init_fn=_initialize_worker,
            generator=torch.Generator(),  # the default generator's state determines dropout
        )
        yield from zip(received, loader, strict=True)


@dataclass(frozen=True)
class _BatchDataset(torch.utils.data.Dataset[list[Arrays]]):
    featurizer: BatchFeaturizer
    examples_by_file: ExamplesByFile

    def __getitem__(self, batch: Batch) -> list[Arrays]:
        return self.featurizer.featurize_batch(batch._replace(examples_by_file=self.examples_by_file))


def _initialize_worker(worker_index: int) -> None:
    gc.freeze()  # a collection would copy the inherited examples' pages, and could finalize CUDA or Ray objects
    sys.setswitchinterval(WORKER_SWITCH_SECONDS)
