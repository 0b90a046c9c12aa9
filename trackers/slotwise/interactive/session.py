"""One turn of a conversation, formatted for the terminal chat and the playground."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Unpack

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.conversation import BaseTracker, Conversation, TurnFields, build_turn
from slotwise.dialogue.ontology import Ontology, Slot
from slotwise.dialogue.state import NOT_MENTIONED, Evidence, SlotValue, State
from slotwise.dialogue.turns import Turn
from slotwise.dialogue.values import ORDERED_TYPES, RANGE_SEPARATOR
from slotwise.evaluation.summary import format_evidence
from slotwise.interactive.evidence import describe_sources

EXAMPLE_VALUE_COUNT = 4
MAX_LISTED_SLOTS = 12  # of a larger ontology, only the slots that have been mentioned are shown
TURN_SUFFIX = re.compile(r"turn \d+$")
UNKNOWN_SLOT = Slot(type="text")  # for a reply from a version that a server has just replaced


@dataclass(frozen=True)
class CandidateView:
    label: str
    probability: float


@dataclass(frozen=True)
class SourceView:
    label: str  # one of `SlotView.labels`, or "" if a value was removed
    text: str  # empty if the source is unknown
    names_turn: bool  # whether `text` has the number of a turn


@dataclass(frozen=True)
class SlotView:
    name: str
    value: str  # empty if the slot has not been mentioned
    labels: list[str]  # each like and dislike in `value`, or "any"
    confidence: float
    candidates: list[CandidateView]
    sources: list[SourceView]  # of this turn's changes


@dataclass(frozen=True)
class StateView:
    slots: list[SlotView]
    intents: list[str]
    requested: list[str]
    referenced: list[str]
    unresolved: list[str]
    images: list[Evidence]  # those that the turn referred to or took values from
    confidence: float


def run_turn(tracker: BaseTracker, conversation: Conversation, text: str, **fields: Unpack[TurnFields]) -> StateView:
    """Adds a turn to `conversation`, which belongs to `tracker`. Images that the model would ignore are an error."""
    turn = build_turn(text, fields)
    if not tracker.classifies_images and any(image.has_pixels for image in turn.images):
        raise SlotwiseError("this model does not read images; train one on a dataset that has a catalog")
    previous_state, state = conversation.state, conversation.turn(text, **fields)
    slots = [
        _build_slot_view(name, tracker.ontology, previous_state.get(name, NOT_MENTIONED), state, turn)
        for name, belief in state.beliefs.items()
        if len(state) <= MAX_LISTED_SLOTS or belief.value != NOT_MENTIONED or belief.evidence
    ]
    return StateView(
        slots=slots,
        intents=[f"{intent} ({service})" for service, intent in state.intents.items()],
        requested=list(state.requested),
        referenced=[format_evidence(evidence, turn) for evidence in state.referenced],
        unresolved=[format_evidence(evidence, turn) for evidence in state.unresolved],
        images=[evidence for evidence in (*state.referenced, *state.evidence.values()) if "index" in evidence],
        confidence=state.confidence,
    )


def _build_slot_view(name: str, ontology: Ontology, before: SlotValue, state: State, turn: Turn) -> SlotView:
    slot, belief = ontology.slots.get(name, UNKNOWN_SLOT), state.beliefs[name]
    labels = {value: format_value(value, slot) for value in belief.value.like}
    labels |= {value: f"not {format_value(value, slot)}" for value in belief.value.dislike}
    labels |= {"": "any"} if belief.value.dont_care else {}
    sources = describe_sources(name, slot, before, state, turn, ontology.language)
    return SlotView(
        name=name,
        value="" if belief.value == NOT_MENTIONED else format_slot_value(belief.value, slot),
        labels=list(labels.values()),
        confidence=belief.confidence,
        candidates=[
            CandidateView(f"not {format_value(entry.value, slot)}", entry.dislike)
            if entry.dislike > entry.like
            else CandidateView(format_value(entry.value, slot), entry.like)
            for entry in belief.values
        ],
        sources=[
            SourceView(labels.get(value, ""), text, bool(TURN_SUFFIX.search(text))) for value, text in sources.items()
        ],
    )


def format_slot_value(value: SlotValue, slot: Slot) -> str:
    like, dislike = (tuple(format_value(one, slot) for one in side) for side in (value.like, value.dislike))
    return SlotValue(like, dislike, value.dont_care).format_text()


def format_value(value: str, slot: Slot) -> str:
    """Returns a canonical value in words, such as "at most 50 USD" for "..50"."""
    if slot.type == "boolean":
        return "yes" if value == "true" else "no"
    if slot.type not in ORDERED_TYPES:
        return value
    ends = [
        f"{date.fromisoformat(end):%a} {end}" if end and slot.type == "date" else end
        for end in value.split(RANGE_SEPARATOR)
    ]
    is_temporal = slot.type in ("date", "time")
    match ends:
        case ["", high]:
            text = f"{high} or earlier" if is_temporal else f"at most {high}"
        case [low, ""]:
            text = f"{low} or later" if is_temporal else f"at least {low}"
        case _:
            text = " to ".join(ends)
    return f"{text} {slot.unit}".rstrip()


def list_topics(ontology: Ontology) -> dict[str, str]:
    """Returns a hint for each slot or, if there are more than MAX_LISTED_SLOTS, for each service."""
    if len(ontology.slots) > MAX_LISTED_SLOTS and ontology.services:
        return {name: service.description for name, service in ontology.services.items()}
    return {
        name: f"such as {', '.join(slot.values[:EXAMPLE_VALUE_COUNT])}"
        if slot.values
        else slot.description or slot.type
        for name, slot in ontology.slots.items()
    }
