"""Converts fusion's scores to beliefs by the state rules, with the evidence for each change.

Axes: V the values of the decoded slots, P images, L tokens.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.ontology import Slot
from slotwise.dialogue.pipeline import TurnPrediction
from slotwise.dialogue.state import EMPTY_BELIEF, NOT_MENTIONED, Evidence, SlotBelief, SlotValue, ValueProbability
from slotwise.dialogue.updates import Operation, apply_operation
from slotwise.models.base import Arrays, SlotDecoder
from slotwise.models.beliefs import Scores, accumulate_belief, decode_map
from slotwise.models.bundle import MODEL, Bundle
from slotwise.models.calibration import apply_calibration
from slotwise.models.fusion.labels import (
    DISLIKE,
    DISLIKE_IMAGE,
    DONT_CARE,
    LIKE,
    LIKE_IMAGE,
    REJECT_CURRENT,
    REPLACE,
    SEVERAL_IMAGES,
)
from slotwise.models.fusion.tokens import ALTERNATIVE, SEPARATOR, SYSTEM, USER
from slotwise.text.subwords import map_span_to_original

MIN_SCORE = 0.004
MAX_REFERENCED_IMAGES, MIN_RELATIVE_PROBABILITY = 3, 0.25
ValueScores = dict[int, list[float]]  # the probabilities of like and dislike, by the index of a value in its slot


class _Cell(NamedTuple):
    """One turn and slot of a batch."""

    outputs: Arrays
    turn: TurnInput
    row: int
    column: int  # of the slot in `slot_*` outputs
    slot_index: int
    value_start: int  # of the slot in `value_*` outputs
    gates: list[float]


def _select_images(probabilities_P: np.ndarray, several: bool) -> list[int]:
    """Returns the most probable image and, if `several`, the next ones that come close."""
    ranked = np.argsort(-probabilities_P, kind="stable")[: MAX_REFERENCED_IMAGES if several else 1]
    return ranked[probabilities_P[ranked] >= MIN_RELATIVE_PROBABILITY * probabilities_P.max()].tolist()


def _raise_score(scores: ValueScores, value: int, polarity: int, probability: float) -> bool:
    """Returns whether `probability` is higher than the score was."""
    pair = scores.setdefault(value, [0.0, 0.0])
    is_higher, pair[polarity] = probability > pair[polarity], max(probability, pair[polarity])
    return is_higher


def _normalize_scores(scores: ValueScores, slot: Slot) -> Scores:
    """Two sources may disagree on a value's polarity, and then they divide the probability."""
    return [(slot.values[v], a / max(1, a + b), b / max(1, a + b)) for v, (a, b) in scores.items()]


def _replace_likes(prior: SlotBelief, probability: float) -> SlotBelief:
    values = tuple(ValueProbability(value, like * (1 - probability), dislike) for value, like, dislike in prior.values)
    slot_value = apply_operation(prior.value, Operation.CLEAR_LIKES) if probability > 0.5 else prior.value
    return prior._replace(value=slot_value, values=values)


