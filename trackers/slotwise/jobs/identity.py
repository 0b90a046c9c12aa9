"""The name of a job's directory: a digest of everything that determines the job's result."""

import hashlib
import json
from pathlib import Path
from typing import Any

from slotwise.data.dataset import compute_file_digest
from slotwise.jobs.prepare import PreparedJob
from slotwise.jobs.search_space import Search

# Settings that may name a local file or directory. The content of `backbone` is in the image fingerprint.
PRETRAINED_SETTINGS = ("vectors", "encoder", "base")


def compute_job_name(prepared: PreparedJob, search: Search | None = None) -> str:
    config = prepared.job.config
    locations = [getattr(config, setting, None) for setting in PRETRAINED_SETTINGS]
    if search:
        locations += [value for s in PRETRAINED_SETTINGS if s in search.space for value in search.space[s].extremes]
    contents = [_compute_content_digests(Path(location)) for location in locations if location]
    identity = _list_inputs(prepared, prepared.job.get_parameters())
    search_settings = search.model_dump(exclude={"gpu_fraction"}) if search else None
    return f"v2-{_compute_digest([identity, contents, search_settings])}"


def compute_v1_job_name(prepared: PreparedJob, config: Any, search: Search | None = None) -> str:
    """Returns the name that Slotwise 0.2.0 gave the job with `config`."""
    identity = _list_inputs(prepared, prepared.job._replace(config=config).get_parameters())
    return f"v1-{_compute_digest([identity, search.model_dump()] if search else [identity])}"


def _list_inputs(prepared: PreparedJob, parameters: dict[str, Any]) -> list[Any]:
    fingerprints = [dataset.compute_fingerprint() for dataset in prepared.job.datasets]
    settings = parameters | {"checkpoint_seconds": None}
    settings.pop("loader_workers", None)  # neither setting changes the result
    return [prepared.job.name, settings, fingerprints, prepared.compute_image_fingerprint()]


def _compute_content_digests(path: Path) -> list[str]:
    """Returns nothing for the name of a hub model."""
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    return [compute_file_digest(file) for file in files if file.is_file()]


def _compute_digest(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:24]
