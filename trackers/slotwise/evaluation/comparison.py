"""Compares a tracker's states with the labels. Every tracking metric, and calibration, is computed from the result."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from slotwise.dialogue.ontology import Ontology, normalize_text
from slotwise.dialogue.state import NOT_MENTIONED, SlotBelief, SlotValue, State
from slotwise.dialogue.turns import Dialogue, Turn
from slotwise.evaluation.frames import FrameGroup, FrameTotals, list_frame_services, score_frame


class TurnComparison(NamedTuple):
    """The prediction for a labeled turn, compared with its label."""

    turn_index: int
    turn: Turn
    label: Mapping[str, SlotValue]
    prediction: State
    aligned_prediction: Mapping[str, SlotValue]  # the mentioned slots, after `align_prediction`
    wrong_slots: Collection[str]
    is_request_correct: bool
    frames: Mapping[FrameGroup, FrameTotals]

    @property
    def is_state_correct(self) -> bool:
        return not self.wrong_slots

    @property
    def is_slot_correct(self) -> dict[str, bool]:
        """Has every slot of the tracker's ontology, in its order."""
        return {slot: slot not in self.wrong_slots for slot in self.prediction.beliefs}

    def list_slot_confidences(self) -> list[tuple[float, bool]]:
        """Returns each slot's confidence, and whether its value is correct."""
        return [(self.prediction.beliefs[slot].confidence, correct) for slot, correct in self.is_slot_correct.items()]


def compare_turns(
    dialogue: Dialogue,
    states: Sequence[State],
    ontology: Ontology | None = None,
    trained_services: Collection[str] | None = None,
) -> Iterator[TurnComparison]:
    """Yields a comparison for each labeled turn.

    Frames are scored if `ontology` has services. `trained_services` divides them into seen and unseen.
    """
    previous_label: Mapping[str, SlotValue] = {}
    for turn_index, (turn, state) in enumerate(zip(dialogue.turns, states, strict=True)):
        if (label := turn.state) is None:
            continue
        if (
            turn.spellings
        ):  # a slot with spellings but no state has a label that its type cannot hold, such as "morning"
            label = {slot: SlotValue((forms[0],)) for slot, forms in turn.spellings.items() if forms} | label
        aligned = {slot: belief.value for slot, belief in state.beliefs.items() if belief.value != NOT_MENTIONED}
        wrong_slots = [] if aligned == label else _align_and_list_wrong_slots(aligned, label, state, turn.spellings)
        frames = {}
        if ontology and ontology.services:
            for service in list_frame_services(turn, label, previous_label, ontology):
                group = FrameGroup(service, None if trained_services is None else service in trained_services)
                frames[group] = score_frame(service, turn, label, state, {**label, **aligned}, wrong_slots, ontology)
        is_request_correct = set(turn.requested) == set(state.requested)
        yield TurnComparison(turn_index, turn, label, state, aligned, wrong_slots, is_request_correct, frames)
        previous_label = label


def _align_and_list_wrong_slots(
    predicted: dict[str, SlotValue], label: Mapping[str, SlotValue], state: State, spellings: Mapping[str, list[str]]
) -> list[str]:
    """Applies `align_prediction` in place to `predicted`, which has the mentioned slots of `state`."""
    wrong_slots = []
    for slot in {**label, **predicted}:
        expected = label.get(slot, NOT_MENTIONED)
        if predicted.get(slot, NOT_MENTIONED) == expected or slot not in state.beliefs:
            continue
        is_text = state.slot_types.get(slot) == "text"
        predicted[slot] = align_prediction(state.beliefs[slot], expected, spellings.get(slot, ()), is_text=is_text)
        if not predicted[slot].is_equivalent(expected):
            wrong_slots.append(slot)
    return wrong_slots


def align_prediction(belief: SlotBelief, label: SlotValue, spellings: Sequence[str], *, is_text: bool) -> SlotValue:
    """Returns `belief.value`, with each value that matches one in `label` replaced by the label's string.

    Text matches without case. A like also matches the label's last like if it, or `belief.spoken`, is in `spellings`.
    """
    like, dislike, dont_care = belief.value
    if is_text:
        by_normalized = {normalize_text(value): value for value in label.like + label.dislike}
        like, dislike = (tuple(by_normalized.get(normalize_text(v), v) for v in side) for side in (like, dislike))
    if spellings and like and label.like:
        accepted = {normalize_text(spelling) for spelling in spellings}
        if belief.spoken and normalize_text(belief.spoken) in accepted:
            accepted.add(normalize_text(like[-1]))
        like = tuple(label.like[-1] if v not in label.like and normalize_text(v) in accepted else v for v in like)
    return SlotValue(like, dislike, dont_care)
