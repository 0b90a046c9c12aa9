"""What a dialogue carries from one turn to the next, and its serialized form: versioned JSON, validated as input.

A context from another model keeps its state, memory and image attributes, but not its probabilities or hidden state.
"""

import base64
import re
from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import Field, TypeAdapter
from pydantic_core import to_json

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.canonicalize import canonicalize_value
from slotwise.dialogue.images import EMPTY_HISTORY, MAX_HISTORY_IMAGES, ImageHistory, ImageObservation
from slotwise.dialogue.inputs import HiddenState
from slotwise.dialogue.memory import EMPTY_MEMORY, MAX_OFFERS, DialogueMemory, Offer
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import EMPTY_BELIEF, NOT_MENTIONED, SlotBelief, SlotValue, ValueProbability
from slotwise.dialogue.turns import MAX_IMAGES
from slotwise.dialogue.values import MAX_TEXT_CHARACTERS, is_canonical

MAX_CONTEXT_BYTES = 2_000_000
TURN_ID_SUFFIX = re.compile(rb"\n([0-9a-f]{32})")  # follows the JSON, if a server logs dialogues
TURN_ID_SUFFIX_BYTES = 33
INVALID_CONTEXT = "the context is not one that a tracker wrote; send the last context unchanged, or none to start"
Probability = Annotated[float, Field(ge=0, le=1.001)]  # sums of float32 values overshoot slightly
TurnIndex = Annotated[int, Field(ge=0, lt=2**30)]
ShortText = Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS)]


class DialogueContext(NamedTuple):
    beliefs: Mapping[str, SlotBelief] = {}
    image_history: ImageHistory = EMPTY_HISTORY
    hidden_state: HiddenState = {}
    # The whole value of each slot that this model's ontology cannot express. A model that can gets it back.
    retained: Mapping[str, SlotValue] = {}
    memory: DialogueMemory = EMPTY_MEMORY


EMPTY_CONTEXT = DialogueContext()


class _StoredBelief(NamedTuple):
    value: SlotValue
    confidence: Probability
    dont_care: Probability
    values: tuple[tuple[str, Probability, Probability], ...]
    hidden_state: tuple[Annotated[float, Field(ge=-1e3, le=1e3)], ...]


class _StoredImage(NamedTuple):
    source: Literal["user_image", "system_image"]
    turn: TurnIndex
    position: Annotated[int, Field(ge=0, lt=MAX_IMAGES)]
    probabilities: dict[str, dict[str, Probability]]
    features: str  # float16, in base 64
    product_id: ShortText = ""  # omitted if empty


class _StoredContext(NamedTuple):
    """Format 1 has no `model_id`, format 2 no `retained`, and format 3 none of the fields after that."""

    format: Literal[2, 3, 4]
    model_id: str
    beliefs: dict[str, _StoredBelief]
    turn: TurnIndex
    images: Annotated[list[_StoredImage], Field(max_length=MAX_HISTORY_IMAGES)]
    retained: dict[str, SlotValue] = {}
    spoken: dict[str, ShortText] = {}
    offers: Annotated[list[tuple[str, ShortText, ShortText, TurnIndex, str]], Field(max_length=MAX_OFFERS)] = []
    intents: dict[str, str] = {}
    active: list[str] = []


_SCHEMA = TypeAdapter(_StoredContext)


def serialize_context(context: DialogueContext, ontology: Ontology, model_id: str) -> bytes:
    beliefs = {
        slot: (belief.value, belief.confidence, belief.dont_care, belief.values, context.hidden_state.get(slot, ()))
        for slot, belief in context.beliefs.items()
        if belief is not EMPTY_BELIEF or slot in context.hidden_state
    }
    images = [_serialize_image(image, ontology) for image in context.image_history.images]
    fields = (model_id, beliefs, context.image_history.turn, images)
    spoken = {slot: belief.spoken for slot, belief in context.beliefs.items() if belief.spoken}
    if spoken or context.memory != EMPTY_MEMORY:
        return to_json((4, *fields, context.retained, spoken, *context.memory))
    return to_json((3, *fields, context.retained) if context.retained else (2, *fields))


def append_turn_id(content: bytes, turn_id: str) -> bytes:
    return b"%s\n%s" % (content, turn_id.encode())


def find_turn_id(content: bytes) -> str | None:
    """The id of the logged turn whose reply had the context `content`."""
    suffix = TURN_ID_SUFFIX.fullmatch(content[-TURN_ID_SUFFIX_BYTES:])
    return suffix[1].decode() if suffix else None


def _serialize_image(image: ImageObservation, ontology: Ontology) -> tuple[object, ...]:
    probabilities = {}
    for name, slot in ontology.slots.items():
        of_slot = image.concepts[ontology.spans[name]]
        if by_value := {slot.values[index]: float(of_slot[index]) for index in of_slot.nonzero()[0]}:
            probabilities[name] = by_value
    features = base64.b64encode(image.concepts[ontology.value_count :].astype("<f2").tobytes()).decode()
    fields = image.source, image.turn, image.position, probabilities, features
    return (*fields, image.product_id) if image.product_id else fields


