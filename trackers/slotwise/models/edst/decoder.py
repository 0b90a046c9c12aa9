"""Converts EDST's probabilities to beliefs (sections 3.3 and 4.1)."""

from collections.abc import Sequence

from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.state import EMPTY_BELIEF, SlotBelief
from slotwise.models.base import Arrays, SlotDecoder, find_cells
from slotwise.models.beliefs import MIN_PROBABILITY, accumulate_belief, decode_state
from slotwise.models.bundle import Bundle
from slotwise.models.edst.config import EdstConfig


class EdstDecoder(SlotDecoder):
    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        config = EdstConfig(**bundle.config)
        self._is_recurrent, self._is_soft = config.is_recurrent(self.ontology), config.carries_belief(self.ontology)

    def decode_slots(self, outputs: Arrays, turns: Sequence[TurnInput], slots: range) -> list[list[SlotBelief]]:
        names = self.slot_names[slots.start : slots.stop]
        if self._is_recurrent:
            beliefs = [[EMPTY_BELIEF] * len(names) for _ in turns]
        else:
            beliefs = [[turn.beliefs.get(name, EMPTY_BELIEF) for name in names] for turn in turns]
        value_scores = self.list_value_scores(outputs["value_probabilities"], MIN_PROBABILITY, slots)
        dont_care = {
            (turn, slots.start + column): outputs["slot_dont_care"].item(turn, column)
            for turn, column in find_cells(outputs["slot_dont_care"] >= MIN_PROBABILITY)
        }
        for key in value_scores.keys() | dont_care.keys():
            slot, row, column = self.slots[key[1]], beliefs[key[0]], key[1] - slots.start
            scores = [
                (slot.values[value], like, dislike) for value, (like, dislike) in value_scores.get(key, {}).items()
            ]
            if self._is_recurrent:
                row[column] = decode_state(scores, dont_care.get(key, 0.0), slot.multi)
            else:
                row[column] = accumulate_belief(row[column], scores, dont_care.get(key, 0.0), slot.multi, self._is_soft)
        return beliefs
