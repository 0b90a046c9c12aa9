"""Registers bundles as versions of a model, and looks versions up."""

import logging
import os
import re
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote

from slotwise.common.errors import SlotwiseError, suggest_name
from slotwise.evaluation.summary import format_summary
from slotwise.models.bundle import Bundle
from slotwise.models.registry import get_model_spec
from slotwise.registry.artifacts import BUNDLE_ARTIFACT, DEV_DATA_ARTIFACT, find_artifact
from slotwise.registry.audit import USER_TAG, Promotion, get_user_name, list_promotions, record_promotion
from slotwise.registry.client import open_mlflow_client, suppress_error_codes

if TYPE_CHECKING:
    from mlflow import MlflowClient
    from mlflow.entities.model_registry import ModelVersion, RegisteredModel

    from slotwise.registry.dev_data import DevItem
    from slotwise.registry.runs import Run

log = logging.getLogger(__name__)
CHAMPION = "champion"
CONCEPT_LEARNER_TAG, DEV_DIGEST_TAG, EXTENDS_TAG = "concept_learner", "dev_digest", "extends"
NAME_PATTERN = r"\w[\w .+-]{0,199}"
REFERENCE = re.compile(rf"models:/(?P<name>{NAME_PATTERN})(?:/(?P<version>\d{{1,9}})|@(?P<alias>[\w-]+))")
MIN_DEV_SIZE = 50  # turns or images; with fewer, a score's 95% interval is wider than ±14 points
LOW_SCORE_THRESHOLD = 25  # of joint goal or mean accuracy


class Version(NamedTuple):
    """The result of a registration."""

    name: str
    number: int
    is_champion: bool
    scores: Mapping[str, float]

    @property
    def reference(self) -> str:
        return f"models:/{self.name}/{self.number}"

    @property
    def uri(self) -> str:
        return f"models:/{self.name}@{CHAMPION}" if self.is_champion else self.reference


@dataclass(frozen=True)
class VersionSummary:
    number: int
    aliases: list[str]
    kind: str
    created: datetime
    dev_digest: str
    scores: Mapping[str, float]  # on dev
    user: str  # who registered it; empty if that is unknown
    promotions: list[Promotion]

    @property
    def is_comparable(self) -> bool:
        """Whether its scores can be compared with those of a version that has the same `dev_digest`."""
        return bool(self.dev_digest) and get_dev_size(self.scores) >= MIN_DEV_SIZE


def get_dev_size(scores: Mapping[str, float]) -> int:
    """The number of turns or images that `scores` were computed on, or 0 if it is unknown."""
    return int(scores.get("turns", scores.get("photos", 0)))


def is_concept_learner(kind: str) -> bool:
    return get_model_spec(kind).capabilities.task == "tagging"


def _has_inherited_scores(kind: str, dev_digest: str | None, tags: Mapping[str, str]) -> bool:
    """Earlier releases wrote an extended fusion bundle with its parent's scores and an empty `dev_digest`."""
    return EXTENDS_TAG in tags or (kind == "fusion" and dev_digest == "")


def validate_model_name(name: str) -> str:
    if not re.fullmatch(NAME_PATTERN, name):
        raise SlotwiseError(f"{name!r} cannot name a model; write it in letters, digits, spaces and _ . + -")
    return name


