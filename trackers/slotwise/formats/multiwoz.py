"""Imports MultiWOZ 2.2."""

import re
from collections.abc import Mapping
from pathlib import Path

from slotwise.dialogue.canonicalize import canonicalize_value
from slotwise.dialogue.ontology import Ontology, normalize_text
from slotwise.dialogue.parsing import parse_value
from slotwise.dialogue.state import DONT_CARE, SlotValue
from slotwise.dialogue.turns import Act, Dialogue, System, Turn, User
from slotwise.dialogue.values import SlotType
from slotwise.formats.acts import convert_system_act
from slotwise.formats.corpus import DONT_CARE_VALUES, Corpus, WarningCounts
from slotwise.formats.schema_guided import (
    RawDialogue,
    RawEntry,
    find_schema_file,
    list_shards,
)
from slotwise.formats.services import (
    NO_INTENT,
    UNPARSED_LABEL_WARNING,
    NamedSlotSchema,
    ServiceSchema,
    add_preferred_spellings,
    build_ontology,
    merge_entries,
    qualify_slot_name,
)
from slotwise.formats.source import CorpusSource, SourceModel, wrap_validation_errors

UNSCORED_SERVICES = ("hospital", "bus", "police")  # outside the 30 slots of the standard evaluation
INTENT_ALIASES = {"find_taxi": "book_taxi"}  # the dialogues and the schema name this intent differently
TIME_SLOTS = ("leaveat", "arriveby", "booktime")
MIN_VALUE_DIALOGUE_COUNT = 2  # a label of only one dialogue is often a typing error
# The corpus's act types, as `convert_system_act` names them. `book` reports a booking that was made.
ACT_TYPES = {"select": "offer", "offerbook": "offer", "offerbooked": "inform", "book": "inform"}
_EMPTY_ARGUMENTS = ("none", "?")
_CLOCK_PATTERN = re.compile(r"(?:after |by )?([01]?\d|2[0-4]):([0-5]\d)[.,]?")
_FILLER_WORDS = ("the", "of", "town", "city", "part", "side", "area", "price", "priced", "range", "star", "stars")


class _EntryActs(SourceModel):
    dialog_act: dict[str, list[tuple[str, str]]]  # {"Hotel-Inform": [(slot, value)]}


def read_multiwoz(path: Path, language: str, warnings: WarningCounts) -> Corpus:
    return convert_multiwoz(CorpusSource(path), language, warnings)


def convert_multiwoz(source: CorpusSource, language: str, warnings: WarningCounts) -> Corpus:
    shards = list_shards(source)
    schema_file = find_schema_file(source, next(iter(shards.values()))[0])
    schemas = [s for s in source.read_json(schema_file, list[ServiceSchema]) if s.service_name not in UNSCORED_SERVICES]
    slot_types = {
        qualify_slot_name(schema.service_name, slot.name): _get_slot_type(slot)
        for schema in schemas
        for slot in schema.list_state_slots()
    }
    with wrap_validation_errors(source.get_path(schema_file)):
        ontology = build_ontology(schemas, slot_types, language)
    acts: dict[str, dict[int, _EntryActs]] = {}  # by dialogue id and entry index
    for name in source.list_files("dialog_acts*.json"):
        acts |= source.read_json(name, dict[str, dict[int, _EntryActs]])
    splits: dict[str, list[Dialogue]] = {split: [] for split in shards}
    for split, files in shards.items():
        for name in files:
            for raw in source.read_json(name, list[RawDialogue]):
                if raw.dialogue_id not in acts:
                    warnings["dialogues that no dialog_acts*.json lists, imported without system acts"] += 1
                converter = _DialogueConverter(ontology, acts.pop(raw.dialogue_id, {}), warnings)
                with wrap_validation_errors(f"{source.get_path(name)}: dialogue {raw.dialogue_id}"):
                    turns = merge_entries(map(converter.convert_entry, range(len(raw.turns)), raw.turns), warnings)
                splits[split].append(Dialogue(id=raw.dialogue_id, turns=turns))
    return Corpus(add_preferred_spellings(ontology, splits.get("train", ()), MIN_VALUE_DIALOGUE_COUNT), splits)


def _get_slot_type(slot: NamedSlotSchema) -> SlotType:
    if slot.is_closed:
        return "categorical"
    return "time" if slot.name.lower().endswith(TIME_SLOTS) else "text"


