"""Decides which of a Rasa project's slots and entities become slots, with their types, mappings and values."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from slotwise.dialogue.ontology import CaseInsensitiveIndex, fold_name
from slotwise.dialogue.values import SlotType, is_canonical
from slotwise.formats.corpus import WarningCounts
from slotwise.formats.rasa.examples import Annotation, Example
from slotwise.formats.rasa.project import Project, RasaSlot, SlotMapping

RASA_TYPES = ("text", "bool", "categorical", "float", "list", "any", "unfeaturized")
SLOT_TYPES: dict[str, SlotType] = {"bool": "boolean", "float": "number"}
DUCKLING_TYPES: dict[str, SlotType] = {"number": "number", "amount-of-money": "number", "ordinal": "integer"}
USER_MAPPING_TYPES = ("from_entity", "from_text", "from_intent", "from_llm")
OTHER_VALUE = "__other__"  # Rasa's placeholder for an unlisted value of a categorical slot


class TrackedSlot(NamedTuple):
    name: str
    source: RasaSlot
    mappings: Sequence[SlotMapping]

    @property
    def entities(self) -> list[str]:
        return list(dict.fromkeys(mapping.entity for mapping in self.mappings if mapping.type == "from_entity"))

    @property
    def type(self) -> SlotType:
        source_type = self.source.type.lower()
        if source_type == "categorical" and set(self.source.values) - {OTHER_VALUE}:
            return "categorical"
        if "time" in self.entities:  # Duckling's entity for both dates and times
            return "date" if re.search("date|day", self.name.lower()) else "time"
        by_entity = (DUCKLING_TYPES[entity] for entity in self.entities if entity in DUCKLING_TYPES)
        return SLOT_TYPES.get(source_type) or next(by_entity, "text")

    def accepts(self, annotation: Annotation, intent: str) -> bool:
        return any(
            (mapping.type, mapping.entity, mapping.role) == ("from_entity", annotation.entity, annotation.role)
            and mapping.group in ("", annotation.group)
            and mapping.accepts_intent(intent)
            for mapping in self.mappings
        )


def select_slots(project: Project, warnings: WarningCounts) -> list[TrackedSlot]:
    """Returns the slots that a user's words can fill, and one for each annotated entity that no slot maps."""
    roles = dict.fromkeys((a.entity, a.role) for example in project.examples for a in example.annotations)
    entities = {*project.entities, *(entity for entity, _ in roles)}
    slots = {}
    for name, source in project.slots.items():
        mappings = [*(source.mappings or ()), *project.form_mappings.get(name, ())]
        if source.mappings is None and name in entities:
            own_roles = [role for entity, role in roles if entity == name and not mappings]
            mappings += [SlotMapping(type="from_entity", entity=name, role=role) for role in {"", *own_roles}]
        if name in project.collected_slots or any(mapping.type in USER_MAPPING_TYPES for mapping in mappings):
            slots[name] = TrackedSlot(name, source, mappings)
    mapped_entities = {entity for slot in slots.values() for entity in slot.entities}
    for entity, role in roles:
        if entity not in mapped_entities:
            name = f"{entity}_{role}" if role else entity
            slot = slots.get(name) or TrackedSlot(name, project.slots.get(name, RasaSlot()), [])
            mapping = SlotMapping(type="from_entity", entity=entity, role=role)
            slots[name] = slot._replace(mappings=[*slot.mappings, mapping])
    warnings["slots that only actions set, dropped"] += len(project.slots.keys() - slots.keys() - {"requested_slot"})
    for slot in slots.values():
        if slot.source.type.lower() not in RASA_TYPES:
            warnings[f"slots of the unknown type {slot.source.type!r}, read as 'any'"] += 1
    return list(slots.values())


def index_synonyms(project: Project, examples: Iterable[Example]) -> dict[str, str]:
    """Maps each folded synonym to its value. As in Rasa, an annotation with a value also declares a synonym."""
    inline = {fold_name(a.text): a.value for example in examples for a in example.annotations if a.value}
    return inline | {fold_name(form): value for value, forms in project.synonyms.items() for form in forms}


def resolve_value(annotation: Annotation, synonyms: dict[str, str]) -> str:
    return annotation.value or synonyms.get(fold_name(annotation.text), annotation.text)


def build_slot_fields(
    slot: TrackedSlot, project: Project, training_examples: Sequence[Example], synonyms: dict[str, str]
) -> dict[str, Any]:
    fields = {"type": slot.type, "multi": slot.source.type.lower() == "list", "description": _describe(slot, project)}
    if slot.type == "categorical":
        values = [value for value in slot.source.values if value != OTHER_VALUE]
    elif slot.type == "text":
        values = [value for entity in slot.entities for value in project.lookups.get(entity, ())]
        values = [synonyms.get(fold_name(value), value) for value in values]
        for example in training_examples:
            values += [resolve_value(a, synonyms) for a in example.annotations if slot.accepts(a, example.intent)]
        unique = {fold_name(value): value for value in reversed(values) if is_canonical(value, "text")}
        values = sorted(unique.values(), key=fold_name)
    else:
        return fields
    names = CaseInsensitiveIndex(values)
    forms: dict[str, list[str]] = {}
    for form, value in synonyms.items():
        if (declared := names.find(value)) and not names.find(form):
            forms.setdefault(declared, []).append(form)
    return fields | {"values": values, "synonyms": forms}


def _describe(slot: TrackedSlot, project: Project) -> str:
    """Returns the description in a flow, or else the question that asks for the slot."""
    pattern = re.compile(rf"utter_ask_(\w+_form_)?{re.escape(slot.name)}")
    questions = (text for name, text in project.questions.items() if pattern.fullmatch(name) and "{" not in text)
    return project.descriptions.get(slot.name) or next(questions, "")