def register_version(
    run: Run, bundle: Bundle, name: str, tags: Mapping[str, str], dev_items: Iterable[DevItem] = ()
) -> Version:
    """Logs `bundle` as an artifact of `run` and registers it. Only a model's first version becomes its champion.

    `dev_items` are the dialogues or products that `bundle` was scored on. A sample of them is kept for `promote`.
    """
    client = run.client
    scores = {} if _has_inherited_scores(bundle.kind, bundle.dev_digest, tags) else bundle.scores
    description = _format_description(bundle.kind, scores, tags)
    run.log_parameters({f"used/{tag}": value for tag, value in tags.items()})
    run.log_metrics(scores, prefix="best/")
    run.log_document("evaluation/dev.json", scores)
    run.set_tags({"mlflow.note.content": description})
    run.queue.flush()
    _log_artifacts(run, bundle if scores else replace(bundle, scores={}), dev_items)

    version_tags = {"kind": bundle.kind, DEV_DIGEST_TAG: bundle.dev_digest, USER_TAG: get_user_name(), **tags}
    if "objective" in scores:
        version_tags["objective"] = str(scores["objective"])
    with suppress_error_codes("RESOURCE_ALREADY_EXISTS"):
        if not _has_model(client, name):
            client.create_registered_model(name)
    source = f"{run.artifact_uri}/{BUNDLE_ARTIFACT}"
    number = int(client.create_model_version(name, source, run.id, version_tags, description=description).version)
    is_first = number == min(get_versions(client, name))
    if is_first:
        client.set_registered_model_alias(name, CHAMPION, str(number))
        record_promotion(client, name, number, "register")
    version = Version(name, number, is_first, scores)
    _log_registration(version)
    return version


def _log_artifacts(run: Run, bundle: Bundle, dev_items: Iterable[DevItem]) -> None:
    from slotwise.registry.dev_data import write_dev_copy
    from slotwise.registry.pyfunc import write_mlflow_metadata

    with tempfile.TemporaryDirectory() as temporary_directory:
        directory = Path(temporary_directory)
        bundle.save(directory / BUNDLE_ARTIFACT)
        write_mlflow_metadata(directory / BUNDLE_ARTIFACT, run.id, is_tagger=is_concept_learner(bundle.kind))
        item_count = 0
        if os.environ.get("SLOTWISE_COPY_DEV_DATA") != "0":
            item_count = write_dev_copy(directory / DEV_DATA_ARTIFACT, bundle.ontology, dev_items)
        run.client.log_artifacts(run.id, temporary_directory)
    if item_count:
        unit = "images" if is_concept_learner(bundle.kind) else "dialogues"
        log.info("Copied %d dev %s to the MLflow run, for `slotwise promote` to compare on", item_count, unit)


def _log_registration(version: Version) -> None:
    scores = version.scores
    role = ", the champion" if version.is_champion else ""
    summary = f": dev {format_summary(scores)}" if scores else ""
    log.info("Registered %s version %d%s%s", version.name, version.number, role, summary)
    if 0 < (dev_size := get_dev_size(scores)) < MIN_DEV_SIZE:
        log.warning(
            "%s: a dev set of size %d is too small to compare versions on; label at least %d turns or images for dev",
            version.reference,
            dev_size,
            MIN_DEV_SIZE,
        )
    score = scores.get("joint_goal", scores.get("mean_accuracy", 100))
    if version.is_champion and score < LOW_SCORE_THRESHOLD:
        log.warning(
            "%s scores only %.1f on dev, and is the champion only because it is the first version; "
            "before you serve it, inspect its errors with `slotwise evaluate --report`",
            version.reference,
            score,
        )


def _format_description(kind: str, scores: Mapping[str, float], tags: Mapping[str, str]) -> str:
    """Markdown, for MLflow's pages."""
    sentences = [f"{kind}: dev {format_summary(scores)}." if scores else f"{kind}."]
    for tag, relation in ((CONCEPT_LEARNER_TAG, "Classifies images with"), (EXTENDS_TAG, "Extends")):
        if (other := REFERENCE.fullmatch(tags.get(tag, ""))) and other["version"]:
            url = f"#/models/{quote(other['name'])}/versions/{other['version']}"
            sentences.append(f"{relation} [{other['name']} version {other['version']}]({url}).")
    return " ".join(sentences)


