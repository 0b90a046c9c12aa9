"""Training examples, and the alignment of a dataset's names with the ontology of the model that it trains."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.ontology import Ontology, Service, Slot
from slotwise.dialogue.state import NOT_MENTIONED, Evidence, SlotValue
from slotwise.dialogue.turns import Act, Dialogue, EvidenceLabel, ImageInput, Turn

ImageClassifier = Callable[[ImageInput], np.ndarray]


class Example(NamedTuple):
    turn_input: TurnInput
    before: Mapping[str, SlotValue] | None  # None if the previous turn is unlabeled
    after: Mapping[str, SlotValue] | None
    requested: Sequence[str]
    source: Ontology  # the slots that the example's dataset labels, in the spelling of the model's ontology
    nbest: tuple[tuple[str, float], ...] = ()  # the N-best list; `turn_input` has the transcript
    evidence: Mapping[str, Evidence] | None = None  # for each changed slot; None if the dataset has no such labels
    referenced: Sequence[Evidence] | None = None  # the images that the user refers to
    turn_type: str = ""
    intents: Mapping[str, str] | None = None  # of the services that the turn is about; None if they are unlabeled
    spellings: Mapping[str, Sequence[str]] = {}  # for a slot, the `spoken` and `spellings` of its like in `after`

    def is_requested(self, requestable: str) -> bool | None:
        """Returns whether the user requests `requestable`, or None if that is not labeled."""
        is_labeled = self.after is not None and requestable in self.source.requestable
        return requestable in self.requested if is_labeled else None


ExampleSequence = Sequence[Example]  # consecutive turns that are trained on together


def list_discussed_services(example: Example, ontology: Ontology) -> dict[str, str]:
    """Returns the labeled intent, or "", of each service that the turn is about, in the order of `ontology`.

    These are the services in `intents`, those in `services` if `intents` is labeled, and those with a changed slot.
    """
    intents, before, after = example.intents, example.before, example.after
    discussed = set() if intents is None else {*intents, *(example.turn_input.services or ())}
    if before is not None and after is not None:
        for slot, _ in before.items() ^ after.items():
            if not before.get(slot, NOT_MENTIONED).is_equivalent(after.get(slot, NOT_MENTIONED)):
                discussed.add(ontology.slot_services.get(slot, ""))
    return {service: (intents or {}).get(service, "") for service in ontology.services if service in discussed}


def align_ontology(source: Ontology, ontology: Ontology) -> Ontology:
    """Returns the part of `ontology` that `source` labels. Each slot keeps the `multi` flag of `source`.

    Raises if a slot of `source` has another type in `ontology`, or has `range` only in `source`.
    """
    slots = {}
    for name, slot in _align_slot_names(source.slots, ontology).items():
        target = ontology.slots[name]
        if slot.type != target.type or (slot.range and not target.range):
            raise SlotwiseError(
                f"the slot {name!r} is {_describe_type(slot)} here but {_describe_type(target)} in the first dataset; "
                "give it the same `type` and `range` in both, or rename it in one"
            )
        slots[name] = target.model_copy(update={"multi": slot.multi})
    services = {
        service_name: _align_service(service, ontology.services[service_name])
        for source_name, service in source.services.items()
        if (service_name := ontology.service_names.find(source_name))
    }
    requestable = _align_requests(source.requestable, ontology)
    return Ontology.model_construct(
        format=ontology.format, language=source.language, slots=slots, requestable=requestable, services=services
    )


def _describe_type(slot: Slot) -> str:
    return f"{slot.type} with `range`" if slot.range else slot.type


def _align_service(source: Service, target: Service) -> Service:
    intents = {name: intent for name, intent in target.intents.items() if source.intent_names.find(name)}
    return Service(description=target.description, intents=intents)


def align_dialogue(dialogue: Dialogue, ontology: Ontology) -> Dialogue:
    """Returns a copy with the spelling of `ontology`. Unknown slots and services are dropped; unknown values stay."""
    return dialogue.model_copy(update={"turns": [_align_turn(turn, ontology) for turn in dialogue.turns]})


def align_attributes(attributes: Mapping[str, str], ontology: Ontology) -> dict[str, str]:
    aligned = _align_slot_names(attributes, ontology)
    return {slot: ontology.slots[slot].names.find(value) or value for slot, value in aligned.items()}


def _align_turn(turn: Turn, ontology: Ontology) -> Turn:
    acts = [aligned for act in turn.system.acts if (aligned := _align_act(act, ontology))]
    system = {"acts": acts, "images": _align_images(turn.system.images, ontology)}
    user = {
        "set_state": _align_state(turn.user.set_state, ontology),
        "images": _align_images(turn.user.images, ontology),
    }
    return turn.model_copy(
        update={
            "system": turn.system.model_copy(update=system),
            "user": turn.user.model_copy(update=user),
            "state": None if turn.state is None else _align_state(turn.state, ontology),
            "requested": _align_requests(turn.requested, ontology),
            "evidence": None if turn.evidence is None else _align_evidence(turn.evidence, ontology),
            "services": [name for s in turn.services or () if (name := ontology.service_names.find(s))] or None,
            "intents": None if turn.intents is None else _align_intents(turn.intents, ontology),
            "spoken": _align_slot_names(turn.spoken, ontology),
            "spellings": _align_slot_names(turn.spellings, ontology),
        }
    )


def _align_intents(intents: Mapping[str, str], ontology: Ontology) -> dict[str, str] | None:
    """Returns None, which is unlabeled, if `ontology` has one of the services but not its intent."""
    aligned = {}
    for source_service, source_intent in intents.items():
        if service := ontology.service_names.find(source_service):
            if not (intent := ontology.services[service].intent_names.find(source_intent)):
                return None
            aligned[service] = intent
    return aligned


def _align_evidence(evidence: Mapping[str, EvidenceLabel], ontology: Ontology) -> dict[str, EvidenceLabel]:
    """Drops a label whose value was taken from a slot that `ontology` lacks."""
    aligned = {}
    for slot, label in _align_slot_names(evidence, ontology).items():
        if label.slot is None:
            aligned[slot] = label
        elif source_slot := ontology.slot_names.find(label.slot):
            aligned[slot] = label.model_copy(update={"slot": source_slot})
    return aligned


def _align_act(act: Act, ontology: Ontology) -> Act | None:
    if act.act == "offer_intent":
        intents = _align_intents({act.slot: act.value or ""}, ontology) or {}
        return next((act.model_copy(update={"slot": s, "value": intent}) for s, intent in intents.items()), None)
    if slot := ontology.slot_names.find(act.slot):
        value = act.value and (ontology.slots[slot].names.find(act.value) or act.value)
        return act.model_copy(update={"slot": slot, "value": value})
    requestable = ontology.requestable_names.find(act.slot)
    return act.model_copy(update={"slot": requestable}) if requestable else None


def _align_images(images: Sequence[ImageInput], ontology: Ontology) -> list[ImageInput]:
    return [image.model_copy(update={"attributes": align_attributes(image.attributes, ontology)}) for image in images]


def _align_state(state: Mapping[str, SlotValue], ontology: Ontology) -> dict[str, SlotValue]:
    def align_values(slot: str, values: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(ontology.slots[slot].names.find(value) or value for value in values))

    return {
        slot: SlotValue(align_values(slot, value.like), align_values(slot, value.dislike), value.dont_care)
        for slot, value in _align_slot_names(state, ontology).items()
    }


def _align_slot_names[Value](by_slot: Mapping[str, Value], ontology: Ontology) -> dict[str, Value]:
    return {slot: value for name, value in by_slot.items() if (slot := ontology.slot_names.find(name))}


def _align_requests(names: Sequence[str], ontology: Ontology) -> list[str]:
    return [requestable for name in names if (requestable := ontology.requestable_names.find(name))]
