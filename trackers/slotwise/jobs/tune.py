"""`slotwise tune`: Optuna and ASHA on Ray Tune."""

import logging
import signal
import threading
from contextvars import ContextVar
from typing import Any

import optuna
from ray import tune
from ray.tune.schedulers import ASHAScheduler
from ray.tune.search.optuna import OptunaSearch

from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import StoragePath
from slotwise.data.dataset import Dataset
from slotwise.jobs.datasets import create_datasets
from slotwise.jobs.directory import TRAINED_BUNDLE, JobDirectory
from slotwise.jobs.identity import compute_job_name
from slotwise.jobs.migration import migrate_v1_job
from slotwise.jobs.prepare import TrainingJob
from slotwise.jobs.search_runs import SearchRuns
from slotwise.jobs.search_space import Search
from slotwise.jobs.train import prepare_job, register_model
from slotwise.jobs.trial import TRIAL_NUMBER, TrialContext, run_trial
from slotwise.registry.runs import get_failure_status, start_run
from slotwise.registry.versions import Version
from slotwise.runtime import ray_compat
from slotwise.runtime.resources import (
    compute_cpu_fraction,
    get_cluster_capacity,
    is_external_cluster,
    log_missing_resources,
    resolve_gpu_usage,
)
from slotwise.runtime.session import silence_ray_logs

log = logging.getLogger(__name__)
MAX_CONCURRENT_TRIALS = 4  # the sampler learns nothing from trials that are still running
# `Tuner.restore` unpickles the callback and the searcher, so they find this process's state here.
_search_runs: ContextVar[SearchRuns] = ContextVar("search_runs")


def run_search(search: Search, dataset: Dataset, name: str, gpus: bool | None = None) -> Version:
    """Registers the trial that scored best on dev. Resumes an unfinished search with the same arguments."""
    job = TrainingJob([dataset], search.model, search.build_config({}), name, search.workers, search.seed, gpus)
    with prepare_job(job) as prepared:
        directory = JobDirectory.from_name(compute_job_name(prepared, search))
        with directory.lock():
            data = prepared.write_data(directory.examples)
            data.initialize(job.config)  # reports an error in `fixed` once, and fills the caches that trials use
            migrate_v1_job(directory, prepared, job.config, search)
            action = "Resuming the search of" if directory.run_id_file.exists() else "Searching"
            log.info("%s %s: %d trials", action, ", ".join(search.space), search.trials)
            use_gpus = resolve_gpu_usage(search.workers, gpus)
            log_missing_resources(search.workers, use_gpus)
            datasets = create_datasets(data, search.seed, 1, 1) if search.workers == 1 else {}
            context = TrialContext(search, data, datasets, directory, use_gpus, _count_concurrent(search, use_gpus))
            with start_run(f"{name} search", [dataset], directory.run_id_file) as parent:
                runs = SearchRuns(parent, job, context)
                _run_trials(context, runs)
                if (best := runs.log_summary()) is None:
                    cause = runs.describe_failure()
                    directory.path.remove()
                    raise SlotwiseError(f"no trial finished: {cause}")
                bundle = directory.get_trial_directory(best).load_bundle(TRAINED_BUNDLE)
                best_run = runs.get_run(best)  # reopens the run, if its trial ended before the search was resumed
                try:
                    version = register_model(best_run, bundle, prepared)
                finally:
                    best_run.end()
            directory.path.remove()
    return version


