"""Imports Restaurants-8k (Coope et al., 2020). It labels spans only, so the value parser supplies their values."""

import re
import zlib
from datetime import datetime
from pathlib import Path

from pydantic import Field

from slotwise.dialogue.ontology import Ontology, fold_name
from slotwise.dialogue.parsing import Mention, find_mentions
from slotwise.dialogue.turns import Dialogue
from slotwise.formats.corpus import Corpus, WarningCounts
from slotwise.formats.source import CorpusSource, SourceModel, wrap_validation_errors
from slotwise.formats.utterances import SpanLabel, create_dialogue

NOW = datetime(2018, 4, 16, 12)  # the corpus states none; its explicit dates are in 2018
DEV_MODULUS = 20  # one training utterance in 20 goes to dev
EARLIEST_UNAMBIGUOUS_TIME = "11:00"  # a table "at 8" may be for breakfast or for dinner
SLOTS = {
    "date": {"type": "date", "description": "Date of the table reservation"},
    "time": {"type": "time", "description": "Time of the table reservation"},
    "people": {"type": "integer", "description": "Number of people in the party"},
    "first_name": {"type": "text", "description": "First name of the person who holds the reservation"},
    "last_name": {"type": "text", "description": "Last name of the person who holds the reservation"},
}
# What a span may contain besides its value. "2 couples" and "my 2 sons" do not state the size of the party.
_FILLER = re.compile(
    r"(?:\W|\b(?:the|a|at|on|for|of|us|party|group|table|total|people|persons?|guests?|adults?|diners?|individuals?"
    r"|pax|ppl|seats?|men|women)\b)*",
    re.IGNORECASE,
)


class _Span(SourceModel):
    start: int = Field(0, alias="startIndex", ge=0)
    end: int = Field(alias="endIndex", ge=0)


class _Label(SourceModel):
    slot: str
    span: _Span = Field(alias="valueSpan")


class _Input(SourceModel):
    text: str = ""


class _Context(SourceModel):
    requested_slots: list[str] = Field([], alias="requestedSlots")


class _Utterance(SourceModel):
    user_input: _Input = Field(alias="userInput")
    context: _Context = _Context()
    labels: list[_Label] = []


def read_restaurants8k(path: Path, language: str, warnings: WarningCounts) -> Corpus:
    source = CorpusSource(path)
    ontology = Ontology.model_validate({"format": 2, "language": language, "slots": SLOTS})
    # The other train_N.json files are subsets of train_0.json. The repository's other corpora also have these names.
    train_file = source.find_file("restaurant8k/train_0.json") or source.require_file("train_0.json")
    files = {"train": train_file, "test": train_file.removesuffix("train_0.json") + "test.json"}
    splits: dict[str, list[Dialogue]] = {}
    for split, name in files.items():
        for index, raw in enumerate(source.read_json(name, list[_Utterance]) if name in source else ()):
            with wrap_validation_errors(f"{source.get_path(name)}: utterance {index}"):
                dialogue = _convert_utterance(f"{split}-{index}", raw, ontology, warnings)
            # Hashing the text keeps the copies of one sentence in one split.
            is_dev = split == "train" and zlib.crc32(fold_name(raw.user_input.text).encode()) % DEV_MODULUS == 0
            splits.setdefault("dev" if is_dev else split, []).append(dialogue)
    return Corpus(ontology, splits)


def _convert_utterance(dialogue_id: str, raw: _Utterance, ontology: Ontology, warnings: WarningCounts) -> Dialogue:
    text = raw.user_input.text
    mentions = find_mentions(text, ontology.language, NOW) if raw.labels else []
    labels = []
    for label in raw.labels:
        words = " ".join(text[label.span.start : label.span.end].split())
        slot_type = ontology.slot_types.get(label.slot, "text")
        value = words if slot_type == "text" else _find_value(text, label.span, slot_type, mentions)
        labels.append(SpanLabel(label.slot, words, value))
    requested_slots = raw.context.requested_slots
    return create_dialogue(dialogue_id, text, labels, ontology, warnings, now=NOW, requested_slots=requested_slots)


def _find_value(text: str, span: _Span, slot_type: str, mentions: list[Mention]) -> str | None:
    """Returns the first reading of the longest mention that covers `span`, apart from filler words."""
    mention_type = "number" if slot_type == "integer" else slot_type
    matches = [
        mention
        for mention in mentions
        if mention.type == mention_type
        and max(mention.start, span.start) < min(mention.end, span.end)
        and _FILLER.fullmatch(text[span.start : mention.start])
        and _FILLER.fullmatch(text[mention.end : span.end])
    ]
    if not matches:
        return None
    values = max(matches, key=lambda mention: mention.end - mention.start).values
    is_ambiguous_time = slot_type == "time" and len(values) > 1 and values[0] < EARLIEST_UNAMBIGUOUS_TIME
    return None if is_ambiguous_time else values[0]
