"""`slotwise train`: validate the datasets, prepare the data, train, and register the model."""

import logging
import shlex
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from slotwise.common import environment
from slotwise.common.errors import SlotwiseError
from slotwise.common.files import validate_output_directory
from slotwise.common.progress import track_progress
from slotwise.data.dataset import Dataset
from slotwise.evaluation.summary import format_summary
from slotwise.jobs.datasets import create_datasets
from slotwise.jobs.directory import TRAINED_BUNDLE, JobDirectory
from slotwise.jobs.identity import compute_job_name, compute_v1_job_name
from slotwise.jobs.migration import migrate_v1_job
from slotwise.jobs.prepare import PreparedJob, TrainingJob, prepare_catalog, prepare_corpus, validate_inputs
from slotwise.jobs.trainer import TrainerReport, run_trainer
from slotwise.jobs.workers import WorkerConfig
from slotwise.models.bundle import Bundle
from slotwise.models.mil.config import MilConfig
from slotwise.models.registry import CONCEPT_LEARNER_KIND
from slotwise.registry.runs import Run, start_run
from slotwise.registry.versions import Version, find_best_version, register_version, resolve_alias, validate_model_name
from slotwise.runtime.resources import (
    check_storage,
    count_threads_per_process,
    log_missing_resources,
    resolve_gpu_usage,
)
from slotwise.runtime.session import ray_runtime
from slotwise.training.corpus import Corpus
from slotwise.training.tagging import CatalogSplits

log = logging.getLogger(__name__)


def resolve_model_name(name: str | None, dataset: Dataset, kind: str) -> str:
    return validate_model_name(name if name is not None else f"{dataset.name}-{kind}")


def train_model(job: TrainingJob, output_directory: Path | None = None) -> Version:
    """Resumes an unfinished job if that has the same name, settings and data."""
    if job.min_workers and job.min_workers >= job.workers:
        raise SlotwiseError(f"--min-workers {job.min_workers} must be below --workers {job.workers}, the maximum")
    if output_directory:
        validate_output_directory(output_directory)
    with prepare_job(job) as prepared:
        return train_and_register(prepared, output_directory)


@contextmanager
def prepare_job(job: TrainingJob) -> Iterator[PreparedJob]:
    """Validates the datasets, then starts Ray for the rest of the block and processes the images."""
    inputs = validate_inputs(job)
    with ray_runtime():
        resolve_gpu_usage(job.min_workers or job.workers, job.gpus)  # raises if this machine cannot provide the workers
        check_storage()
        if isinstance(inputs, CatalogSplits):
            yield prepare_catalog(job, inputs)
        else:
            concept_learner = find_or_train_concept_learner(job, inputs)
            yield prepare_corpus(job, inputs, concept_learner)


def find_or_train_concept_learner(job: TrainingJob, corpus: Corpus) -> str | None:
    """Returns the reference of the concept learner for a tracker's `job`, or None if it needs none.

    A registered one is reused if it has the same images and labels, and the same settings if `concepts` is set.
    """
    first, *others = job.datasets
    if job.uses_pixels and job.config.concept_learner:
        return resolve_alias(job.config.concept_learner)
    if not (job.uses_pixels and corpus.ontology.visual_slots and (corpus.image_locations or first.catalog)):
        return None
    datasets, config = [first, *(dataset for dataset in others if dataset.catalog)], job.config.concepts or MilConfig()
    kind = CONCEPT_LEARNER_KIND
    learner_job = job._replace(datasets=datasets, kind=kind, config=config, name=f"{job.name}-{kind}")
    prepared = prepare_catalog(learner_job, CatalogSplits(datasets, config.holdout, warn=False))
    job_tag = {"job": compute_v1_job_name(prepared, config)}  # the form that registered versions already carry
    if reference := find_best_version(job_tag if job.config.concepts else prepared.tags):
        log.info("Using the concept learner %s", reference)
        return reference
    return train_and_register(replace(prepared, tags=prepared.tags | job_tag)).reference


