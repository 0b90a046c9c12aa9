"""Removes from imported dialogues what the dataset reader would reject, and counts it."""

from collections.abc import Iterable, Iterator

from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.turns import Act, Dialogue, Turn
from slotwise.formats.corpus import DONT_CARE_VALUES, WarningCounts


def sanitize_dialogues(
    dialogues: Iterable[Dialogue], ontology: Ontology, warnings: WarningCounts
) -> Iterator[Dialogue]:
    """Modifies the dialogues of one split in place. A gold value outside `ontology` is kept, and scores as wrong."""
    used_ids: set[str] = set()
    for index, dialogue in enumerate(dialogues):
        if dialogue.id in used_ids:
            warnings["repeated dialogue ids, given a suffix"] += 1
        while dialogue.id in used_ids:
            dialogue.id += f"-{index}"
        used_ids.add(dialogue.id)
        for turn in dialogue.turns:
            acts: list[Act] = []
            for raw_act in turn.system.acts:
                if (act := _sanitize_act(raw_act, ontology, warnings)) and act not in acts:
                    acts.append(act)
            turn.system.acts = acts
            _sanitize_labels(turn, ontology, warnings)
        yield dialogue


def _sanitize_act(act: Act, ontology: Ontology, warnings: WarningCounts) -> Act | None:
    if act.act == "offer_intent":
        if _has_intent(ontology, act.slot, act.value or ""):
            return act
        warnings["offers of an intent outside the ontology, dropped"] += 1
        return None
    if not (ontology.slot_names.find(act.slot) or ontology.requestable_names.find(act.slot)):
        warnings["system acts on a slot outside the ontology, dropped"] += 1
        return None
    if act.value not in DONT_CARE_VALUES:
        return act
    if act.act == "confirm":  # accepting it would like "dontcare" as if it were a value
        warnings["system confirmations of don't care, written as requests"] += 1
        return Act(act="request", slot=act.slot)
    warnings["system statements of don't care, dropped"] += 1
    return None


def _has_intent(ontology: Ontology, service: str, intent: str) -> bool:
    return service in ontology.services and bool(ontology.services[service].intent_names.find(intent))


def _sanitize_labels(turn: Turn, ontology: Ontology, warnings: WarningCounts) -> None:
    requested = dict.fromkeys(turn.requested)
    turn.requested = [name for name in requested if ontology.requestable_names.find(name)]
    warnings["requests for a slot outside the ontology, dropped"] += len(requested) - len(turn.requested)
    if intents := turn.intents:
        turn.intents = {service: name for service, name in intents.items() if _has_intent(ontology, service, name)}
        warnings["labels of an intent outside the ontology, dropped"] += len(intents) - len(turn.intents)
    if turn.state is None:
        return
    for name, slot_value in list(turn.state.items()):
        if not (slot := ontology.slot_names.find(name)):
            warnings["labels of a slot outside the ontology, dropped"] += 1
            del turn.state[name]
            turn.spellings.pop(name, None)
            continue
        for value in () if slot in ontology.slot_types else slot_value.like + slot_value.dislike:
            if not ontology.slots[slot].names.find(value):
                warnings["gold values outside the ontology, kept (they score as wrong)"] += 1
