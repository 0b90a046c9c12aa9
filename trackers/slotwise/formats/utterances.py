"""Converts single utterances with labelled spans to dialogues of one turn."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from slotwise.dialogue.ontology import Ontology, fold_name
from slotwise.dialogue.state import SlotValue
from slotwise.dialogue.turns import Act, Dialogue, System, Turn, User
from slotwise.dialogue.values import is_canonical
from slotwise.formats.corpus import WarningCounts


class SpanLabel(NamedTuple):
    slot: str
    text: str
    value: str | None  # None if the span has no canonical value


def create_dialogue(
    dialogue_id: str,
    text: str,
    labels: Iterable[SpanLabel],
    ontology: Ontology,
    warnings: WarningCounts,
    *,
    now: datetime | None = None,
    requested_slots: Sequence[str] = (),
) -> Dialogue:
    """The turn is unlabelled if any label does not fit its slot: a partial state would be a wrong label."""
    system = System(acts=[Act(act="request", slot=slot) for slot in requested_slots])
    turn = Turn(system=system, user=User(text=text))
    likes: dict[str, dict[str, str]] = {}
    spoken = {}
    for label in labels:
        if (slot := ontology.slots.get(label.slot)) is None:
            warnings["labels of a slot outside the ontology, dropped"] += 1
            continue
        if label.value is None or not (slot.type == "categorical" or is_canonical(label.value, slot.type)):
            warnings[f"turns left unlabelled, as {label.slot!r} has no canonical value"] += 1
            return Dialogue(id=dialogue_id, now=now, turns=[turn])
        values = likes.setdefault(label.slot, {})
        values.setdefault(fold_name(label.value), label.value)
        if len(values) > 1 and not slot.multi:
            warnings[f"turns left unlabelled, as {label.slot!r} has several values"] += 1
            return Dialogue(id=dialogue_id, now=now, turns=[turn])
        if slot.type not in ("categorical", "text"):
            spoken[label.slot] = label.text
    turn.state = {slot: SlotValue(like=tuple(values.values())) for slot, values in likes.items()}
    turn.spoken = spoken
    return Dialogue(id=dialogue_id, now=now, turns=[turn])
