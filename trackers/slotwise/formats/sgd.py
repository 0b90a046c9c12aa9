"""Imports the Schema-Guided Dialogue corpus (SGD), under its own schemas or those of SGD-X."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from slotwise.common.errors import SlotwiseError, suggest_name
from slotwise.dialogue.canonicalize import canonicalize_value
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import DONT_CARE, SlotValue
from slotwise.dialogue.turns import Act, Dialogue, System, Turn, User
from slotwise.formats.acts import convert_system_act
from slotwise.formats.corpus import DONT_CARE_VALUES, Corpus, WarningCounts
from slotwise.formats.multiwoz import convert_multiwoz
from slotwise.formats.schema_guided import (
    VARIANT_DIRECTORY,
    RawAction,
    RawDialogue,
    RawEntry,
    find_schema_file,
    list_shards,
)
from slotwise.formats.services import (
    NO_INTENT,
    UNPARSED_LABEL_WARNING,
    ServiceSchema,
    build_ontology,
    infer_slot_type,
    merge_entries,
    qualify_slot_name,
)
from slotwise.formats.source import CorpusSource, wrap_validation_errors

NOW = datetime(2019, 3, 1)  # the corpus's "today"
VARIANTS = ("v1", "v2", "v3", "v4", "v5")


@dataclass(frozen=True)
class _ServiceNames:
    """Maps the names in dialogue files to those of the ontology, which differ in an SGD-X variant."""

    service: str
    slots: dict[str, str]
    intents: dict[str, str]

    def get_slot(self, raw_name: str) -> str:
        return self.slots.get(raw_name) or qualify_slot_name(self.service, raw_name)


class _Mention(NamedTuple):
    """A value in an act of either speaker."""

    slot: str
    spelling: str
    canonical: str  # as the corpus writes it


class _Label(NamedTuple):
    """One slot of the state."""

    value: SlotValue | None  # None if the slot's type cannot hold it
    spellings: list[str]
    spoken: str = ""  # one of `spellings`, or empty if the slot is categorical or the value is don't care
    canonical: str = ""  # as the corpus writes it


def read_sgd(path: Path, language: str, warnings: WarningCounts, variant: str | None = None) -> Corpus:
    """The ontology depends only on the schemas, so dialogue files are read lazily, one at a time."""
    if variant is not None and variant not in VARIANTS:
        raise SlotwiseError(f"unknown --variant {variant!r}; {suggest_name(variant, VARIANTS)}")
    source = CorpusSource(path)
    shards = list_shards(source)
    schemas: dict[str, ServiceSchema] = {}
    names, slot_types = {}, {}
    for schema_file in dict.fromkeys(find_schema_file(source, name) for files in shards.values() for name in files):
        originals = source.read_json(schema_file, list[ServiceSchema])
        if not variant and _is_multiwoz_schema(originals):
            return convert_multiwoz(source, language, warnings)
        targets = _read_variant(source, schema_file, variant, originals) if variant else originals
        for original, target in zip(originals, targets, strict=True):
            service = original.service_name
            if schemas.setdefault(service, target) != target:
                cause = f"the service {service!r} differs from that in another split's schema"
                raise SlotwiseError(f"{source.get_path(schema_file)}: {cause}; make them equal, or rename one")
            names[service] = _map_names(original, target)
            for slot in original.list_state_slots():
                slot_types[names[service].slots[slot.name]] = infer_slot_type(slot.name, slot)
    with wrap_validation_errors(path):
        ontology = build_ontology(schemas.values(), slot_types, language)

    def convert_shards(files: list[str]) -> Iterator[Dialogue]:
        for name in files:
            for raw in source.read_json(name, list[RawDialogue]):
                location = f"{source.get_path(name)}: dialogue {raw.dialogue_id}"
                if unknown := {frame.service for entry in raw.turns for frame in entry.frames} - names.keys():
                    raise SlotwiseError(f"{location}: unknown service {min(unknown)!r}; add it to schema.json")
                converter = _DialogueConverter(ontology, names, warnings)
                with wrap_validation_errors(location):
                    turns = merge_entries(map(converter.convert_entry, raw.turns), warnings)
                yield Dialogue(id=raw.dialogue_id, now=NOW, turns=turns)

    return Corpus(ontology, {split: convert_shards(files) for split, files in shards.items()})


def _is_multiwoz_schema(schemas: Sequence[ServiceSchema]) -> bool:
    has_prefix = [slot.name.startswith(f"{schema.service_name}-") for schema in schemas for slot in schema.slots]
    return bool(has_prefix) and all(has_prefix)


def _read_variant(
    source: CorpusSource, schema_file: str, variant: str, originals: Sequence[ServiceSchema]
) -> list[ServiceSchema]:
    split_directory = source.get_path(schema_file).absolute().parent.name
    name = source.require_file(f"{VARIANT_DIRECTORY}/data/{variant}/{split_directory}/schema.json")
    schemas = source.read_json(name, list[ServiceSchema])
    if [(len(s.slots), len(s.intents)) for s in schemas] != [(len(s.slots), len(s.intents)) for s in originals]:
        cause = f"its numbers of services, slots and intents differ from those of {schema_file}"
        raise SlotwiseError(f"{source.get_path(name)}: {cause}; take both from one release")
    return schemas


def _map_names(original: ServiceSchema, target: ServiceSchema) -> _ServiceNames:
    """The slots and intents of the two schemas correspond by index."""
    service = target.service_name
    slot_pairs = zip(original.slots, target.slots, strict=True)
    intent_pairs = zip(original.intents, target.intents, strict=True)
    slots = {old.name: qualify_slot_name(service, new.name) for old, new in slot_pairs}
    return _ServiceNames(service, slots, {old.name: new.name for old, new in intent_pairs})


class _DialogueConverter:
    """Converts the entries of one dialogue, in order.

    A state lists only spellings. Their canonical values come from the acts in which they were said.
    """

    def __init__(self, ontology: Ontology, names: dict[str, _ServiceNames], warnings: WarningCounts) -> None:
        self._ontology = ontology
        self._names = names
        self._warnings = warnings
        self._mentions: list[_Mention] = []
        self._service_labels: dict[str, dict[str, _Label]] = {}  # a turn has frames only for its own services

    def convert_entry(self, entry: RawEntry) -> System | Turn:
        for frame in entry.frames:
            for action in frame.actions:
                slot = self._names[frame.service].get_slot(action.slot)
                self._mentions += [_Mention(slot, *pair) for pair in _list_action_values(action)]
        if entry.speaker == "USER":
            return self._convert_user_entry(entry)
        actions = ((self._names[frame.service], action) for frame in entry.frames for action in frame.actions)
        return System(text=entry.utterance, acts=[act for pair in actions for act in self._convert_action(*pair)])

    def _convert_action(self, names: _ServiceNames, action: RawAction) -> list[Act]:
        if action.act.lower() == "offer_intent":
            return [Act(act="offer_intent", slot=names.service, value=names.intents.get(v, v)) for v in action.values]
        slot = names.get_slot(action.slot)
        acts = convert_system_act(action.act, slot, action.values, self._warnings, keep_offers=True)
        if self._ontology.slot_types.get(slot, "text") != "text":
            canonical_values = dict(_list_action_values(action))
            for act in acts:
                if act.value and (value := self._canonicalize(canonical_values[act.value], slot)):
                    act.value, act.spoken = value, act.value
        return acts

    def _convert_user_entry(self, entry: RawEntry) -> Turn:
        services, intents = [], {}
        requested: list[str] = []
        for frame in entry.frames:
            names = self._names[frame.service]
            services.append(names.service)
            if (state := frame.state) is None:
                continue
            previous_labels = self._service_labels.get(frame.service, {})
            slot_spellings = {names.get_slot(slot): forms for slot, forms in state.slot_values.items() if forms}
            self._service_labels[frame.service] = {
                slot: self._convert_label(slot, spellings, previous_labels.get(slot))
                for slot, spellings in slot_spellings.items()
            }
            requested += map(names.get_slot, state.requested_slots)
            if state.active_intent != NO_INTENT:
                intents[names.service] = names.intents.get(state.active_intent, state.active_intent)
        turn = Turn(user=User(text=entry.utterance), requested=requested, services=services or None)
        if self._service_labels:
            turn.state, turn.intents = {}, intents
            for slot, label in self._iterate_labels():
                if label.value is None:
                    self._warnings[UNPARSED_LABEL_WARNING] += 1
                    turn.spellings[slot] = label.spellings
                    continue
                turn.state[slot] = label.value
                if label.spoken or len(label.spellings) > 1:  # the official metric is fuzzy only for open values
                    turn.spellings[slot] = label.spellings
                if label.spoken and (self._ontology.slot_types[slot] != "text" or label.spoken not in label.value.like):
                    turn.spoken[slot] = label.spoken
        return turn

    def _iterate_labels(self) -> Iterator[tuple[str, _Label]]:
        return (pair for labels in self._service_labels.values() for pair in labels.items())

    def _convert_label(self, slot: str, spellings: list[str], previous: _Label | None) -> _Label:
        if previous and previous.spellings == spellings:
            return previous
        if spellings[0] in DONT_CARE_VALUES:
            return _Label(DONT_CARE, spellings)
        if slot not in self._ontology.slot_types:
            return _Label(SlotValue((spellings[0],)), spellings)
        mention = self._find_mention(slot, spellings)
        if previous and previous.canonical == mention.canonical:  # a new spelling is not a state change
            spoken = previous.spoken if previous.spoken in spellings else mention.spelling
            return previous._replace(spellings=spellings, spoken=spoken)
        is_text = self._ontology.slot_types[slot] == "text"
        like = self._canonicalize(mention.spelling if is_text else mention.canonical, slot)
        return _Label(SlotValue((like,)) if like else None, spellings, mention.spelling, mention.canonical)

    def _find_mention(self, slot: str, spellings: list[str]) -> _Mention:
        """Returns the source of a label: the latest act on `slot`, else another slot's label, else any act."""
        mentions = [mention for mention in reversed(self._mentions) if mention.spelling in spellings]
        if own_mention := next((mention for mention in mentions if mention.slot == slot), None):
            return own_mention
        labels = [_Mention(name, label.spoken, label.canonical) for name, label in self._iterate_labels()]
        for mention in (*reversed(labels), *mentions):
            if mention.spelling in spellings and self._canonicalize(mention.canonical, slot):
                return mention
        return _Mention(slot, spellings[0], spellings[0])

    def _canonicalize(self, value: str, slot: str) -> str | None:
        return canonicalize_value(value, slot, self._ontology, NOW)


def _list_action_values(action: RawAction) -> list[tuple[str, str]]:
    """Returns (spelling, canonical value) pairs. Without canonical values, each spelling is its own."""
    has_canonical_values = len(action.canonical_values) == len(action.values)
    return list(zip(action.values, action.canonical_values if has_canonical_values else action.values, strict=True))