def deserialize_context(content: bytes, ontology: Ontology, model_id: str | None = None) -> DialogueContext:
    """Empty `content` starts a dialogue. Without `model_id`, the context is read as another model's."""
    if not isinstance(content, bytes) or len(content) > MAX_CONTEXT_BYTES:
        raise SlotwiseError(INVALID_CONTEXT)
    if not content:
        return EMPTY_CONTEXT
    if find_turn_id(content):
        content = content[:-TURN_ID_SUFFIX_BYTES]
    try:
        stored = _SCHEMA.validate_json(b'[2,"",' + content[3:] if content.startswith(b"[1,") else content)
        for value in (*(belief.value for belief in stored.beliefs.values()), *stored.retained.values()):
            _validate_value(value)
        is_same_model = stored.model_id == model_id
        history = _read_images(stored, ontology, is_same_model)
        context = _read_beliefs(stored, ontology) if is_same_model else _convert_beliefs(stored, ontology)
    except ValueError as error:
        raise SlotwiseError(INVALID_CONTEXT) from error
    return context._replace(image_history=history, memory=_read_memory(stored, ontology))


def _read_memory(stored: _StoredContext, ontology: Ontology) -> DialogueMemory:
    """Drops the slots and services that `ontology` lacks."""
    offers = tuple([Offer(*offer) for offer in stored.offers if offer[0] in ontology.slot_services])
    intents = {service: intent for service, intent in stored.intents.items() if service in ontology.services}
    return DialogueMemory(offers, intents, tuple(service for service in intents if service in stored.active))


def _validate_value(value: SlotValue) -> None:
    names = value.like + value.dislike
    if len(set(names)) < len(names) or (names and value.dont_care):
        raise ValueError("the state is contradictory")


def _read_beliefs(stored: _StoredContext, ontology: Ontology) -> DialogueContext:
    beliefs, hidden_state = dict.fromkeys(ontology.slots, EMPTY_BELIEF), {}
    for name, (value, confidence, dont_care, ranking, vector) in stored.beliefs.items():
        values = tuple([ValueProbability(*entry) for entry in ranking])
        ranked = {entry.value for entry in values}
        if (slot := ontology.slots.get(name)) is None or len(ranked) < len(values):
            raise ValueError("the belief is not of this ontology")
        unlisted = {*value.like, *value.dislike, *ranked}.difference(slot.index)
        can_hold = all(slot.type != "categorical" and is_canonical(one, slot.type, slot.range) for one in unlisted)
        if not can_hold or (len(value.like) > 1 and not slot.multi):
            raise ValueError("the state is not of this ontology")
        beliefs[name] = SlotBelief(value, confidence, dont_care, values, spoken=stored.spoken.get(name, ""))
        if vector:
            hidden_state[name] = vector
    return DialogueContext(beliefs, hidden_state=hidden_state, retained=stored.retained)


def _convert_beliefs(stored: _StoredContext, ontology: Ontology) -> DialogueContext:
    """Another model's probabilities are dropped: they could overturn the state that the user has been shown."""
    beliefs, retained = dict.fromkeys(ontology.slots, EMPTY_BELIEF), {}
    values = {name: belief.value for name, belief in stored.beliefs.items()} | stored.retained
    for stored_name, value in values.items():
        name = ontology.slot_names.find(stored_name)
        expressed = _restrict_value(value, name, ontology) if name else NOT_MENTIONED
        if name:
            confidence = stored.beliefs[stored_name].confidence if stored_name in stored.beliefs else 1.0
            spoken = stored.spoken.get(stored_name, "") if expressed == value else ""
            beliefs[name] = SlotBelief.from_value(expressed)._replace(confidence=confidence, spoken=spoken)
        if expressed != value:
            retained[name or stored_name] = value
    return DialogueContext(beliefs, retained=retained)


def _restrict_value(value: SlotValue, slot: str, ontology: Ontology) -> SlotValue:
    like, dislike = (
        tuple(dict.fromkeys(filter(None, (canonicalize_value(one, slot, ontology) for one in side))))
        for side in (value.like, value.dislike)
    )
    dislike = tuple(one for one in dislike if one not in like)
    return SlotValue(like if ontology.slots[slot].multi else like[-1:], dislike, value.dont_care)


def _read_images(stored: _StoredContext, ontology: Ontology, is_same_model: bool) -> ImageHistory:
    order = [(image.turn, image.source, image.position) for image in stored.images]
    if order != sorted(set(order)) or any(image.turn > stored.turn for image in stored.images):
        raise ValueError("the images are out of order")
    return ImageHistory(stored.turn, tuple(_read_image(image, ontology, is_same_model) for image in stored.images))


def _read_image(image: _StoredImage, ontology: Ontology, is_same_model: bool) -> ImageObservation:
    features = np.frombuffer(base64.b64decode(image.features if is_same_model else ""), "<f2")
    if not np.isfinite(features).all():
        raise ValueError("a feature is not finite")
    concepts = np.concatenate([np.zeros(ontology.value_count, np.float16), features])
    for name, slot in ontology.slots.items():
        for value, probability in image.probabilities.get(name, {}).items():
            if declared := slot.names.find(value):
                concepts[ontology.spans[name].start + slot.index[declared]] = probability
            elif is_same_model:
                raise ValueError("an attribute is not of this ontology")
    return ImageObservation(image.source, image.turn, image.position, concepts, image.product_id)
