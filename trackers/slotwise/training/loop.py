"""The one training loop. It uses torch.distributed, and knows nothing of Ray or of any kind of model."""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from typing import Any, Protocol

import torch
from torch.nn.parallel import DistributedDataParallel

from slotwise.common.device import move_to_device
from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import StoragePath
from slotwise.evaluation.metrics import TaggingMetrics, TrackingMetrics
from slotwise.models.base import Arrays, Featurizer
from slotwise.models.bundle import Bundle
from slotwise.models.module import build_model
from slotwise.models.registry import build_featurizer
from slotwise.models.training_config import TrainingConfig
from slotwise.training.checkpoint import Checkpoint, TrainerState
from slotwise.training.distributed import DistributedContext
from slotwise.training.featurizing import BatchFeaturizer, FeaturizedBatch
from slotwise.training.loader import Batch, DataLoader, ExampleSource, ParquetFiles, TableReader, read_tables_in_process
from slotwise.training.optimizer import ScheduledOptimizer

STEPS_BETWEEN_CLOCK_CHECKS = 16  # a check is a collective call, since the workers must agree on its result
PROGRESS_SECONDS = 2.0  # between reports within an epoch
PREEMPTED_CHECKPOINT_SECONDS = 10.0  # between checkpoints after a preemption notice, which is often only 30 s ahead


class Evaluator(Protocol):
    """The dev data of one worker. Every worker must make the same calls."""

    def evaluate(self, bundle: Bundle, device: str, max_turns: int | None = None) -> TrackingMetrics | TaggingMetrics:
        """Returns the metrics over all workers. `max_turns` limits a tracker's evaluation to a sample of dev."""

    def calibrate(self, bundle: Bundle, device: str) -> Bundle:
        """Returns `bundle` itself if its kind is not calibrated."""


class TrainingData(ExampleSource, Protocol):
    """A picklable description of the files that a model is trained on."""

    @property
    def dev_files(self) -> ParquetFiles | None: ...

    def initialize(self, config: TrainingConfig) -> Bundle:
        """Returns the untrained model. This may read pretrained files, so it runs on the driver."""

    def create_evaluator(self, context: DistributedContext, read_tables: TableReader) -> Evaluator: ...


@dataclass(frozen=True)
class Progress:
    fraction: float  # of all epochs' examples
    history: Sequence[Mapping[str, float]]  # the metrics of each finished epoch


@dataclass(frozen=True)
class TrainerOptions:
    device: str = "cpu"
    read_tables: TableReader = read_tables_in_process
    resume_from: StoragePath | None = None  # a checkpoint file
    # Called on every worker. Rank 0 gets a checkpoint to store every `checkpoint_seconds`.
    on_report: Callable[[Progress, Checkpoint | None], None] | None = None
    # Whether a worker's node is about to be reclaimed. It must return the same on every worker.
    is_preempted: Callable[[], bool] = lambda: False
    min_report_seconds: float = 0.0  # an epoch that ends sooner after a report is included in the next one
    cpu_scoring_threads: int | None = None  # for the final scores of a model trained on a GPU; by default, torch's
    featurizer: Featurizer | None = None  # of the training examples; by default, the bundle's own


def fit(data: TrainingData, untrained: Bundle, seed: int = 0, options: TrainerOptions | None = None) -> Bundle:
    """Trains `untrained` with its own config, and returns the epoch that scored best on dev.

    Every worker of a process group calls this with the same `data`, `untrained` and `seed`.
    """
    torch.set_flush_denormal(True)  # a confident model's denormal gradients are very slow to multiply
    try:
        return Trainer(data, untrained, seed, options or TrainerOptions()).run()
    finally:
        torch.set_flush_denormal(False)  # the flag changes all floating-point arithmetic of the calling thread


