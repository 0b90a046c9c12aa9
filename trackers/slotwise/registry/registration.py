"""Registers versions without training: `slotwise register` and `slotwise extend`."""

import logging
from collections.abc import Mapping
from pathlib import Path

from slotwise.common.errors import SlotwiseError
from slotwise.common.files import validate_output_directory
from slotwise.dialogue.ontology import Ontology, read_ontology
from slotwise.models.bundle import Bundle
from slotwise.registry.dev_data import open_dev_data, read_dev_items
from slotwise.registry.loading import load_bundle
from slotwise.registry.runs import Run, start_run
from slotwise.registry.versions import (
    EXTENDS_TAG,
    REFERENCE,
    Version,
    find_version,
    is_concept_learner,
    register_version,
    resolve_alias,
    validate_model_name,
)
from slotwise.text.tokenizer import list_surface_forms

log = logging.getLogger(__name__)


def register_bundle(model: str, name: str) -> Version:
    """`model` is a bundle directory or the reference of a version."""
    model = resolve_alias(model)
    bundle = load_bundle(model)
    with start_run(validate_model_name(name), []) as run:
        run.log_config({"model": bundle.kind} | bundle.config)
        return _register_derived_version(run, bundle, name, model, {})


def register_extension(
    model: str, ontology_path: Path, name: str | None = None, output_directory: Path | None = None
) -> Version:
    model = resolve_alias(model)
    parent = load_bundle(model)
    from slotwise.models.extension import extend_bundle, validate_extensible

    validate_extensible(parent)
    additions = read_ontology(ontology_path, parent.ontology)
    reference = REFERENCE.fullmatch(model)
    name = validate_model_name(name or (reference["name"] if reference else Path(model).resolve().name))
    if output_directory:
        validate_output_directory(output_directory)
    try:
        bundle = extend_bundle(parent, additions)
    except SlotwiseError as error:
        raise SlotwiseError(f"cannot add {ontology_path} to {model}: {error}") from error
    if output_directory:
        bundle.save(output_directory)
    value_count = bundle.ontology.value_count - parent.ontology.value_count
    synonym_count = _count_synonyms(bundle.ontology) - _count_synonyms(parent.ontology)
    with start_run(name, []) as run:
        run.log_parameters(
            {"model": bundle.kind, "extends": model, "new_values": value_count, "new_synonyms": synonym_count}
        )
        log.info("Added new values: %d, new synonyms: %d", value_count, synonym_count)
        return _register_derived_version(run, bundle, name, model, {EXTENDS_TAG: model})


def _count_synonyms(ontology: Ontology) -> int:
    return sum(1 for _ in list_surface_forms(ontology)) - ontology.value_count


def _register_derived_version(run: Run, bundle: Bundle, name: str, parent: str, tags: Mapping[str, str]) -> Version:
    """If `parent` is a registered version, the new one gets its dev data."""
    if not REFERENCE.fullmatch(parent):
        return register_version(run, bundle, name, tags)
    with open_dev_data(run.client, find_version(run.client, parent)) as dataset:
        dev_items = read_dev_items(dataset, is_catalog=is_concept_learner(bundle.kind)) if dataset else []
        return register_version(run, bundle, name, tags, dev_items)
