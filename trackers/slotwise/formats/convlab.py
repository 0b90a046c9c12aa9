"""Imports ConvLab-3's unified data format."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from pydantic import AliasChoices, Field

from slotwise.common.errors import SlotwiseError
from slotwise.data.splits import SPLIT_ALIASES
from slotwise.dialogue.canonicalize import canonicalize_value
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import DONT_CARE, SlotValue
from slotwise.dialogue.turns import Act, Dialogue, System, Turn, User
from slotwise.formats.acts import convert_system_act
from slotwise.formats.corpus import DONT_CARE_VALUES, Corpus, WarningCounts
from slotwise.formats.services import (
    NO_INTENT,
    UNPARSED_LABEL_WARNING,
    IntentSchema,
    NamedSlotSchema,
    ServiceSchema,
    SlotSchema,
    add_preferred_spellings,
    build_ontology,
    merge_entries,
    qualify_slot_name,
)
from slotwise.formats.source import CorpusSource, SourceModel, wrap_validation_errors

LIST_SLOTS = ("推荐菜", "酒店设施")  # CrossWOZ's dishes and hotel facilities, whose labels are separated by spaces
LANGUAGE_SAMPLE_SIZE = 100  # dialogues
_HAN_PATTERN = re.compile(r"[\u4e00-\u9fff]")


class _Domain(SourceModel):
    description: str = ""
    slots: dict[str, SlotSchema]
    active_intents: tuple[IntentSchema, ...] = ()


class _Ontology(SourceModel):
    domains: dict[str, _Domain]
    state: dict[str, dict[str, str]] | None = None  # the slots that a state can hold; empty if there are no states


class _Act(SourceModel):
    intent: str
    domain: str
    slot: str
    value: str = ""


class _Entry(SourceModel):
    speaker: Literal["user", "system"]
    utterance: str
    act_groups: dict[str, list[_Act]] = Field({}, validation_alias=AliasChoices("dialogue_acts", "dialogue_act"))
    state: dict[str, dict[str, str]] | None = None
    active_intent: dict[str, str] | None = None  # of each domain that the turn is about

    def list_acts(self) -> list[_Act]:
        return [act for group in self.act_groups.values() for act in group]


class _Dialogue(SourceModel):
    dialogue_id: str
    data_split: str
    turns: list[_Entry]


def read_convlab(path: Path, language: str | None, warnings: WarningCounts) -> Corpus:
    """Without `language`, the corpus is Chinese if most utterances have Han characters, and otherwise English."""
    source = CorpusSource(path)
    ontology_file = source.require_file("ontology.json")
    raw_ontology = source.read_json(ontology_file, _Ontology)
    dialogue_file = source.require_file("dialogues.json")
    raw_dialogues = source.read_json(dialogue_file, list[_Dialogue])
    train_entries = (entry for raw in raw_dialogues if raw.data_split == "train" for entry in raw.turns)
    with wrap_validation_errors(source.get_path(ontology_file)):
        ontology = _convert_ontology(path, raw_ontology, train_entries, language or _detect_language(raw_dialogues))
    splits: dict[str, list[Dialogue]] = {}
    for raw in raw_dialogues:
        if not (split := SPLIT_ALIASES.get(raw.data_split)):
            warnings[f"dialogues of the split {raw.data_split!r}, dropped"] += 1
            continue
        converter = _DialogueConverter(ontology, warnings, has_states=raw_ontology.state != {})
        with wrap_validation_errors(f"{source.get_path(dialogue_file)}: dialogue {raw.dialogue_id}"):
            turns = merge_entries(map(converter.convert_entry, raw.turns), warnings)
        splits.setdefault(split, []).append(Dialogue(id=raw.dialogue_id, turns=turns))
    return Corpus(add_preferred_spellings(ontology, splits.get("train", ()), min_dialogue_count=1), splits)


def _detect_language(dialogues: Sequence[_Dialogue]) -> str:
    utterances = [entry.utterance for raw in dialogues[:LANGUAGE_SAMPLE_SIZE] for entry in raw.turns]
    han_count = sum(1 for utterance in utterances if _HAN_PATTERN.search(utterance))
    return "zh" if han_count > len(utterances) / 2 else "en"


def _convert_ontology(path: Path, raw: _Ontology, train_entries: Iterable[_Entry], language: str) -> Ontology:
    schemas = [
        ServiceSchema(
            service_name=service,
            description=domain.description,
            slots=[NamedSlotSchema(name=name, **slot.model_dump()) for name, slot in domain.slots.items()],
            intents=domain.active_intents,
        )
        for service, domain in raw.domains.items()
        if domain.slots  # the domain of greetings has none
    ]
    request_only_slots = _find_request_only_slots(train_entries)
    has_prefix = len(schemas) > 1
    state_slots = {}
    for schema in schemas:
        service = schema.service_name
        for slot in schema.list_state_slots():
            is_declared = not raw.state or slot.name in raw.state.get(service, {})
            if is_declared and (schema.intents or slot.is_closed or (service, slot.name) not in request_only_slots):
                state_slots[qualify_slot_name(service, slot.name, has_prefix)] = slot
    if not state_slots:
        raise SlotwiseError(f"{path}: its ontology has no slot to track; give a corpus whose user turns have states")
    ontology = build_ontology(
        schemas,
        {name: "categorical" if slot.is_closed else "text" for name, slot in state_slots.items()},
        language,
        has_prefix,
    )
    for name, slot in state_slots.items():
        ontology.slots[name].multi = slot.name in LIST_SLOTS
    return ontology


def _find_request_only_slots(entries: Iterable[_Entry]) -> set[tuple[str, str]]:
    """Returns the (domain, slot) pairs that users request, and never give a value for, such as a phone number."""
    requested: set[tuple[str, str]] = set()
    valued: set[tuple[str, str]] = set()
    for entry in entries:
        for domain, labels in (entry.state or {}).items():
            valued.update((domain, slot) for slot, label in labels.items() if label)
        for act in entry.list_acts() if entry.speaker == "user" else ():
            if act.intent.lower() == "request":
                requested.add((act.domain, act.slot))
            elif not entry.state:
                valued.add((act.domain, act.slot))
    return requested - valued


class _DialogueConverter:
    """Converts the entries of one dialogue, in order."""

    def __init__(self, ontology: Ontology, warnings: WarningCounts, *, has_states: bool) -> None:
        self._ontology = ontology
        self._warnings = warnings
        self._has_states = has_states
        self._domain_labels: dict[str, dict[str, str]] = {}
        self._state: dict[str, SlotValue] = {}

    def convert_entry(self, entry: _Entry) -> System | Turn:
        if entry.speaker == "system":
            return System(
                text=entry.utterance, acts=[act for raw in entry.list_acts() for act in self._convert_act(raw)]
            )
        turn = Turn(user=User(text=entry.utterance))
        for act in entry.list_acts():
            if act.intent.lower() == "request":
                turn.requested.append(self._get_slot(act.domain, _split_slot(act.slot)[0]))
            else:
                self._warnings["user acts other than requests, dropped"] += 1
        if entry.active_intent is not None:
            turn.services = [service for service in entry.active_intent if service in self._ontology.services] or None
            turn.intents = {service: name for service, name in entry.active_intent.items() if name != NO_INTENT}
        if entry.state is None or not self._has_states:
            self._warnings["user turns without a state, left unlabelled"] += 1
            return turn
        if entry.active_intent is None:
            self._domain_labels = entry.state
        else:  # ConvLab's SGD leaves the state of the other domains blank
            self._domain_labels |= {domain: entry.state.get(domain, {}) for domain in entry.active_intent}
        turn.state = {}
        for domain, labels in self._domain_labels.items():
            for name, label in labels.items():
                if spellings := [spelling for spelling in label.split("|") if spelling.strip()]:
                    self._add_label(turn, turn.state, self._get_slot(domain, name), spellings)
        self._state = turn.state
        return turn

    def _get_slot(self, domain: str, name: str) -> str:
        return qualify_slot_name(domain, name, has_prefix=len(self._ontology.services) > 1)

    def _convert_act(self, raw: _Act) -> list[Act]:
        if raw.intent.lower() == "offer_intent":
            return [Act(act="offer_intent", slot=raw.domain, value=raw.slot)]
        name, value = _split_slot(raw.slot)
        slot = self._get_slot(raw.domain, name)
        return convert_system_act(raw.intent, slot, [value or raw.value], self._warnings, keep_offers=True)

    def _add_label(self, turn: Turn, state: dict[str, SlotValue], slot: str, labels: list[str]) -> None:
        if not (spellings := [label for label in dict.fromkeys(labels) if label not in DONT_CARE_VALUES]):
            state[slot] = DONT_CARE
            return
        if set(spellings) != set(labels):
            self._warnings["don't care labels beside a value, dropped"] += 1
        if slot not in self._ontology.slots:
            state[slot] = SlotValue((spellings[0],))  # `sanitize_dialogues` counts and drops it
            return
        if self._ontology.slots[slot].multi:
            state[slot] = SlotValue(tuple(dict.fromkeys(" ".join(spellings).split())))
            return
        values = [value for spelling in spellings if (value := canonicalize_value(spelling, slot, self._ontology))]
        if slot in self._state and set(self._state[slot].like) & set(values):  # a new spelling is not a state change
            state[slot] = self._state[slot]
        elif values or slot not in self._ontology.slot_types:
            state[slot] = SlotValue(((values or spellings)[0],))
        else:
            self._warnings[UNPARSED_LABEL_WARNING] += 1
        if len(spellings) > 1 or slot not in state:
            turn.spellings[slot] = spellings


def _split_slot(raw_slot: str) -> tuple[str, str]:
    """Returns (slot, value). CrossWOZ writes an act on a facility as SLOT-VALUE, with -是 if the hotel has it."""
    name, _, argument = raw_slot.partition("-")
    if name not in LIST_SLOTS:
        return raw_slot, ""
    return name, argument.removesuffix("-是") if argument.endswith("-是") else ""
