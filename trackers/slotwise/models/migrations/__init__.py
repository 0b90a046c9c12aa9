"""Converts models of bundle format 1, which had an `encoder` part, and a `head-N` part for each slot."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from slotwise.common.errors import SlotwiseError
from slotwise.common.serialization import SerializedModule
from slotwise.models.bundle import CONCEPTS, MODEL, Bundle
from slotwise.models.migrations import edst, fusion, nmbt, template
from slotwise.models.migrations.tensors import Tensors, TensorSource, rename_prefixes

TRACKER_MIGRATIONS = {"edst": edst, "fusion": fusion, "nmbt": nmbt, "template": template}
CONCEPT_NAMES = {
    "centre": "mean",
    "spread": "std",
    "sharpness": "inverse_temperature",
    "direct.": "linear.",
    "deep.": "hidden.",
    "familiarity.spread": "ood_detector.std",
    "familiarity.": "ood_detector.",
}


def migrate_bundle(bundle: Bundle) -> Bundle:
    """Converts a bundle of format 1. It keeps its model id, so that its contexts stay its own."""
    parts = dict(bundle.parts)
    if CONCEPTS in parts:
        parts[CONCEPTS] = parts[CONCEPTS]._replace(tensors=rename_prefixes(parts[CONCEPTS].tensors, CONCEPT_NAMES))
    if bundle.kind not in TRACKER_MIGRATIONS:
        return replace(bundle, parts=parts)
    try:
        encoder = parts.pop("encoder")
        heads = [parts.pop(f"head-{index}") for index in range(_count_heads(bundle))]
        assets = TRACKER_MIGRATIONS[bundle.kind].migrate_assets(bundle, encoder, heads)
    except KeyError as error:
        raise SlotwiseError(f"the model lacks {error}; copy the whole directory again") from error
    digest = hashlib.sha256(bundle.ontology.model_dump_json().encode())
    for head in heads:
        for _, tensor in sorted(head.tensors.items()):
            digest.update(tensor.tobytes())
    migrated = replace(bundle, parts=parts | {MODEL: SerializedModule(assets, {})}, model_id=digest.hexdigest()[:12])
    tensors = _migrate_tracker_tensors(migrated, encoder.tensors, [head.tensors for head in heads])
    return replace(migrated, parts=parts | {MODEL: SerializedModule(assets, tensors)})


def migrate_state_dict(bundle: Bundle, state: Mapping[str, np.ndarray]) -> Tensors:
    """Converts the tensors of a 0.2.0 checkpoint to those of the model of `bundle`, which may be untrained."""
    if bundle.kind not in TRACKER_MIGRATIONS:
        return rename_prefixes(state, CONCEPT_NAMES)

    def select(prefix: str) -> Tensors:
        return {name.removeprefix(prefix): tensor for name, tensor in state.items() if name.startswith(prefix)}

    heads = [select(f"_registered_heads.{index}.") for index in range(_count_heads(bundle))]
    return _migrate_tracker_tensors(bundle, select("encoder."), heads)


def _count_heads(bundle: Bundle) -> int:
    """The last head was that of all requestable slots."""
    return len(bundle.ontology.slots) + (1 if bundle.ontology.requestable else 0)


def _migrate_tracker_tensors(bundle: Bundle, encoder: Tensors, heads: list[Tensors]) -> Tensors:
    sources = [TensorSource("encoder", encoder), *(TensorSource(f"head-{i}", one) for i, one in enumerate(heads))]
    try:
        tensors = TRACKER_MIGRATIONS[bundle.kind].migrate_tensors(bundle, sources[0], sources[1:])
    except ValueError as error:
        raise SlotwiseError("the model has misshapen tensors; copy the whole directory again") from error
    for source in sources:
        source.validate_exhausted()
    return {name: np.asarray(tensor, order="C") for name, tensor in tensors.items()}