class Trainer:
    def __init__(self, data: TrainingData, untrained: Bundle, seed: int, options: TrainerOptions) -> None:
        self.untrained, self.seed, self.options, self.device = untrained, seed, options, torch.device(options.device)
        self.context, self.state = DistributedContext.from_process_group(), TrainerState()
        torch.manual_seed(seed)
        self.model = build_model(untrained, self.device, trainable=True)
        torch.manual_seed(seed + 1 + self.context.rank)  # the same weights on all workers, but different dropout
        self.forward: Any = self.model
        self.config, self.featurizer = self.model.config, options.featurizer or build_featurizer(untrained)
        self.evaluator = data.create_evaluator(self.context, options.read_tables)
        self.loader = DataLoader(data, seed, self.config.batch_size, self.context)
        self.epoch_size = data.train_files.example_count
        self.epoch_count = 1
        self.optimizer: ScheduledOptimizer | None = None
        self.loss_sum = torch.zeros((), dtype=torch.float64, device=self.device)  # this worker's, in this epoch
        if next(self.model.parameters(), None) is not None:
            self.epoch_count = self.config.resolve_epochs(self.epoch_size).epochs or 1
            self.optimizer = ScheduledOptimizer(self.model, self.epoch_count * self.epoch_size)
            if options.resume_from:
                self._restore(self.optimizer, Checkpoint.load(options.resume_from, untrained, self.model))
            if self.context.world_size > 1:
                self.forward = DistributedDataParallel(self.model, broadcast_buffers=False)
        self.report_time = self.checkpoint_time = time.monotonic()

    def run(self) -> Bundle:
        state = self.state
        batches = self.loader.iterate_batches(self.options.read_tables, self.epoch_count, state.examples_seen)
        pretraining_epoch_count = self.config.count_pretraining_epochs(self.epoch_count)
        featurizer = BatchFeaturizer(
            self.featurizer, self.seed, self.context.rank, pretraining_epoch_count, self.config.accumulation_steps
        )
        featurized = featurizer.featurize_batches(batches, self.config.loader_workers)
        with closing(batches), closing(featurized):  # type: ignore[type-var]
            self._report_if_due(min_seconds=0)
            while not self._is_finished():
                epoch, start_time = len(state.history) + 1, time.perf_counter()
                if self.optimizer:
                    self._train_epoch(self.optimizer, epoch, featurized)
                state.history.append(self._evaluate_epoch(epoch) | {"seconds": time.perf_counter() - start_time})
                self._report_if_due(0 if self._is_finished() else self.options.min_report_seconds)
        return self._build_final_bundle()

    def _build_final_bundle(self) -> Bundle:
        """Its scores are those that `slotwise evaluate` gives on all of dev: after calibration, and on a CPU."""
        self.model.load_state_dict(self.state.best_weights)
        uncalibrated, scores = self.untrained.with_weights(self.model), self.state.best_scores
        bundle = self.evaluator.calibrate(uncalibrated, self.options.device)
        if self.device.type != "cpu" and self.options.cpu_scoring_threads:
            torch.set_num_threads(self.options.cpu_scoring_threads)
        if bundle is not uncalibrated or self.device.type != "cpu" or self.config.dev_turns:
            scores = scores | _compute_scores(self.evaluator.evaluate(bundle, "cpu"))
        return replace(bundle, scores=scores)

    def _is_finished(self) -> bool:
        epoch = len(self.state.history)
        has_stalled = bool(self.state.best_scores) and epoch - self.state.last_improved_epoch >= self.config.patience
        return epoch >= self.epoch_count or has_stalled

    def _train_epoch(self, optimizer: ScheduledOptimizer, epoch: int, batches: Iterator[FeaturizedBatch]) -> None:
        self.model.train()
        while self.state.examples_seen < epoch * self.epoch_size:
            batch, micro_batches = next(batches)
            self.train_step(optimizer, batch, micro_batches)
            if (batch.step + 1) % STEPS_BETWEEN_CLOCK_CHECKS == 0:
                self._report_if_due(PROGRESS_SECONDS)

    def train_step(self, optimizer: ScheduledOptimizer, batch: Batch, micro_batches: Sequence[Arrays]) -> None:
        """Makes one transfer for each micro-batch, and never synchronizes with the GPU."""
        for number, arrays in enumerate(micro_batches, 1):
            defers_exchange = self.context.world_size > 1 and number < len(micro_batches)
            with self.forward.no_sync() if defers_exchange else nullcontext():
                tensors = move_to_device(arrays, self.device)
                loss = self.model.compute_loss(self.forward(tensors), tensors)
                loss = loss * 0 if batch.is_filler else loss
                # DDP divides by `world_size`.
                optimizer.accumulate_gradient(loss * self.context.world_size / self.config.batch_size)
            self.loss_sum += loss.detach()
        self.state.examples_seen = batch.start + batch.size
        optimizer.step(batch.start, self.state.examples_seen)

    def _evaluate_epoch(self, epoch: int) -> dict[str, float]:
        """Scores the epoch on dev, and keeps its weights if it is the best so far."""
        state, loss = self.state, sum(self.context.all_gather(self.loss_sum.item())) / self.epoch_size
        self.loss_sum.zero_()
        if not math.isfinite(loss):
            raise SlotwiseError(f"training diverged in epoch {epoch}; lower `learning_rate`")
        with torch.random.fork_rng(devices=[]):  # building a model draws random numbers
            bundle = self.untrained.with_weights(self.model)
            metrics = self.evaluator.evaluate(bundle, self.options.device, self.config.dev_turns)
        scores = _compute_scores(metrics)
        if epoch > self.config.count_ineligible_epochs(self.epoch_count):
            best_objective = state.best_scores.get("objective", -math.inf)
            if scores["objective"] > best_objective:
                state.last_improved_epoch = epoch
            if scores["objective"] >= best_objective:  # a tie goes to the later epoch
                state.best_scores = scores | {"epoch": epoch}
                state.best_weights = {name: tensor.clone() for name, tensor in self.model.state_dict().items()}
        return scores | {"loss": loss}

    def _report_if_due(self, min_seconds: float) -> None:
        if not self.options.on_report:
            return
        now = time.monotonic()
        elapsed = (now - self.report_time, now - self.checkpoint_time)
        since_report, since_checkpoint = self.context.all_gather(elapsed)[0]  # rank 0's clock decides
        is_checkpoint_due = self.optimizer is not None and since_checkpoint >= self.config.checkpoint_seconds
        if not is_checkpoint_due and since_report < min_seconds:
            return
        is_checkpoint_due |= since_checkpoint >= PREEMPTED_CHECKPOINT_SECONDS and self.options.is_preempted()
        checkpoint = self._create_checkpoint(self.optimizer) if self.optimizer and is_checkpoint_due else None
        progress = Progress(self.state.examples_seen / (self.epoch_count * self.epoch_size), list(self.state.history))
        self.options.on_report(progress, checkpoint if self.context.is_rank_zero else None)
        self.report_time = time.monotonic()
        if checkpoint:
            self.checkpoint_time = self.report_time

    def _create_checkpoint(self, optimizer: ScheduledOptimizer) -> Checkpoint:
        gpu_rng_state = torch.cuda.get_rng_state(self.device) if self.device.type == "cuda" else None
        return Checkpoint(
            state=replace(self.state, epoch_loss=sum(self.context.all_gather(self.loss_sum.item()))),
            weights=self.model.state_dict(),
            optimizer_state=optimizer.adamw.state_dict()["state"],
            scaler=optimizer.scaler.state_dict(),
            rng_states=self.context.all_gather((torch.get_rng_state(), gpu_rng_state)),
        )

    def _restore(self, optimizer: ScheduledOptimizer, checkpoint: Checkpoint) -> None:
        self.state = checkpoint.state
        if self.context.is_rank_zero:
            self.loss_sum += checkpoint.state.epoch_loss
        self.model.load_state_dict(checkpoint.weights)
        optimizer.adamw.load_state_dict(optimizer.adamw.state_dict() | {"state": checkpoint.optimizer_state})
        if checkpoint.scaler:
            optimizer.scaler.load_state_dict(checkpoint.scaler)
        if self.context.rank >= len(checkpoint.rng_states):
            return  # a worker that an elastic job has added keeps the random state of its seed
        cpu_rng_state, gpu_rng_state = checkpoint.rng_states[self.context.rank]
        torch.set_rng_state(cpu_rng_state)
        if gpu_rng_state is not None and self.device.type == "cuda":
            torch.cuda.set_rng_state(gpu_rng_state, self.device)


def _compute_scores(metrics: TrackingMetrics | TaggingMetrics) -> dict[str, float]:
    return metrics.compute_scores() | {"objective": round(metrics.compute_objective(), 3)}
