"""Imports WOZ 2.0, in the format of the Neural Belief Tracker's repository."""

from pathlib import Path
from typing import Literal

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.state import SlotValue
from slotwise.dialogue.turns import Act, Dialogue, System, Turn, User
from slotwise.formats.corpus import Corpus, DstcOntology, WarningCounts, parse_slot_value
from slotwise.formats.source import CorpusSource, SourceModel, wrap_validation_errors

WOZ_SPLIT_NAMES = {"train": "train", "dev": "validate", "test": "test"}


class _Label(SourceModel):
    act: Literal["inform", "request"]
    slots: list[tuple[str, str]]


class _Turn(SourceModel):
    system_transcript: str
    system_acts: list[str | tuple[str, str]]  # a slot is a request; a (slot, value) pair is a confirm
    transcript: str
    belief_state: list[_Label]

    def get_labels(self, act: str) -> list[tuple[str, str]]:
        return [pair for label in self.belief_state if label.act == act for pair in label.slots]


class _Dialogue(SourceModel):
    dialogue_idx: str
    dialogue: list[_Turn]


def read_woz(path: Path, language: str, warnings: WarningCounts) -> Corpus:
    source = CorpusSource(path)
    languages = [Path(name).stem.rpartition("_")[2] for name in source.list_files("ontology_dstc2_*.json")]
    if languages and language not in languages:
        fix = f"use --language with one of: {', '.join(languages)}"
        raise SlotwiseError(f"{path}: holds no ontology_dstc2_{language}.json; {fix}")
    ontology_file = source.require_file(f"ontology_dstc2_{language}.json")
    raw_ontology = source.read_json(ontology_file, DstcOntology)
    raw_ontology.informable.pop("request", None)  # a pseudo-slot that repeats the requestable slots
    with wrap_validation_errors(source.get_path(ontology_file)):
        ontology = raw_ontology.to_ontology(language)
    splits: dict[str, list[Dialogue]] = {}
    for split, woz_name in WOZ_SPLIT_NAMES.items():
        if name := source.find_file(f"woz_{woz_name}_{language}.json"):
            splits[split] = []
            for raw in source.read_json(name, list[_Dialogue]):
                with wrap_validation_errors(f"{source.get_path(name)}: dialogue {raw.dialogue_idx}"):
                    splits[split].append(_convert_dialogue(raw, warnings))
    if not splits:
        raise source.create_missing_file_error(f"woz_train_{language}.json")
    return Corpus(ontology, splits)


def _convert_dialogue(raw: _Dialogue, warnings: WarningCounts) -> Dialogue:
    turns = []
    state: dict[str, SlotValue] = {}
    for turn in raw.dialogue:
        state = _convert_state(turn, state, warnings)
        system = System(text=turn.system_transcript, acts=[_convert_act(act) for act in turn.system_acts])
        requested = [slot for _, slot in turn.get_labels("request")]
        turns.append(Turn(system=system, user=User(text=turn.transcript), state=state, requested=requested))
    return Dialogue(id=raw.dialogue_idx, turns=turns)


def _convert_act(raw: str | tuple[str, str]) -> Act:
    if isinstance(raw, str):
        return Act(act="request", slot=raw)
    slot, value = raw
    return Act(act="confirm", slot=slot, value=value)


def _convert_state(turn: _Turn, previous_state: dict[str, SlotValue], warnings: WarningCounts) -> dict[str, SlotValue]:
    """Of two labels for one slot, the one that differs from `previous_state` is kept, in either order."""
    state: dict[str, SlotValue] = {}
    for slot, label in turn.get_labels("inform"):
        slot_value = parse_slot_value(label)
        if state.setdefault(slot, slot_value) != slot_value:
            warnings["second values of a single-valued slot, dropped for the newer one"] += 1
            if slot_value != previous_state.get(slot):
                state[slot] = slot_value
    return state
