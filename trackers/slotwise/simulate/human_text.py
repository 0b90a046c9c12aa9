"""Turns the user utterances of labeled datasets into templates: negatives, and carriers for values."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple
from zlib import crc32

from slotwise.common.errors import SlotwiseError
from slotwise.common.files import read_text
from slotwise.data.dataset import Dataset
from slotwise.dialogue.jsonl import parse_lines
from slotwise.dialogue.ontology import Ontology, normalize_text
from slotwise.dialogue.state import SlotValue
from slotwise.dialogue.turns import Dialogue
from slotwise.dialogue.updates import Operation, compute_updates
from slotwise.simulate.grammar import Field, Node
from slotwise.simulate.realizer import format_slot_name, infer_slot_kinds
from slotwise.simulate.templates import TemplateSet

MAX_DIALOGUES = 2_500  # of each dataset, as a random sample
MAX_TEXT_LENGTH = 200
DOMAIN_SPECIFIC_KINDS = ("product", "name", "size", "occasion")  # their slots in two domains share only the name
SPLIT_BY_CHECKSUM = ("train",) * 8 + ("dev", "test")
# A digit or a capital letter inside a sentence is probably a value that the labels omit.
PROBABLE_VALUE = re.compile(r"\d|[a-z,] (?!I\b)[A-Z]")
WORD = re.compile(r"[^\W\d_]+")


class HumanUtterance(NamedTuple):
    prefix: str  # the whole text, or the text before the value
    suffix: str
    slot: str  # of the value that the turn likes, or "" if it changes nothing
    is_first_turn: bool
    starts_intent: bool


def add_human_text(templates: TemplateSet, directories: Sequence[Path], ontology: Ontology, split: str) -> TemplateSet:
    """Returns `templates` with the rules `human_chat`, `human_opening` and `human_like`, for `ontology` and `split`.

    Only the train split of each of `directories` is read. Its utterances are partitioned among the splits.
    """
    name_pattern = _compile_phrases(_list_names(ontology), templates.spaces)
    neutral_words = set(templates.words.get("neutral", ()))
    unsafe_words = set(templates.words.get("second_wish", ()))
    rules: dict[str, list[Node]] = {}
    carriers_by_kind: dict[str, list[Node]] = {}
    for directory in directories:
        utterances = _read_utterances(Path(directory), ontology.language, templates.spaces)
        kinds = {slot: infer_slot_kinds([slot], templates).get(slot) for slot in {one.slot for one in utterances}}
        kinds = {slot: kind if kind not in DOMAIN_SPECIFIC_KINDS else None for slot, kind in kinds.items()}
        for utterance in utterances:
            text = f"{utterance.prefix} {utterance.suffix}".lower()
            if SPLIT_BY_CHECKSUM[crc32(text.encode()) % len(SPLIT_BY_CHECKSUM)] != split or name_pattern.search(text):
                continue
            if ontology.needs_format_2 and (utterance.starts_intent or utterance.is_first_turn):
                continue  # it could state an intent of `ontology`
            carrier = (utterance.suffix, Field("v"), utterance.prefix)  # a sequence node is reversed
            if not utterance.slot:
                rules.setdefault("human_opening" if utterance.is_first_turn else "human_chat", []).append(text.strip())
            elif neutral_words.issuperset(WORD.findall(text)):
                rules.setdefault("human_like", []).append(carrier)
            elif (kind := kinds[utterance.slot]) and not unsafe_words.intersection(WORD.findall(text)):
                carriers_by_kind.setdefault(kind, []).append(carrier)
    updated_kinds = {
        name: templates.kinds[name].model_copy(
            update={"rules": templates.kinds[name].rules | {"human_like": carriers + rules.get("human_like", [])}}
        )
        for name, carriers in carriers_by_kind.items()
    }
    return templates.model_copy(update={"rules": templates.rules | rules, "kinds": templates.kinds | updated_kinds})


def _read_utterances(directory: Path, language: str, has_spaces: bool) -> list[HumanUtterance]:
    dataset = Dataset(directory)
    if dataset.ontology.language != language:
        raise SlotwiseError(
            f"{directory}: its language is {dataset.ontology.language!r}, not {language!r}; remove it from --human-text"
        )
    path = dataset.require_split("train").resolve()
    return _read_split_utterances(path, path.stat().st_mtime_ns, has_spaces)


@cache
def _read_split_utterances(path: Path, modification_time: int, has_spaces: bool) -> list[HumanUtterance]:
    """`modification_time` is part of the cache key."""
    ontology, lines = Dataset(path.parent).ontology, list(enumerate(read_text(path).split("\n"), 1))
    sample = Random(0).sample(lines, min(len(lines), MAX_DIALOGUES))
    values = (value for slot in ontology.slots.values() if slot.type == "categorical" for value in slot.values)
    value_pattern = _compile_phrases(values, has_spaces)
    utterances: dict[HumanUtterance, None] = {}
    for _, dialogue, diagnostics in parse_lines(sample, path, str(path.parent), ontology):
        if dialogue is None:
            raise SlotwiseError(str(diagnostics[0]))
        for utterance in _extract_utterances(dialogue, ontology, has_spaces):
            text = f"{utterance.prefix}_{utterance.suffix}"
            if not PROBABLE_VALUE.search(text) and not value_pattern.search(text.replace("_", " ").lower()):
                utterances[utterance] = None
    if not utterances:
        raise SlotwiseError(f"{path}: no labelled turn can be used as human text; remove it from --human-text")
    return list(utterances)


def _extract_utterances(dialogue: Dialogue, ontology: Ontology, has_spaces: bool) -> Iterator[HumanUtterance]:
    """Yields the turns that request nothing, and either change nothing or like one value that they spell out."""
    state: dict[str, SlotValue] = {}
    intents: dict[str, str] = {}
    known_values: set[str] = set()
    for index, turn in enumerate(dialogue.turns):
        if turn.state is None:
            return
        updates = compute_updates(state, turn.state, ontology)
        starts_intent = not (turn.intents or {}).items() <= intents.items()
        state, intents, text = turn.state, turn.intents or {}, " ".join(turn.user.text.split())
        known_values |= {act.value.lower() for act in turn.system.acts if act.value}
        if not 0 < len(text) <= MAX_TEXT_LENGTH or turn.requested or turn.images or turn.user.set_state:
            continue
        likes = [update for update in updates if update.operation is Operation.LIKE]
        parts, slot = [text, ""], ""
        if len(likes) == 1 and all(u.slot == likes[0].slot and u.operation is not Operation.DISLIKE for u in updates):
            slot, _, value = likes[0]
            is_word = ontology.slots[slot].type in ("categorical", "text") and WORD.match(value)
            parts = _compile_phrases([value], has_spaces).split(text) if is_word else []
        elif updates or any(act.act == "request" for act in turn.system.acts):
            parts = []  # the answer to a request that changes nothing is usually an unlabeled don't-care
        if len(parts) == 2 and not any(value in " ".join(parts).lower() for value in known_values if len(value) > 2):
            yield HumanUtterance(re.sub(r"\b([Aa])n $", r"\1 ", parts[0]), parts[1], slot, index == 0, starts_intent)
        known_values |= {update.value.lower() for update in likes}


def _list_names(ontology: Ontology) -> list[str]:
    """Returns the words of the names of slots and services. A text with one could request or change something."""
    names = [*ontology.slots, *ontology.requestable, *ontology.services, *ontology.dont_care_synonyms]
    names += [synonym for synonyms in ontology.slot_synonyms.values() for synonym in synonyms]
    return [
        word for name in names for word in WORD.findall(format_slot_name(name)) if len(word) > 3 or not word.isascii()
    ]


def _compile_phrases(phrases: Iterable[str], has_spaces: bool) -> re.Pattern[str]:
    alternatives = "|".join(sorted({re.escape(normalize_text(phrase)) for phrase in phrases})) or "(?!)"
    return re.compile(rf"\b(?:{alternatives})\b" if has_spaces else alternatives, re.IGNORECASE)