def train_and_register(prepared: PreparedJob, output_directory: Path | None = None) -> Version:
    job, directory = prepared.job, JobDirectory.from_name(compute_job_name(prepared))
    with directory.lock(), ThreadPoolExecutor(1) as executor:
        data = prepared.write_data(directory.examples)
        # Ray Data starts its actors while this thread initializes the model and opens MLflow.
        datasets = executor.submit(
            lambda: {} if job.min_workers else create_datasets(data, job.seed, job.config.batch_size, job.workers)
        )
        config = job.config.resolve_epochs(data.train_files.example_count)
        thread_count = config.threads or count_threads_per_process(job.workers)
        worker_config = WorkerConfig(data, data.initialize(config), job.seed, directory, thread_count, job.min_workers)
        migrate_v1_job(directory, prepared, config)
        action = "Resuming" if directory.run_id_file.exists() else "Training"
        with start_run(job.name, job.datasets, directory.run_id_file) as run:
            run.log_config(job._replace(config=config).get_parameters())
            if not directory.has_bundle(TRAINED_BUNDLE):
                use_gpus = resolve_gpu_usage(job.min_workers or job.workers, job.gpus)
                unit = ("GPU" if use_gpus else "worker") + ("s" if job.workers > 1 else "")
                count = f"{job.min_workers} to {job.workers}" if job.min_workers else job.workers
                log.info("%s %s on %s %s", action, job.name, count, unit)
                log_missing_resources(job.min_workers or job.workers, use_gpus)
                with track_progress("Training", 100) as advance:
                    logger = _ReportLogger(run, config.epochs, advance)
                    run_trainer(worker_config, datasets.result(), job.workers, use_gpus, logger.log_report)
            version = register_model(run, directory.load_bundle(TRAINED_BUNDLE), prepared, output_directory)
        directory.path.remove()
    return version


def register_model(run: Run, trained: Bundle, prepared: PreparedJob, output_directory: Path | None = None) -> Version:
    """If registration fails, the model is saved to a directory that the error names."""
    name, bundle = prepared.job.name, replace(trained.with_parts(prepared.parts), dev_digest=prepared.dev_digest)
    if output_directory:
        bundle.save(output_directory)
    try:
        return register_version(run, bundle, name, prepared.tags, prepared.iterate_dev_items())
    except Exception as error:  # each artifact store raises its own exception types
        if not output_directory:
            output_directory = (
                environment.get_project_directory() / "unregistered" / f"{name}-{time.strftime('%Y%m%d-%H%M%S')}"
            )
            bundle.save(output_directory)
        problem = f"the model is trained, but MLflow did not take it ({type(error).__name__})"
        command = shlex.join(["slotwise", "register", str(output_directory), name])
        raise SlotwiseError(f"{problem}; once MLflow is back, run: {command}") from error


class _ReportLogger:
    """Writes what is new in each report to MLflow and the console."""

    def __init__(self, run: Run, epoch_count: int, advance: Callable[[int], None]) -> None:
        self._run, self._epoch_count, self._advance = run, epoch_count, advance
        self._previous, self._percent = TrainerReport(), 0

    def log_report(self, report: TrainerReport) -> None:
        if report.workers and report.workers != self._previous.workers:
            self._run.log_document("workers.json", report.workers)
            if any(worker["gpus"] and worker["device"] == "cpu" for worker in report.workers):
                log.warning("PyTorch cannot use the GPUs that Ray gave it, and trains on CPUs; check the CUDA driver")
        for epoch, metrics in enumerate(report.history, 1):
            if self._run.log_epoch(epoch, metrics):
                summary = format_summary(metrics)
                log.info("  epoch %d/%d: loss %.3f, dev %s", epoch, self._epoch_count, metrics["loss"], summary)
        if report.restart_count > self._previous.restart_count:
            log.warning("a worker was lost; resuming from the last checkpoint")
        if (percent := int(100 * report.fraction)) > self._percent:
            self._advance(percent - self._percent)
            self._percent = percent
        self._previous = report