def summarize_version(client: MlflowClient, version: ModelVersion, aliases: Iterable[str] = ()) -> VersionSummary:
    kind, dev_digest = version.tags.get("kind", ""), version.tags.get(DEV_DIGEST_TAG)
    scores = {}
    if version.run_id and not _has_inherited_scores(kind, dev_digest, version.tags):
        with suppress_error_codes("RESOURCE_DOES_NOT_EXIST"):  # `mlflow gc` removes runs and leaves their versions
            metrics = client.get_run(version.run_id).data.metrics
            scores = {name.removeprefix("best/"): value for name, value in metrics.items() if name.startswith("best/")}
    created = datetime.fromtimestamp(version.creation_timestamp // 1000)
    user, promotions = version.tags.get(USER_TAG, ""), list_promotions(version)
    return VersionSummary(
        int(version.version), sorted(aliases), kind, created, dev_digest or "", scores, user, promotions
    )


def list_versions(name: str) -> list[VersionSummary]:
    """Oldest first."""
    with open_mlflow_client(name) as client:
        aliases = require_model(client, name).aliases
        return [
            summarize_version(client, version, (alias for alias, target in aliases.items() if int(target) == number))
            for number, version in get_versions(client, name).items()
        ]


def find_best_version(tags: Mapping[str, str]) -> str | None:
    """Returns the reference of the version with `tags` that scored best, or of the newest if dev is too small."""

    def get_rank(version: ModelVersion) -> tuple[float, int]:
        scores = summarize_version(client, version).scores
        return scores["objective"] if get_dev_size(scores) >= MIN_DEV_SIZE else 0, version.creation_timestamp

    with open_mlflow_client() as client:
        versions = client.search_model_versions(" AND ".join(f"tags.{tag} = '{value}'" for tag, value in tags.items()))
        for version in sorted(versions, key=get_rank, reverse=True):
            if find_artifact(client, version, BUNDLE_ARTIFACT):
                return f"models:/{version.name}/{version.version}"
    return None


def resolve_alias(model: str) -> str:
    """Replaces an alias in the reference `model` with its current version number. A path is returned unchanged."""
    if not model.startswith("models:"):
        return model
    with open_mlflow_client(model) as client:
        version = find_version(client, model)
    return f"models:/{version.name}/{version.version}"


def _has_model(client: MlflowClient, name: str) -> bool:
    return any(model.name == name for model in client.search_registered_models(f"name = '{name}'"))


def require_model(client: MlflowClient, name: str) -> RegisteredModel:
    if not _has_model(client, validate_model_name(name)):
        names = [model.name for model in client.search_registered_models()]
        raise SlotwiseError(f"no model is named {name!r}; {suggest_name(name, names) if names else 'train one'}")
    return client.get_registered_model(name)


def get_versions(client: MlflowClient, name: str) -> dict[int, ModelVersion]:
    """By version number, in ascending order."""
    versions = client.search_model_versions(f"name = '{name}'")
    return {int(version.version): version for version in sorted(versions, key=lambda version: int(version.version))}


def find_version(client: MlflowClient, reference: str) -> ModelVersion:
    if not (parsed := REFERENCE.fullmatch(reference)):
        raise SlotwiseError(f"{reference}: not a model reference; write models:/NAME/3 or models:/NAME@champion")
    name, alias = parsed["name"], parsed["alias"]
    with suppress_error_codes("RESOURCE_DOES_NOT_EXIST", "INVALID_PARAMETER_VALUE"):
        if alias:
            return client.get_model_version_by_alias(name, alias)
        return client.get_model_version(name, parsed["version"])
    aliases = require_model(client, name).aliases
    if not alias:
        newest = max(get_versions(client, name), default=0)
        raise SlotwiseError(f"{reference}: {name} has no version {parsed['version']}; the newest is {newest}")
    others = aliases.keys() - {alias}
    fix = suggest_name(alias, others) if others else "choose a champion with `slotwise promote`"
    raise SlotwiseError(f"{reference}: {name} has no alias {alias!r}; {fix}")
