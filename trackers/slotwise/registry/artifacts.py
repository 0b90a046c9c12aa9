"""Finds and downloads a version's artifacts: its bundle, and the copy of its dev data."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from slotwise.common.errors import SlotwiseError
from slotwise.common.files import read_json
from slotwise.dialogue.ontology import Ontology
from slotwise.models.bundle import MANIFEST, Bundle
from slotwise.registry.client import get_artifact_root, get_tracking_uri, parse_local_path

if TYPE_CHECKING:
    from mlflow import MlflowClient
    from mlflow.entities.model_registry import ModelVersion

BUNDLE_ARTIFACT = "bundle"
DEV_DATA_ARTIFACT = "dev_data"


def find_artifact(client: MlflowClient, version: ModelVersion, artifact: str) -> str | None:
    """Returns the URI of the directory `artifact`, or None if it does not exist."""
    from mlflow.artifacts import list_artifacts

    source = version.source
    if source.startswith("models:"):  # a copy of another version
        source = client.get_model_version_download_uri(version.name, str(version.version))
    if source.endswith(f"/{version.run_id}/artifacts/{BUNDLE_ARTIFACT}"):
        # The recorded path is out of date in a project that was moved and has not been written to since.
        if (path := get_artifact_root() / version.run_id / "artifacts" / artifact).is_dir():
            return str(path)
        uri = source.removesuffix(BUNDLE_ARTIFACT) + artifact
    elif artifact == BUNDLE_ARTIFACT:  # registered with MLflow's own API, from any path or URI
        uri = source
    else:
        return None
    if local_path := parse_local_path(uri):
        return uri if local_path.is_dir() else None
    return uri if list_artifacts(uri, tracking_uri=get_tracking_uri()) else None


@contextmanager
def open_artifact(uri: str) -> Iterator[Path]:
    """Yields a local path, which is temporary if `uri` is remote."""
    from mlflow.artifacts import download_artifacts

    if local_path := parse_local_path(uri):
        yield local_path
        return
    with tempfile.TemporaryDirectory() as directory:
        yield Path(download_artifacts(uri, dst_path=directory, tracking_uri=get_tracking_uri()))


def require_bundle_uri(client: MlflowClient, version: ModelVersion) -> str:
    if uri := find_artifact(client, version, BUNDLE_ARTIFACT):
        return uri
    raise SlotwiseError(
        f"models:/{version.name}/{version.version}: its bundle is not at {version.source}; "
        "restore that directory, or use another version"
    )


def download_ontology(client: MlflowClient, version: ModelVersion) -> Ontology:
    """Downloads the bundle's manifest only."""
    with open_artifact(f"{require_bundle_uri(client, version)}/{MANIFEST}") as path:
        return Ontology.model_validate(read_json(path)["ontology"])


def download_bundle(client: MlflowClient, version: ModelVersion) -> Bundle:
    with open_artifact(require_bundle_uri(client, version)) as directory:
        return Bundle.load(directory)
