"""Registers bundles without training, and runs commands in this process."""

import tarfile
from dataclasses import replace
from pathlib import Path

from typer.testing import CliRunner


def register_test_version(name, bundle, *datasets, dev_items=(), tags=None):
    from slotwise.registry.runs import start_run
    from slotwise.registry.versions import register_version

    with start_run(name, datasets) as run:
        return register_version(run, bundle, name, tags or {}, dev_items)


def replace_scores(bundle, objective, turns=100, dev_digest="same"):
    return replace(
        bundle, scores={"turns": turns, "joint_goal": objective, "objective": objective}, dev_digest=dev_digest
    )


def extract_release(directory, *archives):
    """Extracts tiny datasets and models that Slotwise 0.2.0 wrote, so that a test with images needs no training."""
    for name in ("inputs", *archives):
        with tarfile.open(Path(__file__).parents[1] / "compatibility/artifacts/0.2.0" / f"{name}.tar.xz") as archive:
            archive.extractall(directory, filter="data")
    return directory


def invoke_command(*arguments):
    """Returns the standard output. A SlotwiseError propagates."""
    from slotwise.cli.main import app

    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def delete_run_permanently(client, name, number):
    """Does what `mlflow gc` does to the run of a version."""
    from mlflow.store.artifact.artifact_repository_registry import get_artifact_repository

    run = client.get_run(client.get_model_version(name, str(number)).run_id)
    client.delete_run(run.info.run_id)
    get_artifact_repository(run.info.artifact_uri).delete_artifacts()
    client._tracking_client.store._hard_delete_run(run.info.run_id)