class FusionDecoder(SlotDecoder):
    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        self._calibration: list[list[float]] = bundle.parts[MODEL].assets["calibration"]

    def decode_turns(self, outputs: Arrays, turns: Sequence[TurnInput]) -> list[TurnPrediction]:
        predictions = super().decode_turns(outputs, turns)
        for row, turn in enumerate(turns):
            images = turn.image_history.images
            if turn.is_silent:
                predictions[row] = TurnPrediction({})
            elif images and "reference_counts" in outputs and outputs["reference_counts"][row, 0] > 0.5:
                probabilities_P = np.exp(outputs["image_log_probabilities"][row, : len(images)])
                selected = _select_images(probabilities_P, outputs["reference_counts"][row, 1] > 0.5)
                referenced = [images[index].to_evidence() for index in sorted(selected)]
                predictions[row] = predictions[row]._replace(referenced=referenced)
        return predictions

    def decode_slots(self, outputs: Arrays, turns: Sequence[TurnInput], slots: range) -> list[list[SlotBelief]]:
        value_scores = self.list_value_scores(outputs["value_probabilities"], MIN_SCORE, slots)
        value_starts = [self.value_starts[slot] - self.value_starts[slots.start] for slot in slots]
        beliefs = []
        for row, (turn, gates_SG) in enumerate(zip(turns, outputs["slot_gates"].tolist(), strict=True)):
            priors = [turn.beliefs.get(name, EMPTY_BELIEF) for name in self.slot_names[slots.start : slots.stop]]
            if turn.is_silent:
                beliefs.append([prior._replace(evidence=None) for prior in priors])
                continue
            has_images = bool(turn.image_history.images) and "slot_images" in outputs
            beliefs.append(turn_beliefs := [])
            for column, (slot, prior, gates) in enumerate(zip(slots, priors, gates_SG, strict=True)):
                scores = value_scores.get((row, slot))
                dont_care = gates[DONT_CARE] + (1 - gates[DONT_CARE]) * prior.dont_care
                if scores or has_images or prior.values or any(prior.value) or dont_care > 0.5:
                    cell = _Cell(outputs, turn, row, column, slot, value_starts[column], gates)
                    turn_beliefs.append(self._decode_slot(cell, prior, scores or {}))
                else:  # the same result as above, for the many slots that a dialogue never mentions
                    confidence = apply_calibration(1 - dont_care, self._calibration[slot])
                    turn_beliefs.append(SlotBelief(NOT_MENTIONED, confidence, dont_care))
        return beliefs

    def _decode_slot(self, cell: _Cell, prior: SlotBelief, scores: ValueScores) -> SlotBelief:
        slot, gates = self.slots[cell.slot_index], cell.gates
        if len(prior.value.like) == 1 and gates[REJECT_CURRENT] > MIN_SCORE:
            _raise_score(scores, slot.index[prior.value.like[0]], DISLIKE, gates[REJECT_CURRENT])
        decisions = {value: list(pair) for value, pair in scores.items()}
        image_evidence: dict[int, Evidence] = {}
        for concepts_V, weight, evidence in self._list_referenced_images(cell):
            for polarity, gate in ((LIKE, gates[LIKE_IMAGE]), (DISLIKE, gates[DISLIKE_IMAGE])):
                for value in np.flatnonzero(gate * weight * concepts_V > MIN_SCORE).tolist():
                    _raise_score(scores, value, polarity, gate * weight * concepts_V.item(value))
                # Once the user has clearly chosen an image, its best value counts, however uncertain the classifier is.
                if (
                    evidence
                    and gate > 0.5
                    and _raise_score(decisions, best := int(concepts_V.argmax()), polarity, gate)
                ):
                    image_evidence[best] = evidence
        mention = decode_map(_normalize_scores(decisions, slot), gates[DONT_CARE], slot.multi)
        kept = _replace_likes(prior, gates[REPLACE]) if slot.multi and mention.like else prior
        # Uncertain speech hypotheses accumulate over turns.
        is_soft = len(cell.turn.hypotheses) > 1 and not cell.turn.image_history.images
        belief = accumulate_belief(
            kept, _normalize_scores(scores, slot), gates[DONT_CARE], slot.multi, is_soft, mention
        )
        is_changed = not belief.value.is_equivalent(prior.value)
        return belief._replace(
            confidence=apply_calibration(belief.confidence, self._calibration[cell.slot_index]),
            evidence=self._find_evidence(cell, prior.value, mention, image_evidence) if is_changed else None,
        )

    def _list_referenced_images(self, cell: _Cell) -> Iterator[tuple[np.ndarray, float, Evidence | None]]:
        """Yields each candidate image's probabilities for the slot, its weight, and its evidence if it is selected."""
        images, gates = cell.turn.image_history.images, cell.gates
        if not images or "slot_images" not in cell.outputs or max(gates[LIKE_IMAGE], gates[DISLIKE_IMAGE]) < MIN_SCORE:
            return
        probabilities_P = np.exp(cell.outputs["slot_images"][cell.row, cell.column, : len(images)])
        selected = _select_images(probabilities_P, gates[SEVERAL_IMAGES] > 0.5)
        span = self.ontology.spans[self.slot_names[cell.slot_index]]
        for index in np.flatnonzero(probabilities_P > MIN_SCORE).tolist():
            if (concepts_V := images[index].concepts[span].astype(np.float32)).any():  # all zero: nothing is known
                weight = min(1.0, len(selected) * probabilities_P.item(index))
                yield concepts_V, weight, images[index].to_evidence() if index in selected else None

    def _find_evidence(
        self, cell: _Cell, before: SlotValue, mention: SlotValue, image_evidence: dict[int, Evidence]
    ) -> Evidence:
        """Returns the evidence of the first new like, or else of the first new dislike."""
        sides = ((LIKE, mention.like, before.like), (DISLIKE, mention.dislike, before.dislike))
        candidates = [(value in old, polarity, value) for polarity, new, old in sides for value in new]
        if not candidates:
            return {"source": "user_text"}
        _, polarity, name = min(candidates, key=lambda candidate: candidate[:2])
        value = self.slots[cell.slot_index].index[name]
        if value in image_evidence:
            return image_evidence[value]
        token = cell.outputs["value_tokens"].item(cell.row, cell.value_start + value, polarity)
        segment = SEPARATOR if token < 0 else cell.outputs["token_segments"].item(cell.row, token)
        if segment in (ALTERNATIVE, SEPARATOR):
            return {"source": "user_text"}
        if segment != USER:
            return {"source": "system_text" if segment == SYSTEM else "system_act"}
        span = cell.outputs["token_spans"][cell.row, token].tolist()
        return {"source": "user_text", "span": map_span_to_original(cell.turn.text, span)}
