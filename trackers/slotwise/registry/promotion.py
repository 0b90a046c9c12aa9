"""Moves a model's `champion` alias to another version, and back."""

import json
import logging
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.canonicalize import canonicalize_value
from slotwise.dialogue.ontology import Ontology
from slotwise.registry.artifacts import (
    BUNDLE_ARTIFACT,
    download_bundle,
    download_ontology,
    find_artifact,
    require_bundle_uri,
)
from slotwise.registry.audit import PromotionAction, record_promotion
from slotwise.registry.client import open_mlflow_client
from slotwise.registry.versions import (
    CHAMPION,
    EXTENDS_TAG,
    MIN_DEV_SIZE,
    find_version,
    get_dev_size,
    get_versions,
    is_concept_learner,
    require_model,
    summarize_version,
)

if TYPE_CHECKING:
    from mlflow import MlflowClient
    from mlflow.entities.model_registry import ModelVersion, RegisteredModel

log = logging.getLogger(__name__)
HISTORY_TAG = "earlier_champions"  # of the registered model: a JSON list of version numbers, oldest first
MAX_HISTORY_LENGTH = 100
MAX_LISTED_NAMES = 10
DATA_OR_FORCE = "give --data to compare them on a dataset's dev split, or add --force"


def promote_version(name: str, number: int, force: bool = False, data: Path | None = None) -> None:
    """Raises if version `number` scores below the champion on the dev data of either, or on that of `data` if given."""
    with open_mlflow_client(name) as client:
        model = require_model(client, name)
        candidate = find_version(client, f"models:/{name}/{number}")
        champion_number = int(model.aliases.get(CHAMPION, 0))
        if champion_number == number:
            log.info("Version %d is already the champion of %s", number, name)
            return
        require_bundle_uri(client, candidate)
        _warn_of_removals(client, model, candidate)
        if champion_number and not force:
            _validate_candidate(client, candidate, client.get_model_version(name, str(champion_number)), data)
        history = [*_get_history(model), champion_number] if champion_number else []
        _set_champion(client, model, number, history, "force" if force else "promote")


def restore_previous_champion(name: str) -> int:
    """Restores the most recent earlier champion that still has its bundle, and returns its number."""
    with open_mlflow_client(name) as client:
        model = require_model(client, name)
        history, versions = _get_history(model), get_versions(client, name)
        while history:
            number = history.pop()
            if number in versions and find_artifact(client, versions[number], BUNDLE_ARTIFACT):
                _warn_of_removals(client, model, versions[number])
                _set_champion(client, model, number, history, "rollback")
                return number
    raise SlotwiseError(f"{name} has no earlier champion; choose a version with `slotwise promote --force`")


def _get_history(model: RegisteredModel) -> list[int]:
    return json.loads(model.tags.get(HISTORY_TAG, "[]"))


def _set_champion(
    client: MlflowClient, model: RegisteredModel, number: int, history: list[int], action: PromotionAction
) -> None:
    name, previous_number = model.name, int(model.aliases.get(CHAMPION, 0)) or None
    client.set_registered_model_alias(name, CHAMPION, str(number))
    client.set_registered_model_tag(name, HISTORY_TAG, json.dumps(history[-MAX_HISTORY_LENGTH:]))
    record_promotion(client, name, number, action, previous_number)
    log.info("Version %d is now the champion of %s", number, name)


def _warn_of_removals(client: MlflowClient, model: RegisteredModel, candidate: ModelVersion) -> None:
    """A damaged champion must not prevent its own replacement, so no error is raised."""
    if CHAMPION not in model.aliases:
        return
    try:
        champion = client.get_model_version(model.name, str(model.aliases[CHAMPION]))
        removals = _describe_removals(download_ontology(client, champion), download_ontology(client, candidate))
    except Exception as error:
        log.warning("cannot compare the slots of version %s with the champion's (%s)", candidate.version, error)
        return
    if removals:
        log.warning(
            "version %s lacks %s, which the champion has; update any client that sends or reads them",
            candidate.version,
            "; ".join(removals),
        )


