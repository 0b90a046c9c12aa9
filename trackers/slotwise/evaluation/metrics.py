"""Metrics, in percent. They are computed from sums, so each worker can compute one shard."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple, Self

import numpy as np

from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import State
from slotwise.dialogue.turns import Dialogue
from slotwise.evaluation.comparison import TurnComparison, compare_turns
from slotwise.evaluation.frames import FrameGroup, FrameTotals

CALIBRATION_BIN_COUNT = 10
RESAMPLE_COUNT = 2000
CONFIDENCE_THRESHOLD = 0.9  # of `coverage_at_90` and `accuracy_at_90`; a boundary between calibration bins


class Ratio(NamedTuple):
    numerator: float
    denominator: float

    @property
    def percent(self) -> float:
        return round(100 * self.numerator / self.denominator, 2)


class Estimate(NamedTuple):
    """A percentage and its 95% confidence interval."""

    value: float
    low: float
    high: float


def bootstrap_ratios(
    ratios: Sequence[Mapping[str, Ratio]], baseline: Sequence[Mapping[str, Ratio]] | None = None
) -> dict[str, Estimate | None]:
    """Estimates each metric by resampling `ratios`, which has one item for each dialogue.

    With `baseline`, another model's ratios for the same dialogues, the estimates are of the paired differences.
    A metric that an item lacks has a denominator of zero there. One whose denominators are all zero has no estimate.
    """
    names = list(dict.fromkeys(name for item in ratios for name in item))
    models = [ratios] if baseline is None else [ratios, baseline]
    # Axes: D dialogues, S samples (the data itself, then each resample), M models, N metric names, and the 2 counts.
    counts_DMN2 = np.array(
        [[[item.get(name, (0, 0)) for name in names] for item in row] for row in zip(*models, strict=True)]
    )
    size, rng = len(counts_DMN2), np.random.default_rng(0)
    counts_DX = counts_DMN2.reshape(size, -1).astype(float)
    weights = (np.bincount(rng.integers(size, size=size), minlength=size) for _ in range(RESAMPLE_COUNT))
    totals_SX = np.array([counts_DX.sum(0), *(weights_D @ counts_DX for weights_D in weights)])
    totals_SMN2 = totals_SX.reshape(-1, *counts_DMN2.shape[1:])
    with np.errstate(invalid="ignore"):
        percent_SMN = 100 * totals_SMN2[..., 0] / totals_SMN2[..., 1]
    values_SN = percent_SMN[:, 0] if baseline is None else percent_SMN[:, 0] - percent_SMN[:, 1]
    return {
        name: None if np.isnan(value) else Estimate(float(value), *np.nanpercentile(resampled, [2.5, 97.5]).tolist())
        for name, value, resampled in zip(names, values_SN[0], values_SN[1:].T, strict=True)
    }


class ReliabilityBin(NamedTuple):
    confidence: float  # the mean, in percent
    accuracy: float
    size: int


@dataclass
class ReliabilityHistogram:
    """The accuracy of predictions, binned by their confidence."""

    sizes: Counter[int] = field(default_factory=Counter)
    correct_counts: Counter[int] = field(default_factory=Counter)
    confidence_sums: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))

    def record(self, confidence: float, is_correct: bool) -> None:
        index = min(int(confidence * CALIBRATION_BIN_COUNT), CALIBRATION_BIN_COUNT - 1)
        self.sizes[index] += 1
        self.correct_counts[index] += is_correct
        self.confidence_sums[index] += confidence

    def add(self, other: Self) -> None:
        self.sizes.update(other.sizes)
        self.correct_counts.update(other.correct_counts)
        for index, confidence_sum in other.confidence_sums.items():
            self.confidence_sums[index] += confidence_sum

    def list_bins(self) -> list[ReliabilityBin]:
        return [
            ReliabilityBin(100 * self.confidence_sums[index] / size, 100 * self.correct_counts[index] / size, size)
            for index, size in self.sizes.items()
        ]

    def count_confident(self) -> Ratio:
        """The correct predictions, and all predictions, whose confidence is at least CONFIDENCE_THRESHOLD."""
        indices = range(round(CONFIDENCE_THRESHOLD * CALIBRATION_BIN_COUNT), CALIBRATION_BIN_COUNT)
        return Ratio(sum(self.correct_counts[i] for i in indices), sum(self.sizes[i] for i in indices))

    def compute_error(self) -> float:
        """The expected calibration error, in percentage points."""
        total = sum(abs(item.confidence - item.accuracy) * item.size for item in self.list_bins())
        return round(total / max(1, self.sizes.total()), 2)


def get_frame_ratios(totals: FrameTotals) -> dict[str, Ratio]:
    """Omits a metric that no frame counts toward."""
    ratios = {
        "frame_joint_goal": Ratio(totals.joint_goal_sum, totals.frame_count),
        "frame_joint_goal_exact": Ratio(totals.exact_count, totals.frame_count),
        "intent": Ratio(totals.correct_intent_count, totals.intent_label_count),
        "frame_request_f1": Ratio(totals.request_f1_sum, totals.request_frame_count),
    }
    return {name: ratio for name, ratio in ratios.items() if ratio.denominator}


@dataclass
class TrackingMetrics:
    turn_count: int = 0
    correct_state_count: int = 0
    correct_request_count: int = 0
    slots: tuple[str, ...] = ()  # of the tracker's ontology
    wrong_slot_counts: Counter[str] = field(default_factory=Counter)
    reliability: ReliabilityHistogram = field(default_factory=ReliabilityHistogram)
    intent_label_count: int = 0  # turns that have `intents`
    correct_service_count: int = 0
    has_input_services: bool = False  # whether any turn has `services`
    frames: defaultdict[FrameGroup, FrameTotals] = field(default_factory=lambda: defaultdict(FrameTotals))

    @classmethod
    def from_states(
        cls,
        dialogues: Sequence[Dialogue],
        states: Sequence[Sequence[State]],
        ontology: Ontology | None = None,
        trained_services: Collection[str] | None = None,
    ) -> Self:
        """`states` is what a tracker's `track(dialogues)` returned. The frame metrics need its `ontology`."""
        metrics = cls()
        for dialogue, dialogue_states in zip(dialogues, states, strict=True):
            for comparison in compare_turns(dialogue, dialogue_states, ontology, trained_services):
                metrics.record(comparison)
        return metrics

    def record(self, comparison: TurnComparison) -> None:
        turn, prediction = comparison.turn, comparison.prediction
        self.turn_count += 1
        self.correct_state_count += comparison.is_state_correct
        self.correct_request_count += comparison.is_request_correct
        self.slots = self.slots or tuple(prediction.beliefs)
        for slot in comparison.wrong_slots:
            self.wrong_slot_counts[slot] += 1
        self.reliability.record(prediction.confidence, comparison.is_state_correct)
        if turn.intents is not None:
            self.intent_label_count += 1
            self.correct_service_count += turn.intents.keys() == prediction.intents.keys()
        if turn.services:
            self.has_input_services = True
        for group, totals in comparison.frames.items():
            self.frames[group].add(totals)

    def add(self, other: Self) -> None:
        self.turn_count += other.turn_count
        self.correct_state_count += other.correct_state_count
        self.correct_request_count += other.correct_request_count
        self.slots = self.slots or other.slots
        self.wrong_slot_counts.update(other.wrong_slot_counts)
        self.reliability.add(other.reliability)
        self.intent_label_count += other.intent_label_count
        self.correct_service_count += other.correct_service_count
        self.has_input_services |= other.has_input_services
        for group, totals in other.frames.items():
            self.frames[group].add(totals)

    def sum_frames(self, is_seen: bool | None = None) -> FrameTotals:
        """Sums over the seen services, the unseen ones or, by default, all."""
        total = FrameTotals()
        for group, totals in self.frames.items():
            if is_seen is None or group.is_seen == is_seen:
                total.add(totals)
        return total

    def group_frames(self) -> dict[str, FrameTotals]:
        """Returns the totals of all services, the seen ones, the unseen ones and each service, by their titles."""
        groups = {"all": self.sum_frames(), "all seen": self.sum_frames(True), "all unseen": self.sum_frames(False)}
        suffixes = {None: "", True: " (seen)", False: " (unseen)"}
        groups |= {group.service + suffixes[group.is_seen]: self.frames[group] for group in sorted(self.frames)}
        return {title: totals for title, totals in groups.items() if totals.frame_count}

    def get_ratios(self) -> dict[str, Ratio]:
        slot_count = self.turn_count * len(self.slots)
        ratios = {
            "joint_goal": Ratio(self.correct_state_count, self.turn_count),
            "request": Ratio(self.correct_request_count, self.turn_count),
            "slot_accuracy": Ratio(slot_count - self.wrong_slot_counts.total(), slot_count),
        }
        confident = self.reliability.count_confident()
        ratios["coverage_at_90"] = Ratio(confident.denominator, self.turn_count)
        if confident.denominator:
            ratios["accuracy_at_90"] = confident
        if self.intent_label_count:
            ratios["service_detection"] = Ratio(self.correct_service_count, self.intent_label_count)
        return ratios | get_frame_ratios(self.sum_frames()) if self.frames else ratios

    def compute_scores(self) -> dict[str, float]:
        turn_count = self.turn_count
        return {
            "turns": turn_count,
            **{name: ratio.percent for name, ratio in self.get_ratios().items()},
            "calibration_error": self.reliability.compute_error(),
            **self._compute_group_scores(),
            **{f"slot/{s}": Ratio(turn_count - self.wrong_slot_counts[s], turn_count).percent for s in self.slots},
        }

    def _compute_group_scores(self) -> dict[str, float]:
        """Returns the frame count, and the frame metrics of the seen services, the unseen ones and each service."""
        if not self.frames:
            return {}
        groups = {"seen": self.sum_frames(is_seen=True), "unseen": self.sum_frames(is_seen=False)}
        groups |= {f"service/{group.service}": self.frames[group] for group in sorted(self.frames)}
        scores: dict[str, float] = {"frames": self.sum_frames().frame_count}
        for group_name, totals in groups.items():
            if totals.frame_count:
                scores[f"frames/{group_name}"] = totals.frame_count
            for name, ratio in get_frame_ratios(totals).items():
                is_service_score = name == "frame_joint_goal" and group_name.startswith("service/")
                scores[group_name if is_service_score else f"{name}/{group_name}"] = ratio.percent
        return scores

    def compute_objective(self) -> float:
        """The score that selects an epoch, a trial or a version: 0.8 × joint goal + 0.2 × request.

        If turns have `services`, the joint goal is that of frames.
        """
        correct_state_count: float = self.correct_state_count
        if self.has_input_services and self.frames:
            totals = self.sum_frames()
            correct_state_count = self.turn_count * totals.joint_goal_sum / totals.frame_count
        return 100 * (0.8 * correct_state_count + 0.2 * self.correct_request_count) / self.turn_count


