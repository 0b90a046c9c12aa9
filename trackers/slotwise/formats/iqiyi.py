"""Imports the Iqiyi film dialogues of the EDST paper. The format is inferred from its authors' loader."""

from pathlib import Path, PurePosixPath
from typing import Literal

from pydantic import Field

from slotwise.common.errors import SlotwiseError
from slotwise.data.catalog import SPLITS
from slotwise.data.splits import SPLIT_ALIASES, split_round_robin
from slotwise.dialogue.state import DONT_CARE, NOT_MENTIONED, SlotValue
from slotwise.dialogue.turns import Act, Dialogue, System, Turn, User
from slotwise.formats.acts import count_dropped_act
from slotwise.formats.corpus import Corpus, DstcOntology, WarningCounts, find_multi_valued_slots
from slotwise.formats.source import CorpusSource, SourceModel, wrap_validation_errors

TITLE_SLOT = "片名"
OFFER_ACTS = ("inform_one_match", "inform_two_match", "inform_three_match", "inform_many_match")
SPLIT_PATTERN = ("train", "train", "train", "dev", "test")

_Label = Literal["LIKE", "DISLIKE", "DONT_CARE", "MENTIONED", "NOT_MENTIONED"]


class _Act(SourceModel):
    diaact: str
    informable_slots: list[str] = Field(default_factory=list)
    positive_slots: dict[str, list[str]] = Field(default_factory=dict)
    negative_slots: dict[str, list[str]] = Field(default_factory=dict)
    titles: list[str] | str = Field(default_factory=list, alias="片名")


class _Turn(SourceModel):
    system_transcript: str | None = None
    system_acts: list[_Act]
    user_transcript: str
    belief_states: dict[str, dict[str, _Label]]
    requested_slots: dict[str, Literal["MENTIONED", "NOT_MENTIONED"]]


class _Dialogue(SourceModel):
    dialog: list[_Turn]


def read_iqiyi(path: Path, language: str, warnings: WarningCounts) -> Corpus:
    """`path` may also be a single dialogue file, with the ontology in the same directory."""
    is_dialogue_file = path.suffix == ".json" and path.is_file()
    source = CorpusSource(path.parent if is_dialogue_file else path)
    ontology_file = source.require_file("Iqiyi_ONTO.json")
    raw_ontology = source.read_json(ontology_file, DstcOntology)
    if is_dialogue_file:
        names = [path.name]
    else:
        names = [name for name in source.list_files("*.json") if '"dialog"' in source.read_text(name)]
    if not names:
        raise source.create_missing_file_error('dialogue file, a JSON list of {"dialog": [...]} such as Iqiyi_800.json')
    if len(names) == 1:
        splits = split_round_robin(_read_dialogues(source, names[0], warnings), SPLIT_PATTERN)
    else:
        splits = _read_split_files(source, names, warnings)
    slot_options = {slot: {"multi": True} for slot in raw_ontology.informable}
    slot_options[TITLE_SLOT] = {"entity": True, "multi": TITLE_SLOT in find_multi_valued_slots(splits)}
    with wrap_validation_errors(source.get_path(ontology_file)):
        return Corpus(raw_ontology.to_ontology(language, slot_options), splits)


def _read_split_files(source: CorpusSource, names: list[str], warnings: WarningCounts) -> dict[str, list[Dialogue]]:
    splits: dict[str, list[Dialogue]] = {}
    for name in names:
        words = PurePosixPath(name).stem.lower().split("_")
        if not (split := next((SPLIT_ALIASES[word] for word in words if word in SPLIT_ALIASES), None)):
            raise SlotwiseError(
                f"{source.get_path(name)}: one of several dialogue files, and its name gives no split; "
                "give one file as the source, or name them train.json, dev.json and test.json"
            )
        splits.setdefault(split, []).extend(_read_dialogues(source, name, warnings))
    return {split: splits[split] for split in SPLITS if split in splits}


def _read_dialogues(source: CorpusSource, name: str, warnings: WarningCounts) -> list[Dialogue]:
    dialogues = []
    for index, raw in enumerate(source.read_json(name, list[_Dialogue])):
        with wrap_validation_errors(f"{source.get_path(name)}: [{index}]"):
            turns = [_convert_turn(turn, warnings) for turn in raw.dialog]
        dialogues.append(Dialogue(id=f"{PurePosixPath(name).stem}-{index}", turns=turns))
    return dialogues


def _convert_turn(raw: _Turn, warnings: WarningCounts) -> Turn:
    state = {slot: _convert_slot_labels(slot, labels, warnings) for slot, labels in raw.belief_states.items()}
    acts = [act for raw_act in raw.system_acts for act in _convert_act(raw_act, warnings)]
    return Turn(
        system=System(text=raw.system_transcript or "", acts=acts),
        user=User(text=raw.user_transcript),
        state={slot: slot_value for slot, slot_value in state.items() if slot_value != NOT_MENTIONED},
        requested=[slot for slot, label in raw.requested_slots.items() if label == "MENTIONED"],
    )


def _convert_act(raw: _Act, warnings: WarningCounts) -> list[Act]:
    acts = []
    if raw.diaact == "request":
        acts = [Act(act="request", slot=slot) for slot in raw.informable_slots]
    elif raw.diaact == "expl_conf":
        acts = [
            Act.model_validate({"act": act, "slot": slot, "value": value})
            for act, slots in (("confirm", raw.positive_slots), ("confirm_dislike", raw.negative_slots))
            for slot, values in slots.items()
            for value in values
        ]
    elif raw.diaact in OFFER_ACTS:
        titles = [raw.titles] if isinstance(raw.titles, str) else raw.titles
        acts = [Act(act="inform", slot=TITLE_SLOT, value=title) for title in titles]
    if not acts:
        count_dropped_act(raw.diaact, warnings)
    return acts


def _convert_slot_labels(slot: str, labels: dict[str, _Label], warnings: WarningCounts) -> SlotValue:
    """The slot's own label overrides the labels of its values, as in the authors' loader."""
    like = tuple(value for value, label in labels.items() if label == "LIKE")
    dislike = tuple(value for value, label in labels.items() if label == "DISLIKE")
    if labels.get(slot) in ("DONT_CARE", "NOT_MENTIONED"):
        warnings["value labels that their slot's label overrides, dropped"] += len(like + dislike)
        return DONT_CARE if labels[slot] == "DONT_CARE" else NOT_MENTIONED
    if not (like or dislike):
        warnings["slots marked as mentioned without a value, written as not mentioned"] += 1
    return SlotValue(like, dislike)