class _DialogueConverter:
    """Converts the entries of one dialogue, in order."""

    def __init__(self, ontology: Ontology, acts: Mapping[int, _EntryActs], warnings: WarningCounts) -> None:
        self._ontology = ontology
        self._acts = acts
        self._warnings = warnings
        self._service_spellings: dict[str, dict[str, list[str]]] = {}
        self._state: dict[str, SlotValue] = {}
        self._recent_services: list[str] = []  # in the order of their active intents and system acts
        self._normalized_text = ""  # of the utterances so far

    def convert_entry(self, index: int, entry: RawEntry) -> System | Turn:
        self._normalized_text += normalize_text(entry.utterance) + "\n"
        if entry.speaker == "USER":
            return self._convert_user_entry(entry)
        raw_acts = self._acts[index].dialog_act if index in self._acts else {}
        self._recent_services += [name.lower().partition("-")[0] for name in raw_acts]
        acts = [act for name, pairs in raw_acts.items() for pair in pairs for act in self._convert_act(name, *pair)]
        return System(text=entry.utterance, acts=acts)

    def _convert_act(self, name: str, raw_slot: str, raw_value: str) -> list[Act]:
        service, _, act_type = name.lower().partition("-")
        if service == "booking":
            service = self._find_booking_service(raw_slot)
            act_type = "offerbook" if act_type == "inform" else act_type
        if act_type == "offerbook" and raw_slot in _EMPTY_ARGUMENTS:
            return [Act(act="offer_intent", slot=service, value=f"book_{service}")]
        slot = "" if raw_slot in _EMPTY_ARGUMENTS else qualify_slot_name(service, raw_slot)
        values = [] if raw_value in _EMPTY_ARGUMENTS else [raw_value]
        acts = convert_system_act(ACT_TYPES.get(act_type, act_type), slot, values, self._warnings, keep_offers=True)
        for act in acts if slot in self._ontology.slots else ():
            if act.value and (value := self._convert_act_value(act.value, slot)):
                act.value, act.spoken = value, act.value
        return acts

    def _convert_act_value(self, words: str, slot: str) -> str | None:
        """Acts quote the system's words, such as "moderately priced" or "four". None means that `words` are kept."""
        if slot in self._ontology.slot_types:
            return self._canonicalize(words, slot) if self._ontology.slot_types[slot] == "time" else None
        if self._ontology.slots[slot].names.find(words):
            return None
        tokens = re.findall(r"\w+", normalize_text(words).replace("center", "centre"))
        stem = "".join(token for token in tokens if token not in _FILLER_WORDS)
        forms = (stem, stem.removesuffix("s"), stem.removesuffix("ly"), parse_value(words, "integer", "en", None))
        return next((value for value in self._ontology.slots[slot].values if value.replace(" ", "") in forms), None)

    def _find_booking_service(self, raw_slot: str) -> str:
        """Returns the most recent service that has `raw_slot` and `bookday`. Trains have booking acts of their own."""
        raw_slot = "bookday" if raw_slot in _EMPTY_ARGUMENTS else raw_slot
        for service in reversed(self._recent_services):
            names = (qualify_slot_name(service, name) for name in (raw_slot, "bookday"))
            if all(map(self._ontology.requestable_names.find, names)):
                return service
        return "booking"

    def _convert_user_entry(self, entry: RawEntry) -> Turn:
        intents, requested = {}, []
        for frame in entry.frames:
            if (state := frame.state) is None:
                continue
            labels = {qualify_slot_name(frame.service, slot): forms for slot, forms in state.slot_values.items()}
            self._service_spellings[frame.service] = {slot: forms for slot, forms in labels.items() if forms}
            requested += [qualify_slot_name(frame.service, slot) for slot in state.requested_slots]
            if state.active_intent != NO_INTENT:
                intents[frame.service] = INTENT_ALIASES.get(state.active_intent, state.active_intent)
        self._recent_services += intents
        turn = Turn(user=User(text=entry.utterance), requested=requested)
        if self._service_spellings:
            turn.state, turn.intents = {}, intents
            for labels in self._service_spellings.values():
                for slot, spellings in labels.items():
                    self._add_label(turn, turn.state, slot, spellings)
            self._state = turn.state
        return turn

    def _add_label(self, turn: Turn, state: dict[str, SlotValue], slot: str, spellings: list[str]) -> None:
        if spellings[0] in DONT_CARE_VALUES:
            state[slot] = DONT_CARE
            return
        slot_type = self._ontology.slot_types.get(slot, "categorical")
        spelling_by_value: dict[str, str] = {}
        for spelling in spellings if slot in self._ontology.slots else ():
            if spelling not in DONT_CARE_VALUES and (value := self._canonicalize(spelling, slot)):
                spelling_by_value.setdefault(value, spelling)
        if spelling_by_value:
            like = self._select_like(slot, spelling_by_value)
            state[slot] = SlotValue((like,))
            if slot_type == "time":
                turn.spoken[slot] = spelling_by_value[like]
        elif slot_type == "categorical":
            state[slot] = SlotValue((spellings[0],))  # `sanitize_dialogues` counts it
        else:
            self._warnings[UNPARSED_LABEL_WARNING] += 1
        if slot not in state or spellings != list(state[slot].like):
            turn.spellings[slot] = list(dict.fromkeys([*spellings, *spelling_by_value]))

    def _select_like(self, slot: str, spelling_by_value: dict[str, str]) -> str:
        """Prefers the previous like, so that a new spelling is not a state change, then a spelling that was said."""
        previous_likes = self._state[slot].like if slot in self._state else ()

        def get_rank(value: str) -> tuple[bool, bool]:
            return value not in previous_likes, normalize_text(spelling_by_value[value]) not in self._normalized_text

        return min(spelling_by_value, key=get_rank)

    def _canonicalize(self, value: str, slot: str) -> str | None:
        """The corpus uses a 24-hour clock, in which 9:15 is not ambiguous and 24:30 is 00:30."""
        if self._ontology.slot_types.get(slot) == "time" and (match := _CLOCK_PATTERN.fullmatch(value.strip())):
            return f"{int(match[1]) % 24:02}:{match[2]}"
        return canonicalize_value(value, slot, self._ontology)
