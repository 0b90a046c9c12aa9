"""Converts NMBT's classes to beliefs, with the source that it attended to as evidence."""

from collections.abc import Sequence

from slotwise.dialogue.images import IMAGE_SOURCES
from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.pipeline import TurnPrediction
from slotwise.dialogue.state import EMPTY_BELIEF, NOT_MENTIONED, Evidence, SlotBelief, SlotValue, ValueProbability
from slotwise.models.base import Arrays, SlotDecoder
from slotwise.models.bundle import Bundle
from slotwise.models.nmbt.config import NmbtConfig

SOURCES = (*IMAGE_SOURCES, "user_text", "previous_state")
USER_TEXT = len(IMAGE_SOURCES)
MIN_PROBABILITY = 0.01
SLOT_OUTPUTS = ("slot_classes", "slot_probabilities", "slot_attention", "slot_unknown_images")


class NmbtDecoder(SlotDecoder):
    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        self._has_previous_belief = NmbtConfig(**bundle.config).previous_belief

    def decode_turns(self, outputs: Arrays, turns: Sequence[TurnInput]) -> list[TurnPrediction]:
        return [
            prediction._replace(hidden_state=dict(zip(self.slot_names, map(tuple, vectors), strict=True)))
            for prediction, vectors in zip(
                super().decode_turns(outputs, turns), outputs["hidden_state"].tolist(), strict=True
            )
        ]

    def decode_slots(self, outputs: Arrays, turns: Sequence[TurnInput], slots: range) -> list[list[SlotBelief]]:
        rows = zip(
            turns, outputs["attended_images"].tolist(), *(outputs[n].tolist() for n in SLOT_OUTPUTS), strict=True
        )
        return [
            [self._decode_slot(turn, attended, *cell) for cell in zip(slots, *columns, strict=True)]
            for turn, attended, *columns in rows
        ]

    def _decode_slot(
        self,
        turn: TurnInput,
        attended_images: list[int],
        slot_index: int,
        classes: list[int],
        probabilities: list[float],
        weights: list[float],
        unknown_images: list[float],
    ) -> SlotBelief:
        values, prior = self.slots[slot_index].values, turn.beliefs.get(self.slot_names[slot_index], EMPTY_BELIEF)
        attention = dict(sorted(zip(SOURCES, weights, strict=False))) or None
        source = max(range(USER_TEXT + 1), key=weights.__getitem__) if weights else USER_TEXT
        is_uninformative_image = source != USER_TEXT and unknown_images[source] > 0.5
        if is_uninformative_image and self._has_previous_belief:
            return prior._replace(evidence=None, attention=attention)
        value = SlotValue((values[classes[0]],)) if classes[0] < len(values) else NOT_MENTIONED
        evidence: Evidence | None = None
        if weights and value != prior.value:
            evidence = {"source": SOURCES[USER_TEXT]}
            if source != USER_TEXT and not is_uninformative_image:
                evidence = turn.image_history.images[attended_images[source]].to_evidence()
        ranking = [
            ValueProbability(values[index], probability, 0.0)
            for index, probability in zip(classes, probabilities, strict=True)
            if index < len(values) and (probability >= MIN_PROBABILITY or index == classes[0])
        ]
        return SlotBelief(value, probabilities[0], 0.0, tuple(ranking), evidence, attention)
