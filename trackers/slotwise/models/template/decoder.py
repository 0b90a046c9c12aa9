"""Applies the nearest template's updates."""

from collections.abc import Sequence

from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.state import EMPTY_BELIEF, SlotBelief
from slotwise.dialogue.updates import StateUpdate, apply_updates
from slotwise.models.base import Arrays, SlotDecoder
from slotwise.models.template.featurizer import OPERATIONS


class TemplateDecoder(SlotDecoder):
    def decode_slots(self, outputs: Arrays, turns: Sequence[TurnInput], slots: range) -> list[list[SlotBelief]]:
        beliefs, names = [], self.slot_names[slots.start : slots.stop]
        for turn, rows in zip(turns, outputs["updates"].tolist(), strict=True):
            updates = [
                StateUpdate(self.slot_names[slot], OPERATIONS[operation], self.slots[slot].values[value])
                for slot, operation, value in rows
                if slot in slots
            ]
            state = apply_updates({name: one.value for name, one in turn.beliefs.items()}, updates, self.ontology)
            beliefs.append([SlotBelief.from_value(state[name]) if name in state else EMPTY_BELIEF for name in names])
        return beliefs