def _describe_removals(old: Ontology, new: Ontology) -> list[str]:
    slots, values = [], []
    for name, slot in old.slots.items():
        if not (new_name := new.slot_names.find(name)):
            slots.append(repr(name))
        else:
            values += [f"{name}={value!r}" for value in slot.values if not canonicalize_value(value, new_name, new)]
    return [
        f"the {noun} {', '.join(names[:MAX_LISTED_NAMES])}"
        + (f" and {len(names) - MAX_LISTED_NAMES} more" if len(names) > MAX_LISTED_NAMES else "")
        for noun, names in (("slots", slots), ("values", values))
        if names
    ]


def _validate_candidate(
    client: MlflowClient, candidate: ModelVersion, champion: ModelVersion, data: Path | None
) -> None:
    def validate_objectives(dev_name: str, candidate_objective: float, champion_objective: float) -> None:
        comparison = (
            f"version {candidate.version} scores {candidate_objective:.2f} on {dev_name}, "
            f"and the champion, version {champion.version}, {champion_objective:.2f}"
        )
        if candidate_objective < champion_objective:
            raise SlotwiseError(f"{comparison}; to promote it anyway, add --force")
        log.info("%s", comparison[0].upper() + comparison[1:])

    new, old = summarize_version(client, candidate), summarize_version(client, champion)
    if not data and new.is_comparable and old.is_comparable and new.dev_digest == old.dev_digest:
        validate_objectives("dev", new.scores["objective"], old.scores["objective"])
        return
    if not find_artifact(client, champion, BUNDLE_ARTIFACT):
        raise SlotwiseError(f"the champion's bundle is not at {champion.source}, so it cannot be scored; add --force")
    bundles = [download_bundle(client, candidate), download_bundle(client, champion)]
    if len({is_concept_learner(bundle.kind) for bundle in bundles}) > 1:
        raise SlotwiseError("one version is a tracker and the other a concept learner; to promote anyway, add --force")
    with ExitStack() as stack:
        if data:
            directories = {f"the dev split of {data}": data}
        else:
            directories = _open_dev_directories(stack, client, candidate, champion)
        from slotwise.evaluation.evaluate import compute_metrics, load_model_for_data
        from slotwise.evaluation.metrics import TrackingMetrics

        comparison_count = 0
        for dev_name, directory in directories.items():
            try:
                metrics = [
                    compute_metrics(load_model_for_data(bundle, directory), directory, "dev") for bundle in bundles
                ]
            except SlotwiseError as error:
                raise SlotwiseError(f"cannot score both versions on {dev_name} ({error}); {DATA_OR_FORCE}") from error
            if (dev_size := get_dev_size(metrics[0].compute_scores())) < MIN_DEV_SIZE:
                log.info("Ignoring %s: its size is only %d", dev_name, dev_size)
                continue
            if len({isinstance(item, TrackingMetrics) and item.has_input_services for item in metrics}) > 1:
                raise SlotwiseError(
                    f"only one version reads the `services` of {dev_name}, so their objectives differ; {DATA_OR_FORCE}"
                )
            validate_objectives(dev_name, *(model_metrics.compute_objective() for model_metrics in metrics))
            comparison_count += 1
    if not comparison_count:
        raise SlotwiseError(
            f"comparing two versions takes at least {MIN_DEV_SIZE} dev turns or images; {DATA_OR_FORCE}"
        )


def _open_dev_directories(
    stack: ExitStack, client: MlflowClient, candidate: ModelVersion, champion: ModelVersion
) -> dict[str, Path]:
    """Returns the dataset directories that have the two versions' dev data, by their names for messages."""
    from slotwise.registry.dev_data import get_recorded_dataset, open_dev_data

    parent_is_champion = candidate.tags.get(EXTENDS_TAG) == f"models:/{champion.name}/{champion.version}"
    directories = {}
    for version in [champion] if parent_is_champion else [champion, candidate]:  # an extension has its parent's data
        if dataset := stack.enter_context(open_dev_data(client, version)):
            directories[f"the dev data of version {version.version}"] = dataset.directory
        elif version is champion or get_recorded_dataset(client, version):  # `register DIR` records no dataset
            raise SlotwiseError(
                f"version {version.version} has no copy of its dev data, and the dataset that it was trained on "
                f"is unknown, moved or changed; {DATA_OR_FORCE}"
            )
    return directories
