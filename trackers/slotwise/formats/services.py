"""Shared by the ConvLab, SGD and MultiWOZ importers: slots grouped by service, and one entry per speaker."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from slotwise.dialogue.ontology import Intent, Ontology, Service, Slot, normalize_text
from slotwise.dialogue.turns import Dialogue, System, Turn
from slotwise.dialogue.values import SlotType
from slotwise.formats.corpus import DONT_CARE_VALUES, WarningCounts, iterate_turns
from slotwise.formats.source import SourceModel

NO_INTENT = "NONE"
UNPARSED_LABEL_WARNING = "labels that their slot's type cannot hold, kept in `spellings` only (they score as wrong)"
_NUMBER_NOUNS = ("amount", "balance", "cost", "fare", "price", "rating")
_COUNT_PATTERN = re.compile(r"\b(number|count) of\b|\bin (days|nights)\b")
_DURATION_PATTERN = re.compile(r"\b(duration|how long|minutes|hours)\b")


class SlotSchema(SourceModel):
    description: str = ""
    is_categorical: bool = False
    possible_values: tuple[str, ...] = ()

    def list_values(self) -> list[str]:
        """Returns `possible_values` without blanks, don't care, and repetitions in another case."""
        values: dict[str, str] = {}
        for value in self.possible_values:
            if value.strip() and value not in DONT_CARE_VALUES:
                values.setdefault(normalize_text(value), value)
        return list(values.values())

    @property
    def is_closed(self) -> bool:
        return self.is_categorical and bool(self.list_values())


class NamedSlotSchema(SlotSchema):
    name: str


class IntentSchema(SourceModel):
    name: str
    description: str = ""
    required_slots: tuple[str, ...] = ()
    optional_slots: dict[str, str] = {}  # the default value of each


class ServiceSchema(SourceModel):
    service_name: str
    description: str = ""
    slots: list[NamedSlotSchema]
    intents: tuple[IntentSchema, ...] = ()

    def list_state_slots(self) -> list[NamedSlotSchema]:
        """Returns the slots that some intent takes. Without intents, a state can hold any slot."""
        names = {name for intent in self.intents for name in (*intent.required_slots, *intent.optional_slots)}
        return [slot for slot in self.slots if slot.name in names or not self.intents]


def build_ontology(
    schemas: Iterable[ServiceSchema], slot_types: Mapping[str, SlotType], language: str, has_prefix: bool = True
) -> Ontology:
    """`slot_types` is keyed by the ontology's name of each state slot. Other slots are only requestable."""
    services, slots, requestable, requestable_descriptions = {}, {}, [], {}
    for schema in schemas:
        service = schema.service_name
        intents = {
            intent.name: Intent(
                description=intent.description,
                required=[qualify_slot_name(service, name, has_prefix) for name in intent.required_slots],
                optional=[qualify_slot_name(service, name, has_prefix) for name in intent.optional_slots],
            )
            for intent in schema.intents
        }
        services[service] = Service(description=schema.description, intents=intents)
        for slot in schema.slots:
            name = qualify_slot_name(service, slot.name, has_prefix)
            requestable.append(name)
            if name in slot_types:
                values = slot.list_values() if slot_types[name] == "categorical" else []
                slots[name] = Slot(values=values, type=slot_types[name], service=service, description=slot.description)
            elif slot.description:
                requestable_descriptions[name] = slot.description
    return Ontology(
        format=2,
        language=language,
        slots=slots,
        requestable=requestable,
        services=services,
        requestable_descriptions=requestable_descriptions,
    )


def infer_slot_type(name: str, schema: SlotSchema) -> SlotType:
    """Uses only `name` and `schema`, so that no label influences the ontology."""
    if schema.is_closed:
        return "categorical"
    words, description = re.sub(r"[\W_]+", " ", name.lower()), schema.description.lower()
    head_noun = words.partition(" of ")[0].strip().rpartition(" ")[2]  # "date" in pickup_date and date_of_journey
    if head_noun == "date":
        return "date"
    if head_noun == "time" and not _DURATION_PATTERN.search(description):
        return "time"
    if head_noun in _NUMBER_NOUNS:
        return "number"
    return "integer" if _COUNT_PATTERN.search(f"{words}; {description}") else "text"


def qualify_slot_name(service: str, slot: str, has_prefix: bool = True) -> str:
    """With `has_prefix`, `area` becomes `hotel-area`. MultiWOZ 2.2's names already have that prefix."""
    return f"{service}-{slot}" if has_prefix and slot and not slot.startswith(f"{service}-") else slot


def merge_entries(entries: Iterable[System | Turn], warnings: WarningCounts) -> list[Turn]:
    """Attaches to each user turn the system entries since the previous user turn."""
    turns: list[Turn] = []
    pending: list[System] = []
    for entry in entries:
        if isinstance(entry, System):
            pending.append(entry)
            continue
        text = " ".join(system.text for system in pending)
        entry.system = System(text=text, acts=[act for system in pending for act in system.acts])
        turns.append(entry)
        pending = []
    warnings["closing system utterances that no user answered, dropped"] += len(pending)
    return turns


def add_preferred_spellings(ontology: Ontology, dialogues: Iterable[Dialogue], min_dialogue_count: int) -> Ontology:
    """Returns a copy whose text slots list the likes of at least `min_dialogue_count` of the train `dialogues`."""
    counts: Counter[tuple[str, str]] = Counter()
    spellings: dict[tuple[str, str], str] = {}
    for dialogue in dialogues:
        states = (turn.state or {} for turn in iterate_turns([dialogue]))
        likes = dict.fromkeys((slot, like) for state in states for slot, value in state.items() for like in value.like)
        counts.update({(slot, normalize_text(like)) for slot, like in likes})
        for slot, like in likes:
            spellings.setdefault((slot, normalize_text(like)), like)
    content = ontology.model_dump()
    for (slot, normalized), spelling in spellings.items():
        if ontology.slot_types.get(slot) == "text" and counts[slot, normalized] >= min_dialogue_count:
            content["slots"][slot]["values"].append(spelling)
    return Ontology.model_validate(content)
