"""One trial of a search: Tune's trainable, and the outcome that is stored when it ends."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from ray import tune

from slotwise.common.device import get_default_device
from slotwise.common.errors import SlotwiseError
from slotwise.jobs.datasets import create_datasets
from slotwise.jobs.directory import TRAINED_BUNDLE, UNTRAINED_BUNDLE, JobDirectory
from slotwise.jobs.monitor import WorkerError
from slotwise.jobs.search_space import Search
from slotwise.jobs.trainer import run_trainer
from slotwise.jobs.workers import WorkerConfig, classify_errors, run_training, save_temporary_checkpoint
from slotwise.runtime.resources import count_threads_per_process
from slotwise.training.checkpoint import Checkpoint
from slotwise.training.loop import Progress, TrainingData

FINISHED, STOPPED, FAILED = "finished", "stopped early", "failed"
TRIAL_NUMBER = "trial_number"  # a key of a trial's Tune config, beside the sampled settings
type History = Sequence[Mapping[str, float]]


@dataclass(frozen=True)
class TrialOutcome:
    """The field names are the keys of a trial's outcome.json."""

    status: str
    curve: History = ()  # the metrics of each finished epoch
    epochs: int = 0  # the number that was planned
    scores: Mapping[str, float] = field(default_factory=dict)  # of a finished trial's bundle
    cause: str = ""  # of a failure

    @classmethod
    def load(cls, directory: JobDirectory) -> TrialOutcome | None:
        content = directory.read_json("outcome")
        return cls(**content) if content else None

    def save(self, directory: JobDirectory) -> None:
        directory.write_json("outcome", asdict(self))


@dataclass(frozen=True)
class TrialContext:
    """What all trials of a search share."""

    search: Search
    data: TrainingData
    datasets: Mapping[str, Any]  # for a trial with one worker; with several, they depend on its `batch_size`
    directory: JobDirectory
    use_gpus: bool
    concurrent_trials: int


def run_trial(trial_config: dict[str, Any], context: TrialContext) -> None:
    """A transient error is raised, so that Tune restarts the trial from its checkpoint."""
    directory = context.directory.get_trial_directory(trial_config[TRIAL_NUMBER])
    # Tune's snapshot of a killed search can be seconds old, and so list a trial that has ended as unfinished.
    if not (outcome := TrialOutcome.load(directory)):
        outcome = _Trial(context, directory).run()
        outcome.save(directory)
    tune.report(_summarize_history(outcome.curve) | {"done": True})


class _Trial:
    def __init__(self, context: TrialContext, directory: JobDirectory) -> None:
        self._context, self._directory = context, directory
        self._history: History = ()
        self._epoch_count = 0

    def run(self) -> TrialOutcome:
        try:
            with classify_errors():
                self._train()
        except (SlotwiseError, WorkerError) as error:
            return TrialOutcome(FAILED, self._history, self._epoch_count, cause=str(error))
        scores = self._directory.load_bundle(TRAINED_BUNDLE).scores
        return TrialOutcome(FINISHED, self._history, self._epoch_count, scores)

    def _train(self) -> None:
        context, search = self._context, self._context.search
        untrained = self._directory.load_bundle(UNTRAINED_BUNDLE)
        self._epoch_count = untrained.config["epochs"]
        threads = untrained.config["threads"] or count_threads_per_process(search.workers * context.concurrent_trials)
        config = WorkerConfig(context.data, untrained, search.seed, self._directory, threads)
        if search.workers > 1:
            datasets = create_datasets(context.data, search.seed, untrained.config["batch_size"], search.workers)
            run_trainer(config, datasets, search.workers, context.use_gpus, lambda report: self._report(report.history))
            return
        # Starting Ray Train's processes would take longer than many trials do.
        device = get_default_device() if context.use_gpus else "cpu"
        iterators = {name.split("-")[0]: dataset.iterator() for name, dataset in context.datasets.items()}
        run_training(config, device, iterators, tune.get_checkpoint(), self._report_progress)

    def _report_progress(self, progress: Progress, checkpoint: Checkpoint | None) -> None:
        with save_temporary_checkpoint(checkpoint, tune.Checkpoint) as stored:
            self._report(progress.history, stored)

    def _report(self, history: History, checkpoint: Any = None) -> None:
        if checkpoint or len(history) > len(self._history):
            self._history = history
            metrics = _summarize_history(history)
            if len(history) == self._epoch_count:  # ASHA ignores a result without `epoch`; stopping now saves nothing
                del metrics["epoch"]
            tune.report(metrics, checkpoint=checkpoint)


def _summarize_history(history: History) -> dict[str, Any]:
    metrics = {"epoch": len(history), "history": history}
    return metrics | {"objective": max(epoch["objective"] for epoch in history)} if history else metrics
