"""The kinds of model, by the name that `--model` and bundles use. A model's code is imported on first use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal

from pydantic import ValidationError

from slotwise.common.errors import SlotwiseError, format_validation_error, suggest_name
from slotwise.common.serialization import SerializedModule
from slotwise.dialogue.ontology import Ontology
from slotwise.models.bundle import Bundle
from slotwise.models.edst.config import EdstConfig
from slotwise.models.fusion.config import FusionConfig
from slotwise.models.mil.config import MilConfig
from slotwise.models.nmbt.config import NmbtConfig
from slotwise.models.schema.config import SchemaConfig
from slotwise.models.template.config import TemplateConfig
from slotwise.models.training_config import TrainingConfig

if TYPE_CHECKING:
    from slotwise.models.base import SlotDecoder
    from slotwise.models.module import Model


@dataclass(frozen=True)
class Capabilities:
    task: Literal["tracking", "tagging"] = "tracking"
    dislikes: bool = True  # also don't care, and several likes in a slot
    images: bool = False  # a tracker with this has the fields of `SightSettings` in its config
    new_values: bool = False  # `slotwise extend` can add them
    typed_slots: bool = False  # text, numbers, dates, times, booleans and ranges
    intents: bool = False  # it predicts each turn's services and intents
    new_slots: bool = False  # `Model.set_ontology` takes any ontology, so that it tracks slots without training
    calibrated: bool = False  # its decoder applies the asset `calibration`, which is fitted on dev
    trains_on_dialogues: bool = False  # otherwise on single turns with their previous states


@dataclass(frozen=True)
class ModelSpec:
    """All that the rest of Slotwise knows about a kind of model. Each path is "module:Class"."""

    config_class: type[TrainingConfig]
    capabilities: Capabilities
    featurizer_path: str
    model_path: str
    decoder_path: str = ""  # only a tracker has one
    graph_path: str = ""  # its `GraphModel`, if it has an exported graph

    @property
    def model_class(self) -> "type[Model]":
        return resolve_name(self.model_path)

    def set_ontology(self, bundle: Bundle, ontology: Ontology) -> Bundle:
        """As `Model.set_ontology`, without importing torch. A model with `new_slots` has it in its module `phrases`."""
        return resolve_name(f"{self.model_path.rpartition('.')[0]}.phrases:set_ontology")(bundle, ontology)


def _describe_package(
    package: str, prefix: str, config_class: type[TrainingConfig], has_graph: bool = False, **capabilities: Any
) -> ModelSpec:
    """For a package with the modules featurizer, model and decoder, whose classes' names start with `prefix`."""
    paths = [f"slotwise.models.{package}.{role}:{prefix}{role.title()}" for role in ("featurizer", "model", "decoder")]
    paths.append(f"slotwise.models.{package}.graph:{prefix}Graph" if has_graph else "")
    is_tracker = capabilities.get("task") != "tagging"
    return ModelSpec(config_class, Capabilities(**capabilities), *(paths if is_tracker else paths[:2]))


CONCEPT_LEARNER_KIND = "mil"
NOT_A_TRACKER = "this model is a concept learner, not a tracker; use `slotwise tag`, or train a tracker"
MODELS: dict[str, ModelSpec] = {
    "fusion": _describe_package(
        "fusion", "Fusion", FusionConfig, has_graph=True, images=True, new_values=True, calibrated=True
    ),
    "schema": _describe_package(
        "schema",
        "Schema",
        SchemaConfig,
        has_graph=True,
        images=True,
        new_values=True,
        typed_slots=True,
        intents=True,
        new_slots=True,
        calibrated=True,
    ),
    "edst": _describe_package("edst", "Edst", EdstConfig),
    "nmbt": _describe_package("nmbt", "Nmbt", NmbtConfig, dislikes=False, images=True, trains_on_dialogues=True),
    "template": _describe_package("template", "Template", TemplateConfig),
    CONCEPT_LEARNER_KIND: _describe_package("mil", "Mil", MilConfig, task="tagging", images=True),
}


def get_model_spec(kind: str) -> ModelSpec:
    if kind not in MODELS:
        raise SlotwiseError(f"unknown kind of model {kind!r}; {suggest_name(kind, MODELS)}")
    return MODELS[kind]


def parse_config(bundle: Bundle) -> Any:
    """Returns the bundle's settings as its kind's config class."""
    if bundle.kind not in MODELS:
        raise SlotwiseError(f"this release has no {bundle.kind!r} model; upgrade Slotwise")
    try:
        return MODELS[bundle.kind].config_class.model_validate(bundle.config)
    except ValidationError as error:
        raise SlotwiseError(f"the model's bundle.json: {format_validation_error(error)}") from error


def initialize_bundle(
    kind: str,
    ontology: Ontology,
    config: TrainingConfig,
    sample: Sequence[Any],
    parts: Mapping[str, SerializedModule] | None = None,
) -> Bundle:
    """Returns an untrained bundle. `parts` are those that it uses but does not train, such as a backbone."""
    bundle = Bundle(kind, ontology, config.model_dump(), dict(parts or {}))
    return get_model_spec(kind).model_class.initialize(bundle, sample)


def build_featurizer(bundle: Bundle) -> Any:
    """Returns a `TurnFeaturizer` for a tracker, and a `Featurizer` for any other model."""
    parse_config(bundle)
    return resolve_name(MODELS[bundle.kind].featurizer_path)(bundle)


def build_decoder(bundle: Bundle) -> "SlotDecoder":
    parse_config(bundle)
    if not (path := MODELS[bundle.kind].decoder_path):
        raise SlotwiseError(NOT_A_TRACKER)
    return resolve_name(path)(bundle)