class TagComparison(NamedTuple):
    slot: str
    label: str
    prediction: str | None  # None if the model abstained


def compare_tags(ontology: Ontology, attributes: Mapping[str, str], probabilities: np.ndarray) -> list[TagComparison]:
    """Compares the most probable value of each slot in `attributes`, an image's labels, with its label."""
    comparisons = []
    for slot, label in attributes.items():
        slot_probabilities = probabilities[ontology.spans[slot]]
        prediction = ontology.slots[slot].values[slot_probabilities.argmax()] if slot_probabilities.any() else None
        comparisons.append(TagComparison(slot, label, prediction))
    return comparisons


@dataclass
class TaggingMetrics:
    image_count: int = 0
    abstention_count: int = 0
    confusion_counts: Counter[TagComparison] = field(default_factory=Counter)
    reliability: ReliabilityHistogram = field(default_factory=ReliabilityHistogram)

    @classmethod
    def from_probabilities(cls, ontology: Ontology, images: Iterable[tuple[Mapping[str, str], np.ndarray]]) -> Self:
        """`images` yields each image's catalog attributes and its probability for every value.

        An attribute without a label is not scored, and an abstention is an error.
        """
        metrics = cls()
        for attributes, probabilities in images:
            metrics.image_count += 1
            metrics.abstention_count += not probabilities.any()
            for comparison in compare_tags(ontology, attributes, probabilities):
                metrics.confusion_counts[comparison] += 1
                if comparison.prediction is not None:
                    confidence = float(probabilities[ontology.spans[comparison.slot]].max())
                    metrics.reliability.record(confidence, comparison.prediction == comparison.label)
        return metrics

    def add(self, other: Self) -> None:
        self.image_count += other.image_count
        self.abstention_count += other.abstention_count
        self.confusion_counts.update(other.confusion_counts)
        self.reliability.add(other.reliability)

    def _compute_slot_scores(self) -> tuple[dict[str, float], dict[str, float]]:
        """Returns each slot's accuracy, and its mean F1 over the values that occur as labels."""
        correct, labeled, predicted = (defaultdict[str, Counter](Counter) for _ in range(3))
        for (slot, label, prediction), count in self.confusion_counts.items():
            labeled[slot][label] += count
            predicted[slot][prediction] += count
            if prediction == label:
                correct[slot][label] += count
        accuracies = {slot: 100 * correct[slot].total() / counts.total() for slot, counts in labeled.items()}
        f1_scores = {
            slot: fmean(200 * correct[slot][value] / (n + predicted[slot][value]) for value, n in counts.items())
            for slot, counts in labeled.items()
        }
        return accuracies, f1_scores

    def compute_scores(self) -> dict[str, float]:
        accuracies, f1_scores = self._compute_slot_scores()
        return {
            "photos": self.image_count,
            "mean_accuracy": round(self.compute_objective(), 2),
            "macro_f1": round(fmean(f1_scores.values() or [0]), 2),
            "calibration_error": self.reliability.compute_error(),
            "abstained": Ratio(self.abstention_count, self.image_count).percent,
            **{f"slot/{slot}": round(accuracy, 2) for slot, accuracy in accuracies.items()},
            **{f"macro_f1/{slot}": round(f1, 2) for slot, f1 in f1_scores.items()},
        }

    def compute_objective(self) -> float:
        """The score that selects an epoch, a trial or a version: the mean accuracy over slots."""
        accuracies, _ = self._compute_slot_scores()
        return fmean(accuracies.values() or [0])
