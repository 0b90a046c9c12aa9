"""What can be tracked: services, intents, slots, their values, and what can be asked about."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from pydantic import Field, ValidationError, field_validator, model_validator

from slotwise.common.errors import SlotwiseError, format_validation_error, suggest_name
from slotwise.common.files import read_json, read_yaml
from slotwise.common.settings import ExtensibleModel, declare_optional
from slotwise.dialogue.values import EXAMPLES, ORDERED_TYPES, SlotType, is_canonical

DATASET_FORMAT = 2  # the newest that can be read


def normalize_text(text: str) -> str:
    """Returns the form in which text is compared, which ignores case, width and Unicode form."""
    return unicodedata.normalize("NFKC", text).casefold()


def fold_name(name: str) -> str:
    """Returns the form in which names and text values are compared, which also ignores the kind of apostrophe."""
    return normalize_text(name).replace("’", "'")


class CaseInsensitiveIndex:
    """Finds the declared spelling of a name, whatever its case."""

    def __init__(self, names: Iterable[str]) -> None:
        self.declared = list(names)
        self._spelling = {fold_name(name): name for name in self.declared} | {name: name for name in self.declared}

    def find(self, name: str) -> str | None:
        return self._spelling.get(name) or self._spelling.get(fold_name(name))

    def require(self, name: str, description: str) -> str:
        if declared := self.find(name) or self.find(name.strip()):
            return declared
        fix = suggest_name(name, self.declared) if self.declared else "the ontology has none, so add it there"
        raise SlotwiseError(f"unknown {description} {name!r}; {fix}")


class Slot(ExtensibleModel):
    format_2_fields = ("type", "range", "unit", "service", "description", "visual")

    values: list[str] = []  # unless the slot is categorical, these are examples and preferred spellings
    multi: bool = False
    entity: bool = False
    synonyms: dict[str, list[str]] = {}
    type: SlotType = declare_optional("categorical")
    range: bool = declare_optional(False)
    unit: str = declare_optional("")
    service: str = declare_optional("")
    description: str = declare_optional("")
    visual: bool = declare_optional(True)  # false for a categorical slot that no image shows, such as a size

    @field_validator("type", mode="before")
    @classmethod
    def _fold_type(cls, raw: Any) -> Any:
        return raw.strip().lower() if isinstance(raw, str) else raw

    @model_validator(mode="after")
    def _validate_type(self) -> Self:
        if self.type == "categorical" and not self.values:
            if "type" in (self.__pydantic_extra__ or ()):
                raise ValueError(
                    'it has no `values`, and `type` has no meaning in format 1; add "format": 2 to the ontology'
                )
            raise ValueError("it has no `values`; list them, or give it a `type` such as text, number or date")
        if self.range and self.type not in ORDERED_TYPES:
            raise ValueError(f"a {self.type} slot cannot have `range`; use one of {', '.join(ORDERED_TYPES)}")
        for value in self.values if self.type not in ("categorical", "text") else ():
            if not is_canonical(value, self.type, self.range):
                raise ValueError(f"{value!r} is not a canonical {self.type}; write it as {EXAMPLES[self.type]}")
        return self

    @model_validator(mode="after")
    def _validate_names(self) -> Self:
        if any(not value.strip() for value in self.values):
            raise ValueError("a value is empty; remove it")
        self.values = list(dict.fromkeys(self.values))
        synonyms = {}
        for value, forms in self.synonyms.items():
            if not (declared := self.names.find(value)):
                raise ValueError(
                    f"synonyms are given for the unknown value {value!r}; {suggest_name(value, self.values)}"
                )
            synonyms[declared] = forms
        self.synonyms = synonyms
        return self

    @cached_property
    def names(self) -> CaseInsensitiveIndex:
        return CaseInsensitiveIndex(self.values)

    @cached_property
    def index(self) -> dict[str, int]:
        return {value: index for index, value in enumerate(self.values)}


class Intent(ExtensibleModel):
    description: str = declare_optional("")
    required: list[str] = declare_optional([])  # the slots that it needs
    optional: list[str] = declare_optional([])


class Service(ExtensibleModel):
    description: str = declare_optional("")
    intents: dict[str, Intent] = declare_optional({})

    @cached_property
    def intent_names(self) -> CaseInsensitiveIndex:
        return CaseInsensitiveIndex(self.intents)


class Ontology(ExtensibleModel):
    format_2_fields = ("services", "requestable_descriptions")

    format: int = 1
    language: str = "en"
    slots: dict[str, Slot] = Field(min_length=1)
    requestable: list[str] = []
    slot_synonyms: dict[str, list[str]] = {}  # other ways to name a slot or a requestable slot
    dont_care_synonyms: list[str] = []
    services: dict[str, Service] = declare_optional({})
    requestable_descriptions: dict[str, str] = declare_optional({})

    @model_validator(mode="before")
    @classmethod
    def _convert_format_1(cls, raw: Any) -> Any:
        if not isinstance(raw, dict) or raw.get("format", 1) not in (1, "1"):
            return raw
        if isinstance(slots := raw.get("slots"), dict):
            raw = raw | {"slots": {name: Slot.convert_format_1(slot) for name, slot in slots.items()}}
        return cls.convert_format_1(raw)

    @field_validator("format")
    @classmethod
    def _validate_format(cls, version: int) -> int:
        if version > DATASET_FORMAT:
            raise ValueError(f"version {version} was written by a newer Slotwise; upgrade Slotwise")
        return version

    @field_validator("language")
    @classmethod
    def _parse_language(cls, language: str) -> str:
        code = language.strip().lower().replace("_", "-").split("-")[0]
        if not (code.isalpha() and code.isascii() and len(code) in (2, 3)):
            raise ValueError(f"{language!r} is not a language code; write one such as en, de or zh")
        return code

    @model_validator(mode="after")
    def _validate_names(self) -> Self:
        self.requestable = list(dict.fromkeys(self.requestable))
        known = [*self.slots, *self.requestable]
        references = {
            "slot_synonyms": [*self.slot_synonyms],
            "requestable_descriptions": [*self.requestable_descriptions],
        }
        for service_name, service in self.services.items():
            for intent_name, intent in service.intents.items():
                references[f"services.{service_name}.intents.{intent_name}"] = intent.required + intent.optional
        for field, names in references.items():
            for name in names:
                if name not in known:
                    raise ValueError(f"{field} names the unknown slot {name!r}; {suggest_name(name, known)}")
        for name, slot in self.slots.items():
            if slot.service and slot.service not in self.services:
                fix = suggest_name(slot.service, self.services) if self.services else "add it to `services`"
                raise ValueError(f"slot {name!r} names the unknown service {slot.service!r}; {fix}")
        return self

    @property
    def needs_format_2(self) -> bool:
        has_slot_fields = (
            slot.type != "categorical" or slot.unit or slot.description or not slot.visual
            for slot in self.slots.values()
        )
        return bool(self.services or self.requestable_descriptions or any(has_slot_fields))

    @cached_property
    def visual_slots(self) -> frozenset[str]:
        """The slots that images can show."""
        return frozenset(name for name, slot in self.slots.items() if slot.type == "categorical" and slot.visual)

    @cached_property
    def slot_types(self) -> dict[str, SlotType]:
        """The type of each slot that is not categorical."""
        return {name: slot.type for name, slot in self.slots.items() if slot.type != "categorical"}

    @cached_property
    def service_names(self) -> CaseInsensitiveIndex:
        return CaseInsensitiveIndex(self.services)

    @cached_property
    def slot_services(self) -> dict[str, str]:
        """The service of each slot and requestable slot, or "". One that is only requestable is named SERVICE-NAME."""
        longest_first = sorted(self.services, key=len, reverse=True)
        by_prefix = {n: next((s for s in longest_first if n.startswith(f"{s}-")), "") for n in self.requestable}
        return by_prefix | {name: slot.service for name, slot in self.slots.items()}

    @cached_property
    def slot_names(self) -> CaseInsensitiveIndex:
        return CaseInsensitiveIndex(self.slots)

    @cached_property
    def slot_indices(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.slots)}

    @cached_property
    def requestable_names(self) -> CaseInsensitiveIndex:
        return CaseInsensitiveIndex(self.requestable)

    @cached_property
    def spans(self) -> dict[str, slice]:
        """The slice of each slot in a vector over all values."""
        spans, start = {}, 0
        for name, slot in self.slots.items():
            spans[name] = slice(start, start + len(slot.values))
            start += len(slot.values)
        return spans

    @property
    def value_count(self) -> int:
        return sum(len(slot.values) for slot in self.slots.values())


OntologyLike = Ontology | str | Path | Mapping[str, Any]


def resolve_ontology(source: OntologyLike) -> Ontology:
    if isinstance(source, str | Path):
        if Path(source).is_dir():
            raise SlotwiseError(
                f"{source} is a directory; give the ontology file, such as {Path(source, 'ontology.json')}"
            )
        return read_ontology(Path(source))
    try:
        return Ontology.model_validate(source if isinstance(source, Ontology) else dict(source))
    except ValidationError as error:
        raise SlotwiseError(f"ontology: {format_validation_error(error)}") from error


def read_ontology(path: Path, extending: Ontology | None = None) -> Ontology:
    """A file that is `extending` an ontology need not repeat its values."""
    # YAML would turn the values `no` and `on` into booleans.
    content = read_json(path) if path.suffix.lower() == ".json" else read_yaml(path, scalars_as_text=True)
    if extending and isinstance(content, dict) and isinstance(content.get("slots"), dict):
        for name, slot in content["slots"].items():
            if (known := extending.slot_names.find(name)) and isinstance(slot, dict):
                added = slot.get("values", [])
                slot["values"] = [*extending.slots[known].values, *added] if isinstance(added, list) else added
    try:
        return Ontology.model_validate(content)
    except ValidationError as error:
        raise SlotwiseError(f"{path}: {format_validation_error(error)}") from error
