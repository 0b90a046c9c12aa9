"""What the model reads of an ontology: names as tokens, descriptions and values as phrases, and strings to match."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import cycle, islice

import numpy as np

from slotwise.common.serialization import SerializedModule
from slotwise.dialogue.ontology import Ontology, Slot, normalize_text
from slotwise.dialogue.parsing import find_mentions
from slotwise.dialogue.values import BOOLEAN_VALUES
from slotwise.text.matcher import Entity
from slotwise.text.subwords import SubwordTokenizer

PHRASES = "phrases"  # the tensor, beside the token embeddings, with the pretrained encoder's vector of each phrase
NO_PHRASE = 0
MAX_NAME_TOKENS, MAX_DESCRIPTION_TOKENS = 8, 32
NAME_KEYWORDS, DESCRIPTION_KEYWORDS = 4, 12  # the tokens of each that are compared with the turn's
WORD_BOUNDARY = re.compile(r"[_\-./]+|(?<=[a-z])(?=[A-Z])")


def split_name(name: str, service: str = "") -> str:
    """Returns the words of an identifier: "Hotels_1-check_in" of the service "Hotels_1" is "check in"."""
    name = name.removeprefix(f"{service}-") if service else name
    return normalize_text(" ".join(WORD_BOUNDARY.sub(" ", name).split()) or name)


def split_service_name(name: str) -> str:
    """As `split_name`, without a version suffix: "RentalCars_3" is "rental cars"."""
    return split_name(re.sub(r"_\d+$", "", name) or name)


def _format_phrase(words: str, description: str) -> str:
    return f"{words}: {normalize_text(description)}" if description else words


def list_values(slot: Slot) -> list[str]:
    return list(BOOLEAN_VALUES) if slot.type == "boolean" else slot.values


def _get_slot_description(ontology: Ontology, name: str) -> str:
    description = ontology.slots[name].description if name in ontology.slots else ""
    return description or ontology.requestable_descriptions.get(name, "")


def list_phrases(ontology: Ontology) -> list[str]:
    """Returns the phrases in the order of the rows of PHRASES. The first row is zero."""
    phrases = [""]
    for name, service in ontology.services.items():
        phrases.append(_format_phrase(split_service_name(name), service.description))
        phrases += [_format_phrase(split_name(key), intent.description) for key, intent in service.intents.items()]
    for name, service_name in ontology.slot_services.items():
        words = split_name(name, service_name)
        phrases += [words, _format_phrase(words, _get_slot_description(ontology, name))]
    phrases += [normalize_text(value) for slot in ontology.slots.values() for value in list_values(slot)]
    return list(dict.fromkeys(phrases))


@dataclass(eq=False)
class Item:
    """A service, an intent, a slot or a requestable slot."""

    name: str
    service: str
    words: str
    name_ids: list[int]
    description_ids: list[int]
    phrase: int
    entity: int = -1  # that matches a slot's name

    @cached_property
    def keywords(self) -> list[int]:
        """A short name or description is repeated to its fixed length."""
        name, description = cycle(self.name_ids), cycle(self.description_ids or self.name_ids)
        return [*islice(name, NAME_KEYWORDS), *islice(description, DESCRIPTION_KEYWORDS)]


@dataclass(eq=False)
class ServiceItems:
    item: Item | None  # None for the slots that belong to no service
    intents: list[Item] = field(default_factory=list)
    slots: list[Item] = field(default_factory=list)
    requestables: list[Item] = field(default_factory=list)


class SchemaIndex:
    def __init__(self, ontology: Ontology, words: SerializedModule, phrases: Mapping[str, int] | None = None) -> None:
        """`phrases` has each phrase's row, if several ontologies share the tensor PHRASES."""
        self.ontology, self._phrase_vectors = ontology, words.tensors[PHRASES]
        self.phrases = phrases or {phrase: row for row, phrase in enumerate(list_phrases(ontology))}
        # Equal values of different slots share an entity, so that matching does not grow with the slots.
        self._entities: dict[Entity, int] = {}
        self.value_entities = {
            name: {value: self._add_entity((value, *slot.synonyms.get(value, ())), True) for value in list_values(slot)}
            for name, slot in ontology.slots.items()
        }
        self.entity_values = {name: {e: v for v, e in values.items()} for name, values in self.value_entities.items()}
        name_entities = {
            name: self._add_entity((split_name(name, service), *ontology.slot_synonyms.get(name, ())), False)
            for name, service in ontology.slot_services.items()
        }
        self._entities[Entity(0, (), False, tuple(ontology.dont_care_synonyms))] = len(self._entities)
        self.tokenize = SubwordTokenizer(ontology, words.assets["tokenizer"], list(self._entities), names_symbols=True)
        self.encode = lru_cache(20_000)(self.tokenize.encode)
        self.compare_slots = lru_cache(100_000)(self._compare_slots)
        self.find_hours = lru_cache(None)(self._find_hours)

        self.services = {"": ServiceItems(None)}
        for name, service in ontology.services.items():
            intents = [
                self._build_item(intent_name, name, split_name(intent_name), intent.description)
                for intent_name, intent in service.intents.items()
            ]
            item = self._build_item(name, name, split_service_name(name), service.description)
            self.services[name] = ServiceItems(item, intents)
        self.slots: dict[str, Item] = {}  # with the requestable slots
        for name, service_name in ontology.slot_services.items():
            slot_words, description = split_name(name, service_name), _get_slot_description(ontology, name)
            self.slots[name] = self._build_item(name, service_name, slot_words, description, name_entities[name])
        for name in ontology.slots:
            self.services[self.slots[name].service].slots.append(self.slots[name])
        for name in ontology.requestable:
            self.services[self.slots[name].service].requestables.append(self.slots[name])

    def _add_entity(self, forms: tuple[str, ...], is_value: bool) -> int:
        return self._entities.setdefault(Entity(0, forms, is_value), len(self._entities))

    def _build_item(self, name: str, service: str, words: str, description: str, entity: int = -1) -> Item:
        name_ids = self.encode(words)[:MAX_NAME_TOKENS] or self.tokenize.special_ids[1:]
        description_ids = self.encode(description)[:MAX_DESCRIPTION_TOKENS]
        phrase = self.phrases[_format_phrase(words, description)]
        return Item(name, service, words, name_ids, description_ids, phrase, entity)

    def _compare_slots(self, first: Item, second: Item) -> tuple[float, float]:
        """Returns the cosine similarity of their names, and that of their descriptions."""
        rows = [self.phrases[first.words], self.phrases[second.words], first.phrase, second.phrase]
        vectors = self._phrase_vectors[rows].astype(np.float32)
        return float(vectors[0] @ vectors[1]), float(vectors[2] @ vectors[3])

    def _find_hours(self, slot_name: str) -> tuple[str, str] | None:
        """Returns the first and the last time that a time slot's description names, or else its service's."""
        slot, ontology = self.ontology.slots[slot_name], self.ontology
        for description in (slot.description, ontology.services[slot.service].description if slot.service else ""):
            mentions = find_mentions(description, ontology.language, None)
            times = [
                m.values[0] for m in mentions if m.type == "time" and len(m.values) == 1 and ".." not in m.values[0]
            ]
            if len(times) > 1 and times[0] < times[-1]:
                return times[0], times[-1]
        return None