def _count_concurrent(search: Search, use_gpus: bool) -> int:
    cpus, gpus = get_cluster_capacity()
    capacity = int(gpus / search.gpu_fraction) if use_gpus else cpus
    if is_external_cluster() and search.workers == 1 and (use_gpus or not cpus):
        capacity = MAX_CONCURRENT_TRIALS  # a trial that does not fit is pending, which makes an autoscaler add nodes
    return max(1, min(capacity // search.workers, MAX_CONCURRENT_TRIALS, search.trials))


def _run_trials(context: TrialContext, runs: SearchRuns) -> None:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    silence_ray_logs()
    interrupt_handler = signal.getsignal(signal.SIGINT)
    with _search_runs.set(runs):
        try:
            _create_tuner(context).fit()
            if not runs.is_complete():
                raise KeyboardInterrupt  # on Ctrl-C, Tune saves its state and returns
        except BaseException as error:
            runs.end_unfinished(get_failure_status(error))
            raise
        finally:
            if threading.current_thread() is threading.main_thread():
                signal.signal(signal.SIGINT, interrupt_handler)


def _create_tuner(context: TrialContext) -> tune.Tuner:
    search, storage = context.search, context.directory.path
    resources = {"cpu": compute_cpu_fraction(context.concurrent_trials)}
    if context.use_gpus:
        resources = {"gpu": search.gpu_fraction}
    if search.workers > 1:
        resources = {"cpu": 0.01}  # the trial only waits for its Ray Train workers
    trainable = tune.with_resources(tune.with_parameters(run_trial, context=context), resources)
    if _has_snapshot(experiment := storage / "tune"):
        return tune.Tuner.restore(experiment.path, trainable, storage_filesystem=experiment.filesystem)
    grace_period = search.resolve_grace(context.data.train_files.example_count)
    scheduler = ASHAScheduler("epoch", max_t=2**30, grace_period=grace_period, reduction_factor=search.reduction)
    return tune.Tuner(
        trainable,
        param_space={setting: setting_range.to_domain() for setting, setting_range in search.space.items()},
        tune_config=tune.TuneConfig(
            metric="objective",
            mode="max",
            search_alg=_NumberedOptunaSearch(sampler=_create_sampler(search, search.seed)),
            scheduler=scheduler if search.early_stopping else None,
            num_samples=search.trials,
            max_concurrent_trials=context.concurrent_trials,
            reuse_actors=True,
            trial_dirname_creator=_get_trial_id,
        ),
        run_config=tune.RunConfig(
            name=experiment.name,
            storage_path=storage.path,
            storage_filesystem=storage.filesystem,
            verbose=0,
            callbacks=[_TrialCallback()],
            # Tune takes a snapshot after this many checkpoints, so the one that a snapshot names still exists.
            checkpoint_config=tune.CheckpointConfig(num_to_keep=2),
            failure_config=tune.FailureConfig(max_failures=3),
        ),
    )


def _has_snapshot(experiment: StoragePath) -> bool:
    """`Tuner.can_restore` is also true before the first snapshot, when restoring fails."""
    return any(file.base_name.startswith("experiment_state") for file in experiment.list_files(".json"))


def _get_trial_id(trial: Any) -> str:
    return trial.trial_id


def _create_sampler(search: Search, seed: int) -> optuna.samplers.TPESampler:
    return optuna.samplers.TPESampler(n_startup_trials=max(3, search.trials // 3), seed=seed)


class _NumberedOptunaSearch(OptunaSearch):
    """Numbers the trials, and keeps the settings of one that started after Tune's last snapshot or in 0.2.0."""

    def suggest(self, trial_id: str) -> dict[str, Any]:
        context, study = _search_runs.get().context, ray_compat.get_optuna_study(self)
        number = len(study.trials) + 1
        directory = context.directory.get_trial_directory(number)
        if stored := directory.read_json("drawn"):
            study.enqueue_trial(stored)
            study.sampler = _create_sampler(context.search, context.search.seed + number)  # or it would draw them again
        sampled = super().suggest(trial_id)
        directory.write_json("drawn", sampled)
        return sampled | {TRIAL_NUMBER: number}

    def on_trial_result(self, trial_id: str, result: dict[str, Any]) -> None:
        """Optuna needs only final results, and a result within the first epoch has no objective."""


class _TrialCallback(tune.Callback):
    def on_trial_start(self, iteration: int, trials: list[Any], trial: Any, **info: Any) -> None:
        sampled = {setting: value for setting, value in trial.config.items() if setting != TRIAL_NUMBER}
        _search_runs.get().start_trial(trial.config[TRIAL_NUMBER], sampled)

    def on_trial_result(self, iteration: int, trials: list[Any], trial: Any, result: Any, **info: Any) -> None:
        _search_runs.get().log_history(trial.config[TRIAL_NUMBER], result["history"])

    def on_trial_complete(self, iteration: int, trials: list[Any], trial: Any, **info: Any) -> None:
        _search_runs.get().end_trial(trial.config[TRIAL_NUMBER])

    def on_trial_error(self, iteration: int, trials: list[Any], trial: Any, **info: Any) -> None:
        _search_runs.get().end_trial(trial.config[TRIAL_NUMBER], cause="its process died four times; check the memory")
