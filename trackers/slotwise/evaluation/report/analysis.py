"""A tracker's errors by slot, turn type and depth, and the counts that the confidence intervals resample."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import NOT_MENTIONED, SlotValue, State
from slotwise.dialogue.turns import Dialogue
from slotwise.dialogue.updates import apply_updates, compute_updates
from slotwise.evaluation.comparison import TurnComparison, compare_turns
from slotwise.evaluation.evaluate import allow_multiple_likes
from slotwise.evaluation.metrics import Ratio, TrackingMetrics

MAX_DEPTH = 12  # later turns are counted at this depth
NO_INTENT = "none"


class Confusion(NamedTuple):
    slot: str
    label: str
    prediction: str


class CoveragePoint(NamedTuple):
    """The turns whose confidence is at least `threshold`."""

    threshold: float
    coverage: float  # their percentage of all turns
    accuracy: float | None  # their joint goal; None if there are no such turns


class ErrorAnalysis:
    """`confusions`, `errors_by_slot_type` and `outcomes_by_type` count an error only at the turn where it began."""

    def __init__(
        self,
        ontology: Ontology,
        dialogues: Sequence[Dialogue],
        states: Sequence[Sequence[State]],
        trained_services: Collection[str] | None = None,
    ) -> None:
        self.ontology = allow_multiple_likes(ontology)
        self.metrics = TrackingMetrics()
        self.outcomes_by_type = defaultdict[str, list[bool]](list)  # whether each turn was free of new slot errors
        self.metrics_by_depth = defaultdict[int, TrackingMetrics](TrackingMetrics)
        self.ratios: list[dict[str, Ratio]] = []  # for each dialogue that has a labeled turn
        self.mention_counts: Counter[str] = Counter()  # by slot, the turns whose label or prediction mentions it
        self.confusions: Counter[Confusion] = Counter()  # of intents, and of categorical and boolean slots
        self.errors_by_slot_type = defaultdict[str, Counter[str]](Counter)  # "missed", "spurious" and "wrong value"
        self.comparisons: list[dict[int, TurnComparison]] = []  # for each dialogue, by turn index
        # By dialogue index and turn index, the slots with a new error. A wrong intent or request alone lists no slot.
        self.new_errors = defaultdict[int, dict[int, list[str]]](dict)
        self._predicts_intents = any(state.intents for dialogue_states in states for state in dialogue_states)
        for index, (dialogue, dialogue_states) in enumerate(zip(dialogues, states, strict=True)):
            comparisons = list(compare_turns(dialogue, dialogue_states, ontology, trained_services))
            self.comparisons.append({comparison.turn_index: comparison for comparison in comparisons})
            if comparisons:
                self._record_dialogue(index, comparisons)

    def list_wrong_intent_services(self, comparison: TurnComparison) -> list[str]:
        """Empty for a model that never predicts an intent, whose errors would otherwise hide all others."""
        labeled, predicted = comparison.turn.intents, comparison.prediction.intents
        if labeled is None or not self._predicts_intents:
            return []
        return [service for service in labeled | predicted if labeled.get(service) != predicted.get(service)]

    def compute_coverage(self, thresholds: Sequence[float] | None = None) -> list[CoveragePoint]:
        """By default, `thresholds` are the percentiles of the confidences, in descending order."""
        comparisons = [comparison for dialogue in self.comparisons for comparison in dialogue.values()]
        confidences = np.array([comparison.prediction.confidence for comparison in comparisons])
        is_correct = np.array([comparison.is_state_correct for comparison in comparisons])
        if thresholds is None:
            thresholds = np.unique(np.percentile(confidences, range(100), method="lower"))[::-1].tolist()
        points = []
        for threshold in thresholds:
            covered = is_correct[confidences >= threshold]
            accuracy = 100 * covered.mean() if covered.size else None
            points.append(CoveragePoint(threshold, 100 * covered.size / is_correct.size, accuracy))
        return points

    def _record_dialogue(self, index: int, comparisons: Sequence[TurnComparison]) -> None:
        metrics = TrackingMetrics()
        previous_differences: dict[str, set[tuple[str, ...]]] = {}
        for comparison in comparisons:
            turn = comparison.turn
            metrics.record(comparison)
            self.metrics_by_depth[min(comparison.turn_index + 1, MAX_DEPTH)].record(comparison)
            self.mention_counts.update(comparison.label.keys() | comparison.aligned_prediction.keys())
            differences = {slot: _find_differences(slot, comparison) for slot in comparison.wrong_slots}
            new_slots = [slot for slot, items in differences.items() if items - previous_differences.get(slot, set())]
            previous_differences = differences
            for slot in new_slots:
                self._record_slot_error(slot, comparison)
            if turn.type:
                self.outcomes_by_type[turn.type].append(not new_slots)
            wrong_services = self.list_wrong_intent_services(comparison)
            for service in wrong_services:
                intents = (side.get(service, NO_INTENT) for side in (turn.intents or {}, comparison.prediction.intents))
                self.confusions[Confusion(f"intent of {service}", *intents)] += 1
            if new_slots or wrong_services or not comparison.is_request_correct:
                self.new_errors[index][comparison.turn_index] = new_slots
        self.metrics.add(metrics)
        f1_ratios = {f"{polarity}_f1": _compute_f1_ratio(comparisons, polarity) for polarity in ("like", "dislike")}
        self.ratios.append(metrics.get_ratios() | f1_ratios)

    def _record_slot_error(self, name: str, comparison: TurnComparison) -> None:
        slot = self.ontology.slots[name]
        label, prediction = comparison.label.get(name, NOT_MENTIONED), comparison.aligned_prediction[name]
        error = "spurious" if label == NOT_MENTIONED else "missed" if prediction == NOT_MENTIONED else "wrong value"
        self.errors_by_slot_type[f"{slot.type} range" if slot.range else slot.type][error] += 1
        if slot.type in ("categorical", "boolean"):
            texts = self._format_difference(name, label, prediction), self._format_difference(name, prediction, label)
            self.confusions[Confusion(name, *texts)] += 1

    def _format_difference(self, slot: str, value: SlotValue, other: SlotValue) -> str:
        """Formats what `value` has and `other` does not."""
        difference = apply_updates({}, compute_updates({slot: other}, {slot: value}, self.ontology), self.ontology)
        return difference.get(slot, NOT_MENTIONED).format_text()


def _find_differences(slot: str, comparison: TurnComparison) -> set[tuple[str, ...]]:
    """Returns (side, field, value) for each like, dislike or don't care that only the label or the prediction has."""
    label, prediction = (
        {("like", value) for value in like} | {("dislike", value) for value in dislike} | {("dont_care", str(is_any))}
        for like, dislike, is_any in (comparison.label.get(slot, NOT_MENTIONED), comparison.aligned_prediction[slot])
    )
    return {("label", *item) for item in label - prediction} | {("prediction", *item) for item in prediction - label}


def _compute_f1_ratio(comparisons: Sequence[TurnComparison], polarity: str) -> Ratio:
    """F1 of the values in the `polarity` field, "like" or "dislike", of every slot."""
    common_count = total_count = 0
    for comparison in comparisons:
        labeled, predicted = (
            {(slot, value) for slot, slot_value in state.items() for value in getattr(slot_value, polarity)}
            for state in (comparison.label, comparison.aligned_prediction)
        )
        common_count += len(labeled & predicted)
        total_count += len(labeled) + len(predicted)
    return Ratio(2 * common_count, total_count)
