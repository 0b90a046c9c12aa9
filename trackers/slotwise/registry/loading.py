"""Loads a model from a directory, the package or the registry. Loading a directory does not need MLflow."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.ontology import OntologyLike, resolve_ontology
from slotwise.models.bundle import Bundle
from slotwise.models.schema.builtin import is_builtin, load_builtin
from slotwise.models.schema.config import BASE_MODEL

if TYPE_CHECKING:
    from slotwise.models.mil.tagger import Tagger
    from slotwise.models.tracker import LocalTracker


def load_bundle(model: str | Path, ontology: OntologyLike | None = None) -> Bundle:
    if str(model) == BASE_MODEL and ontology is None:
        raise SlotwiseError(f"{model} has no slots of its own; give an ontology, with `ontology=` or `--ontology FILE`")
    bundle = _read_bundle(model)
    if ontology is None:
        return bundle
    from slotwise.models.extension import replace_ontology

    resolved = resolve_ontology(ontology)
    if is_builtin(model) and resolved.language != "en":
        raise SlotwiseError(f"{model} reads only English, not {resolved.language!r}; train with `--model schema`")
    return replace_ontology(bundle, resolved)


def _read_bundle(model: str | Path) -> Bundle:
    """Returns the bundle as it is stored. That of `builtin:base` has a placeholder ontology."""
    if is_builtin(model):
        return load_builtin(str(model))
    if str(model).startswith("models:"):
        from slotwise.registry.artifacts import download_bundle
        from slotwise.registry.client import open_mlflow_client
        from slotwise.registry.versions import find_version

        with open_mlflow_client(str(model)) as client:
            return download_bundle(client, find_version(client, str(model)))
    if re.fullmatch(r"\w[\w .+-]*", str(model)) and not Path(model).exists():
        raise SlotwiseError(f"{model}: no such directory; for a registered model, write models:/{model}@champion")
    return Bundle.load(Path(model))


def load(model: str | Path, device: str = "cpu", ontology: OntologyLike | None = None) -> "LocalTracker | Tagger":
    """Loads a tracker, or a concept learner's tagger.

    `model` is a bundle directory, `models:/NAME/3`, `models:/NAME@champion`, or `builtin:base`, the pretrained
    schema tracker. `device` is cpu, cuda or cuda:N.
    A schema tracker takes any `ontology`, as a file or a dictionary, in place of the one that it was trained with.
    """
    bundle = load_bundle(model, ontology)  # first, so that a wrong `model` is reported without importing torch
    from slotwise.models.tracker import load_model

    return load_model(bundle, device)
