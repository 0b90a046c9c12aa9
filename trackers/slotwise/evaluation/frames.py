"""The evaluation protocol of the Schema-Guided Dialogue dataset (Rastogi et al., 2020).

It averages over frames. A frame is one service in one turn.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from rapidfuzz.fuzz import token_sort_ratio

from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import EMPTY_BELIEF, NOT_MENTIONED, SlotBelief, SlotValue, State
from slotwise.dialogue.turns import Turn

DONT_CARE_TEXT = "dontcare"  # the protocol compares don't care as this string, also in a fuzzy match
_LATIN_1_SUPPLEMENT = dict.fromkeys(range(0x80, 0x100))  # a `str.translate` table that deletes these characters
_WORD = re.compile(r"\w+")


class FrameGroup(NamedTuple):
    service: str
    is_seen: bool | None  # whether the model was trained on `service`; None if the model does not record that


@dataclass(slots=True)
class FrameTotals:
    """Sums over frames. Each frame's scores are between 0 and 1."""

    frame_count: int = 0
    joint_goal_sum: float = 0
    exact_count: int = 0
    intent_label_count: int = 0  # frames of turns that have `intents`
    correct_intent_count: int = 0
    request_frame_count: int = 0  # frames with a labeled or a predicted request
    request_f1_sum: float = 0

    def add(self, other: Self) -> None:
        self.frame_count += other.frame_count
        self.joint_goal_sum += other.joint_goal_sum
        self.exact_count += other.exact_count
        self.intent_label_count += other.intent_label_count
        self.correct_intent_count += other.correct_intent_count
        self.request_frame_count += other.request_frame_count
        self.request_f1_sum += other.request_f1_sum


class SlotScore(NamedTuple):
    similarity: float
    is_exact: bool


def list_frame_services(
    turn: Turn, label: Mapping[str, SlotValue], previous_label: Mapping[str, SlotValue], ontology: Ontology
) -> list[str]:
    """Returns `turn.services` or, without them, the services that have an intent or a slot whose label changed."""
    if turn.services:
        return turn.services
    changed_services = [
        ontology.slot_services[slot]
        for slot in {**previous_label, **label}
        if not label.get(slot, NOT_MENTIONED).is_equivalent(previous_label.get(slot, NOT_MENTIONED))
    ]
    return [service for service in dict.fromkeys([*(turn.intents or ()), *changed_services]) if service]


def score_frame(
    service: str,
    turn: Turn,
    label: Mapping[str, SlotValue],
    state: State,
    slots: Iterable[str],
    wrong_slots: Collection[str],
    ontology: Ontology,
) -> FrameTotals:
    """`slots` are those that `label` or `state` mentions, and `wrong_slots` those that fail the exact comparison."""
    slot_services = ontology.slot_services
    similarity, is_exact = 1.0, True
    for slot in slots:
        if slot_services[slot] == service:
            score = _score_slot(
                label.get(slot, NOT_MENTIONED),
                turn.spellings.get(slot, ()),
                state.beliefs.get(slot, EMPTY_BELIEF),
                is_open=slot in ontology.slot_types,
                is_wrong=slot in wrong_slots,
            )
            similarity, is_exact = similarity * score.similarity, is_exact and score.is_exact
    totals = FrameTotals(1, similarity, int(is_exact))
    if turn.intents is not None:
        totals.intent_label_count = 1
        totals.correct_intent_count = int(turn.intents.get(service) == state.intents.get(service))
    labeled, predicted = (
        {name for name in names if slot_services[name] == service} for names in (turn.requested, state.requested)
    )
    if labeled or predicted:
        totals.request_frame_count = 1
        totals.request_f1_sum = 2 * len(labeled & predicted) / (len(labeled) + len(predicted))
    return totals


def _score_slot(
    label: SlotValue, spellings: Sequence[str], belief: SlotBelief, *, is_open: bool, is_wrong: bool
) -> SlotScore:
    has_open_like = is_open and bool(label.like)
    if label.dislike or len(label.like) > 1 or (has_open_like and not spellings):  # the protocol has no rule for these
        return SlotScore(float(not is_wrong), not is_wrong)
    references = [DONT_CARE_TEXT] if label.dont_care else spellings if has_open_like else label.like
    text = _get_predicted_text(belief, is_open=is_open)
    if text is None or not references:
        are_both_absent = text is None and not references
        return SlotScore(float(are_both_absent), are_both_absent)
    if text in references:
        return SlotScore(1, True)
    similarity = max(_compute_similarity(text, reference) for reference in references) if is_open else 0
    return SlotScore(similarity, text.lower() in map(str.lower, references))


def _get_predicted_text(belief: SlotBelief, *, is_open: bool) -> str | None:
    """The protocol reads one string for each slot, and no dislikes."""
    if belief.value.dont_care:
        return DONT_CARE_TEXT
    if not belief.value.like:
        return None
    return (belief.spoken or belief.value.like[-1]) if is_open else belief.value.like[0]


def _compute_similarity(first: str, second: str) -> float:
    """Reproduces fuzzywuzzy's `token_sort_ratio`, which the protocol specifies, with its rounding to whole percent."""
    first, second = (" ".join(_WORD.findall(text.translate(_LATIN_1_SUPPLEMENT))).lower() for text in (first, second))
    return round(token_sort_ratio(first, second)) / 100
