"""A model in a directory: bundle.json, and a safetensors and a JSON file for each part. Loading runs no stored code."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ValidationError

from slotwise.common.errors import SlotwiseError, format_validation_error
from slotwise.common.files import create_directory_atomically, read_json
from slotwise.common.serialization import SerializedModule
from slotwise.dialogue.ontology import Ontology

BUNDLE_FORMAT = 2
MANIFEST = "bundle.json"
# The parts: a tracker's network, its fixed table of embeddings, and the two models that classify images.
MODEL, WORDS, BACKBONE, CONCEPTS = "model", "words", "backbone", "concepts"


class _Manifest(BaseModel):
    format: int
    kind: str
    ontology: Ontology
    config: dict[str, Any]
    scores: dict[str, float]
    parts: list[str]
    dev_digest: str = ""
    model_id: str = ""


@dataclass(frozen=True)
class Bundle:
    kind: str
    ontology: Ontology
    config: dict[str, Any]
    parts: dict[str, SerializedModule]
    scores: dict[str, float] = field(default_factory=dict)  # on dev
    dev_digest: str = ""  # equal for models that were scored on the same data; empty if that is unknown
    model_id: str = ""  # tells a context of this tracker from one of another

    @property
    def classifies_images(self) -> bool:
        return CONCEPTS in self.parts

    def select_parts(self, names: Iterable[str]) -> Self:
        return replace(self, parts={name: self.parts[name] for name in names if name in self.parts})

    def without_weights(self) -> Self:
        """Returns what a featurizer needs: all assets, and the fixed table of embeddings."""
        parts = {name: part if name == WORDS else part._replace(tensors={}) for name, part in self.parts.items()}
        return replace(self, parts=parts)

    def with_parts(self, parts: Mapping[str, SerializedModule]) -> Self:
        model_id = _compute_model_id(self.ontology, parts[MODEL]) if MODEL in parts else self.model_id
        return replace(self, parts={**self.parts, **parts}, model_id=model_id)

    def with_weights(self, model: Any) -> Self:
        """Returns the bundle with the current tensors of `model`, which `build_model` made from it."""
        return self.with_parts(
            {model.part_name: SerializedModule.from_module(model, self.parts[model.part_name].assets)}
        )

    def save(self, directory: Path) -> None:
        fields: dict[str, Any] = vars(self) | {"parts": list(self.parts)}
        with create_directory_atomically(directory) as temporary_directory:
            manifest = _Manifest(format=BUNDLE_FORMAT, **fields)
            (temporary_directory / MANIFEST).write_text(manifest.model_dump_json(indent=1), encoding="utf-8")
            for name, part in self.parts.items():
                part.save(temporary_directory, name)

    @classmethod
    def load(cls, directory: Path) -> "Bundle":
        """A bundle of an earlier format is migrated in memory."""
        path = directory / MANIFEST
        if not path.is_file():
            raise SlotwiseError(
                f"{directory}: not a model; give a directory from `slotwise train --out`, or models:/NAME@champion"
            )
        content = read_json(path)
        if isinstance(content, dict) and content.get("format") not in range(1, BUNDLE_FORMAT + 1):
            raise SlotwiseError(f"{path}: format {content.get('format')} is unknown to this release; upgrade Slotwise")
        try:
            manifest = _Manifest.model_validate(content)
        except ValidationError as error:
            raise SlotwiseError(f"{path}: {format_validation_error(error)}") from error
        parts = {name: SerializedModule.load(directory, Path(name).name) for name in manifest.parts}
        fields = {name: value for name, value in manifest if name not in ("format", "parts")}
        bundle = cls(parts=parts, **fields)
        from slotwise.models.migrations import migrate_bundle
        from slotwise.models.registry import parse_config

        try:
            parse_config(bundle)
            return migrate_bundle(bundle) if manifest.format == 1 else bundle
        except SlotwiseError as error:
            raise SlotwiseError(f"{directory}: {error}") from error


def _compute_model_id(ontology: Ontology, model: SerializedModule) -> str:
    digest = hashlib.sha256(ontology.model_dump_json().encode() + json.dumps(model.assets).encode())
    for _, tensor in sorted(model.tensors.items()):
        digest.update(tensor.tobytes())
    return digest.hexdigest()[:12]
