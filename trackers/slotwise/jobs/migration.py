"""Resuming an unfinished job of Slotwise 0.2.0. `Checkpoint.load` and `Bundle.load` convert its files' content."""

from typing import Any

from pyarrow import fs

from slotwise.jobs.directory import JobDirectory
from slotwise.jobs.identity import compute_v1_job_name
from slotwise.jobs.prepare import PreparedCorpus, PreparedJob
from slotwise.jobs.search_space import Search
from slotwise.registry.client import open_mlflow_client, suppress_error_codes


def migrate_v1_job(directory: JobDirectory, prepared: PreparedJob, config: Any, search: Search | None = None) -> None:
    """If 0.2.0 left the same job unfinished, moves its files to `directory`. `config` is the one that 0.2.0 logged."""
    source = JobDirectory.from_name(compute_v1_job_name(prepared, config, search))
    if isinstance(prepared, PreparedCorpus) and prepared.image_probabilities and not directory.run_id_file.exists():
        # That name hashes the probabilities, whose last bits differ between releases.
        source = _find_by_run(prepared, config, search) or source
    root = source.path
    for entry in root.filesystem.get_file_info(fs.FileSelector(root.path, allow_not_found=True, recursive=True)):
        relative_path = entry.path.removeprefix(f"{root.path}/")
        if entry.is_file and "ray" not in relative_path.split("/"):  # 0.2.0 never read Ray's own files
            (directory.path / relative_path).write((root / relative_path).read())
    root.remove()


def _find_by_run(prepared: PreparedJob, config: Any, search: Search | None) -> JobDirectory | None:
    """Returns the directory whose MLflow run has the job's name, parameters and dataset fingerprints."""
    job = prepared.job._replace(config=config)
    run_name, parameters = (
        (f"{job.name} search", search.get_parameters()) if search else (job.name, job.get_parameters())
    )
    expected = {
        name: str(value) for name, value in parameters.items() if name not in ("checkpoint_seconds", "loader_workers")
    }
    for directory in JobDirectory.list_all():
        if directory.path.name.startswith("v1-") and directory.run_id_file.exists():
            with open_mlflow_client() as client, suppress_error_codes("RESOURCE_DOES_NOT_EXIST"):
                run = client.get_run(directory.run_id_file.read().decode())
                fingerprint = "+".join(dataset.compute_fingerprint() for dataset in job.datasets)
                has_same_inputs = (run.info.run_name, run.data.tags["data_fingerprint"]) == (run_name, fingerprint)
                if has_same_inputs and expected.items() <= run.data.params.items():
                    return directory
    return None
