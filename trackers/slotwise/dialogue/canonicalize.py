"""Converts a turn's names and values to their canonical form, and rejects unknown slots. No input is modified."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.ontology import Ontology, fold_name
from slotwise.dialogue.parsing import parse_value
from slotwise.dialogue.state import SlotValue
from slotwise.dialogue.turns import Act, EvidenceLabel, ImageInput, Turn
from slotwise.dialogue.values import EXAMPLES, MAX_TEXT_CHARACTERS, is_canonical


def canonicalize_turn(turn: Turn, ontology: Ontology) -> Turn:
    """Canonicalizes a tracker's input: system acts, image attributes, `services` and `set_state`."""
    system, user = turn.system, turn.user
    if turn.services:
        services = list(dict.fromkeys(ontology.service_names.require(name, "service") for name in turn.services))
        turn = turn if services == turn.services else turn.model_copy(update={"services": services})
    acts = [_canonicalize_act(act, ontology, turn.now) for act in system.acts]
    if acts == system.acts and not (system.images or user.images or user.set_state):
        return turn
    system_images, user_images = ([_canonicalize_image(i, ontology) for i in side.images] for side in (system, user))
    set_state = _canonicalize_state(user.set_state, ontology, turn.now, allow_unknown_values=False)
    return turn.model_copy(
        update={
            "system": system.model_copy(update={"acts": acts, "images": system_images}),
            "user": user.model_copy(update={"images": user_images, "set_state": set_state}),
        }
    )


def canonicalize_turn_labels(turn: Turn, ontology: Ontology) -> Turn:
    """Canonicalizes a turn's labels. A categorical value that the ontology lacks stays as written."""
    find_slot = ontology.slot_names.require
    labels = {
        "requested": [ontology.requestable_names.require(name, "requestable slot") for name in turn.requested],
        "evidence": turn.evidence and _canonicalize_evidence(turn.evidence, ontology),
        "state": turn.state and _canonicalize_state(turn.state, ontology, turn.now, allow_unknown_values=True),
        "intents": turn.intents and dict(_canonicalize_intent(*pair, ontology) for pair in turn.intents.items()),
        "spoken": {find_slot(slot, "slot in `spoken`:"): words for slot, words in turn.spoken.items()},
        "spellings": {find_slot(slot, "slot in `spellings`:"): forms for slot, forms in turn.spellings.items()},
    }
    changed = {name: label for name, label in labels.items() if label != getattr(turn, name)}
    return turn.model_copy(update=changed) if changed else turn


def find_unknown_values(turn: Turn, ontology: Ontology) -> Iterator[tuple[str, str]]:
    """Yields (slot, value) for each labelled value that its categorical slot lacks."""
    for slot, label in (turn.state or {}).items():
        if slot not in ontology.slot_types:
            yield from ((slot, v) for v in label.like + label.dislike if v not in ontology.slots[slot].index)


def canonicalize_value(value: str, slot_name: str, ontology: Ontology, now: datetime | None = None) -> str | None:
    """Returns None if the slot cannot hold `value`."""
    slot = ontology.slots[slot_name]
    if slot.type == "categorical":
        return slot.names.find(value)
    value = " ".join(value.split())
    if is_canonical(value, slot.type, slot.range):
        return slot.names.find(value) or value
    if slot.type == "text" or len(value) > MAX_TEXT_CHARACTERS:
        return None
    return parse_value(value, slot.type, ontology.language, now, slot.range)


def require_open_value(value: str, slot_name: str, ontology: Ontology, now: datetime | None = None) -> str:
    """As `canonicalize_value` for a slot that is not categorical, but raises if the slot cannot hold `value`."""
    if canonical := canonicalize_value(value, slot_name, ontology, now):
        return canonical
    slot = ontology.slots[slot_name]
    if slot.type == "text":
        raise SlotwiseError(f"{slot_name!r} takes a text of 1 to {MAX_TEXT_CHARACTERS} characters, not {len(value)}")
    fix = f"use a form such as {EXAMPLES[slot.type]}" + (
        ", or LOW..HIGH with the lower end first" if slot.range else ""
    )
    if ".." in value and not slot.range:
        fix += ', or give the slot "range": true'
    raise SlotwiseError(
        f"{value[:MAX_TEXT_CHARACTERS]!r} is not one unambiguous {slot.type}, as {slot_name!r} requires; {fix}"
    )


def _canonicalize_evidence(evidence: Mapping[str, EvidenceLabel], ontology: Ontology) -> dict[str, EvidenceLabel]:
    canonical = {}
    for name, label in evidence.items():
        if label.slot is not None and label.slot not in ontology.slots:
            label = label.model_copy(update={"slot": ontology.slot_names.require(label.slot, "slot in `evidence`:")})
        canonical[ontology.slot_names.require(name, "slot in `evidence`:")] = label
    return canonical


def _canonicalize_intent(service: str, intent: str, ontology: Ontology) -> tuple[str, str]:
    service = ontology.service_names.require(service, "service")
    return service, ontology.services[service].intent_names.require(intent, f"intent of {service!r}:")


def _canonicalize_act(act: Act, ontology: Ontology, now: datetime | None) -> Act:
    if act.act == "offer_intent":
        service, intent = _canonicalize_intent(act.slot, act.value or "", ontology)
        return act.model_copy(update={"slot": service, "value": intent})
    if act.slot in ontology.slots and (act.value is None or act.value in ontology.slots[act.slot].index):
        return act
    if not ontology.slot_names.find(act.slot) and (requestable := ontology.requestable_names.find(act.slot)):
        slot, value = requestable, act.value
    else:
        slot = ontology.slot_names.require(act.slot, "slot in a system act:")
        value = act.value and (canonicalize_value(act.value, slot, ontology, now) or act.value)
        if value != act.value and slot in ontology.slot_types:
            act = act.model_copy(update={"spoken": act.spoken or act.value})
    return act if (slot, value) == (act.slot, act.value) else act.model_copy(update={"slot": slot, "value": value})


def _canonicalize_image(image: ImageInput, ontology: Ontology) -> ImageInput:
    attributes = {}
    for name, value in image.attributes.items():
        slot = ontology.slot_names.require(name, "slot in an image's attributes:")
        if value:
            attributes[slot] = canonicalize_value(value, slot, ontology) or value
    return image if attributes == image.attributes else image.model_copy(update={"attributes": attributes})


def _canonicalize_state(
    raw_state: Mapping[str, SlotValue], ontology: Ontology, now: datetime | None, *, allow_unknown_values: bool
) -> dict[str, SlotValue]:
    def convert_values(slot: str, values: tuple[str, ...]) -> tuple[str, ...]:
        if not values:
            return values
        if slot in ontology.slot_types:
            canonical = [require_open_value(value, slot, ontology, now) for value in values]
            return tuple({fold_name(v): v for v in canonical}.values() if len(canonical) > 1 else canonical)
        names = ontology.slots[slot].names
        if allow_unknown_values:
            return tuple(dict.fromkeys(names.find(value) or value for value in values))
        return tuple(dict.fromkeys(names.require(value, f"value of {slot!r} in set_state:") for value in values))

    state = {}
    for name, raw in raw_state.items():
        slot = ontology.slot_names.require(name, "slot")
        if len(raw.like) > 1 and not ontology.slots[slot].multi:
            raise SlotwiseError(f'{slot!r} likes several values; keep one, as it lacks "multi": true in the ontology')
        like, dislike = convert_values(slot, raw.like), convert_values(slot, raw.dislike)
        if dislike and (both := set(map(fold_name, like)) & set(map(fold_name, dislike))):  # in two spellings
            raise SlotwiseError(f"{min(both)!r} is both liked and disliked; keep one")
        state[slot] = SlotValue(like, dislike, raw.dont_care)
    return state
