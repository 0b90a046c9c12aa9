"""Renders report.html, the template beside this file."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import jinja2

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.images import USER_IMAGE
from slotwise.dialogue.ontology import Slot
from slotwise.dialogue.state import NOT_MENTIONED, SlotBelief, SlotValue, State
from slotwise.dialogue.turns import Dialogue, ImageInput, Turn
from slotwise.dialogue.values import RANGE_SEPARATOR
from slotwise.evaluation.comparison import TurnComparison
from slotwise.evaluation.evaluate import TaggedImage
from slotwise.evaluation.frames import FrameTotals
from slotwise.evaluation.metrics import (
    Ratio,
    TagComparison,
    TaggingMetrics,
    TrackingMetrics,
    bootstrap_ratios,
    compare_tags,
    get_frame_ratios,
)
from slotwise.evaluation.report.analysis import MAX_DEPTH, NO_INTENT, ErrorAnalysis
from slotwise.evaluation.summary import format_evidence
from slotwise.models.mil.tagger import Tagger
from slotwise.vision.thumbnail import encode_data_uri, encode_thumbnail

MAX_ERRORS = 200
MAX_HEAT_MAPS = 40
MAX_CONFUSIONS = 20
MAX_SLOT_ROWS = 50  # for an ontology with services or typed slots
THUMBNAIL_SIDE = 150
COVERAGE_THRESHOLDS = (0.99, 0.95, 0.9, 0.8, 0.7, 0.5, 0.0)


class BreakdownRow(NamedTuple):
    name: str
    size: int
    scores: Sequence[float | None]  # for each model; None if it has no score in this row


class Breakdown(NamedTuple):
    title: str
    headings: tuple[str, str, str]  # of the rows' names, sizes and scores
    rows: Sequence[BreakdownRow]


class HeatMap(NamedTuple):
    uri: str
    value: str


class PredictionCell(NamedTuple):
    text: str
    is_correct: bool


class ErrorRow(NamedTuple):
    """A wrong slot, a wrong intent or the wrong requests of a turn. The values are formatted."""

    name: str
    previous_label: str
    label: str
    predictions: list[PredictionCell]  # for each model
    belief: SlotBelief | None = None
    heat_map: HeatMap | None = None


class DescribedTurn(NamedTuple):
    turn: Turn
    prediction: State | None  # of the first model; None if the turn has no label
    rows: list[ErrorRow]  # the errors that began in this turn


class WrongDialogue(NamedTuple):
    id: str
    turns: list[DescribedTurn]


class ImageError(NamedTuple):
    image: ImageInput
    comparisons: list[TagComparison]


def render_tracking_report(
    path: Path, dialogues: Sequence[Dialogue], analyses: Mapping[str, ErrorAnalysis], tagger: Tagger | None
) -> str:
    """Lists the errors of the first model in `analyses`, whose concept learner is `tagger`."""
    models, renderer = list(analyses.values()), ImageRenderer(tagger)
    first, *others = models
    wrong_dialogues = [
        _describe_dialogue(dialogues[index], index, models, renderer)
        for index in _sample_evenly(list(first.new_errors))
    ]
    estimates = [bootstrap_ratios(model.ratios) for model in models]
    estimates += [bootstrap_ratios(first.ratios, other.ratios) for other in others]
    if first.ontology.services or first.ontology.slot_types:
        slot_title = "Slots with the most errors, in turns that mention them"
        slot_rows = _build_mentioned_slot_rows(models)
    else:
        scores = [model.metrics.compute_scores() for model in models]
        slot_sizes = dict.fromkeys(sorted(first.metrics.slots), first.metrics.turn_count)
        slot_title, slot_rows = "By slot", _build_slot_rows("slot", slot_sizes, scores)
    type_rows = [
        BreakdownRow(turn_type, len(outcomes), [100 * fmean(model.outcomes_by_type[turn_type]) for model in models])
        for turn_type, outcomes in first.outcomes_by_type.items()
    ]
    type_rows.sort(key=lambda row: (row.scores[0], -row.size, row.name))
    depth_rows = [
        _build_joint_goal_row(
            f"{depth}+" if depth == MAX_DEPTH else str(depth), [model.metrics_by_depth[depth] for model in models]
        )
        for depth in sorted(first.metrics_by_depth)
    ]
    return _render_template(
        subtitle=f"{path}: {len(dialogues):,} dialogues, {first.metrics.turn_count:,} labelled turns",
        model_names=list(analyses),
        estimates=estimates,
        breakdowns=[
            Breakdown(
                "By service", ("Service", "Frames", "Joint goal"), _build_service_rows("frame_joint_goal", models)
            ),
            Breakdown("Intents by service", ("Service", "Frames", "Accuracy"), _build_service_rows("intent", models)),
            Breakdown(slot_title, ("Slot", "Turns", "Accuracy"), slot_rows),
            Breakdown("By depth", ("Turn", "Turns", "Joint goal"), depth_rows),
            Breakdown("By type of turn, worst first", ("Type", "Turns", "No new error"), type_rows),
        ],
        coverage_curves=[model.compute_coverage() for model in models],
        coverage_rows=list(zip(*(model.compute_coverage(COVERAGE_THRESHOLDS) for model in models), strict=True)),
        confusions=[model.confusions.most_common(MAX_CONFUSIONS) for model in models],
        slot_type_errors=[model.errors_by_slot_type for model in models if model.ontology.slot_types],
        reliabilities=[model.metrics.reliability for model in models],
        error_count=len(first.new_errors),
        wrong_dialogues=wrong_dialogues,
        renderer=renderer,
    )


def render_tagging_report(
    path: Path, images: Sequence[TaggedImage], metrics: Mapping[str, TaggingMetrics], tagger: Tagger
) -> str:
    """Lists the errors in `images`, the output of `tagger`, which is the first model in `metrics`."""
    image_errors = []
    for image in images:
        comparisons = compare_tags(tagger.ontology, image.attributes, image.probabilities)
        if wrong := [comparison for comparison in comparisons if comparison.prediction != comparison.label]:
            image_errors.append(ImageError(ImageInput(image=str(image.path)), wrong))
    scores = [model.compute_scores() for model in metrics.values()]
    slot_sizes = Counter(slot for image in images for slot in image.attributes)
    confusions = [
        [(tag, count) for tag, count in model.confusion_counts.most_common() if tag.prediction != tag.label]
        for model in metrics.values()
    ]
    return _render_template(
        subtitle=f"{path}: {len(images):,} photos",
        model_names=list(metrics),
        breakdowns=[
            Breakdown(f"{heading} by slot", ("Slot", "Photos", heading), _build_slot_rows(metric, slot_sizes, scores))
            for metric, heading in (("slot", "Accuracy"), ("macro_f1", "Macro-F1"))
        ],
        confusions=[rows[:MAX_CONFUSIONS] for rows in confusions],
        reliabilities=[model.reliability for model in metrics.values()],
        error_count=len(image_errors),
        image_errors=_sample_evenly(image_errors),
        renderer=ImageRenderer(tagger),
    )


def _sample_evenly[Error](errors: list[Error]) -> list[Error]:
    if len(errors) <= MAX_ERRORS:
        return errors
    return [errors[index * len(errors) // MAX_ERRORS] for index in range(MAX_ERRORS)]


def _build_slot_rows(
    metric: str, slot_sizes: Mapping[str, int], scores: Sequence[Mapping[str, float]]
) -> list[BreakdownRow]:
    return [
        BreakdownRow(slot, size, [model_scores.get(f"{metric}/{slot}", 0) for model_scores in scores])
        for slot, size in slot_sizes.items()
    ]


def _build_joint_goal_row(name: str, metrics: Sequence[TrackingMetrics]) -> BreakdownRow:
    return BreakdownRow(name, metrics[0].turn_count, [model.get_ratios()["joint_goal"].percent for model in metrics])


def _build_mentioned_slot_rows(models: Sequence[ErrorAnalysis]) -> list[BreakdownRow]:
    """The rows are the slots that the first model gets wrong most often."""

    def compute_accuracy(model: ErrorAnalysis, slot: str) -> float | None:
        count = model.mention_counts[slot]
        return Ratio(count - model.metrics.wrong_slot_counts[slot], count).percent if count else None

    return [
        BreakdownRow(slot, models[0].mention_counts[slot], [compute_accuracy(model, slot) for model in models])
        for slot, _ in models[0].metrics.wrong_slot_counts.most_common(MAX_SLOT_ROWS)
    ]


def _build_service_rows(metric: str, models: Sequence[ErrorAnalysis]) -> list[BreakdownRow]:
    """Every model is scored on the first model's division into seen and unseen services, so that rows compare."""
    first = models[0].metrics
    groups = []
    for model in models:
        by_service = {group.service: totals for group, totals in model.metrics.frames.items()}
        frames = {group: by_service[group.service] for group in first.frames if group.service in by_service}
        groups.append(TrackingMetrics(frames=defaultdict(FrameTotals, frames)).group_frames())
    rows = []
    for title in groups[0]:
        ratios = [get_frame_ratios(model_groups.get(title, FrameTotals())).get(metric) for model_groups in groups]
        if ratios[0]:
            scores = [ratio.percent if ratio else None for ratio in ratios]
            rows.append(BreakdownRow(title, int(ratios[0].denominator), scores))
    return rows


def _describe_dialogue(
    dialogue: Dialogue, dialogue_index: int, models: Sequence[ErrorAnalysis], renderer: "ImageRenderer"
) -> WrongDialogue:
    """Describes `dialogue` up to the last turn in which the first model made a new error."""
    comparisons, errors = models[0].comparisons[dialogue_index], models[0].new_errors[dialogue_index]
    turns = [
        DescribedTurn(
            turn,
            comparisons[index].prediction if index in comparisons else None,
            _build_error_rows(dialogue, dialogue_index, index, models, renderer) if index in errors else [],
        )
        for index, turn in enumerate(dialogue.turns[: max(errors) + 1])
    ]
    return WrongDialogue(dialogue.id, turns)


def _build_error_rows(
    dialogue: Dialogue, dialogue_index: int, turn_index: int, models: Sequence[ErrorAnalysis], renderer: "ImageRenderer"
) -> list[ErrorRow]:
    """Describes the first model's new errors in one turn, beside every model's prediction for that turn."""
    first = models[0]
    error = first.comparisons[dialogue_index][turn_index]
    turn, previous = error.turn, first.comparisons[dialogue_index].get(error.turn_index - 1)
    comparisons = [model.comparisons[dialogue_index][error.turn_index] for model in models]
    rows = []
    for service in first.list_wrong_intent_services(error):
        previous_label = (previous.turn.intents or {}).get(service, NO_INTENT) if previous else NO_INTENT
        label = (turn.intents or {}).get(service, NO_INTENT)
        intents = [comparison.prediction.intents.get(service, NO_INTENT) for comparison in comparisons]
        cells = [PredictionCell(intent, intent == label) for intent in intents]
        rows.append(ErrorRow(f"intent of {service}", previous_label, label, cells))
    for name, slot in first.ontology.slots.items():
        if name not in first.new_errors[dialogue_index][turn_index]:
            continue
        previous_label = _format_value(previous.label.get(name, NOT_MENTIONED) if previous else NOT_MENTIONED, slot)
        label = _format_value(error.label.get(name, NOT_MENTIONED), slot, turn.spoken.get(name, ""))
        cells = []
        for comparison in comparisons:
            belief = comparison.prediction.beliefs[name]
            text = _format_value(belief.value, slot, belief.spoken)
            cells.append(PredictionCell(text, name not in comparison.wrong_slots))
        image = _find_source_image(dialogue, error, name) if slot.values else None
        heat_map = renderer.render_heat_map(image, name) if image else None
        rows.append(ErrorRow(name, previous_label, label, cells, error.prediction.beliefs[name], heat_map))
    if not error.is_request_correct:
        cells = [PredictionCell(_format_requests(c.prediction.requested), c.is_request_correct) for c in comparisons]
        rows.append(ErrorRow("asks about", "", _format_requests(turn.requested), cells))
    return rows


def _format_requests(names: Sequence[str]) -> str:
    return ", ".join(sorted(names)) or "nothing"


def _format_value(value: SlotValue, slot: Slot, spoken: str = "") -> str:
    if slot.range:
        like, dislike = (tuple(map(_format_range, side)) for side in (value.like, value.dislike))
        value = SlotValue(like, dislike, value.dont_care)
    return f"{value.format_text()} (“{spoken}”)" if spoken and spoken not in value.like else value.format_text()


def _format_range(value: str) -> str:
    low, separator, high = value.partition(RANGE_SEPARATOR)
    if not separator:
        return value
    return f"{low} to {high}" if low and high else f"≥ {low}" if low else f"≤ {high}"


def _find_source_image(dialogue: Dialogue, comparison: TurnComparison, slot: str) -> ImageInput | None:
    """The image that the predicted value of `slot` came from, or else a referenced image, or the first upload."""
    prediction = comparison.prediction
    for evidence in (prediction.beliefs[slot].evidence, *prediction.referenced):
        if evidence and "index" in evidence:
            turn = dialogue.turns[evidence["turn"]]
            return (turn.user if evidence["source"] == USER_IMAGE else turn.system).images[evidence["index"]]
    return next(iter(dialogue.turns[comparison.turn_index].user.images), None)


class ImageRenderer:
    """Renders thumbnails and heat maps as data URIs."""

    def __init__(self, tagger: Tagger | None) -> None:
        self._tagger = tagger
        self._heat_maps: dict[Path, dict[str, Any]] = {}

    def render_thumbnail(self, image: ImageInput) -> str:
        """Returns "" for an unreadable image: a text-only model is scored without reading any."""
        with suppress(SlotwiseError):
            return encode_thumbnail(image.read(), THUMBNAIL_SIDE) if image.has_pixels else ""
        return ""

    def render_heat_map(self, image: ImageInput, slot: str) -> HeatMap | None:
        if not (self._tagger and image.has_pixels) or slot in image.attributes:
            return None
        if image.path not in self._heat_maps and len(self._heat_maps) < MAX_HEAT_MAPS:
            with suppress(SlotwiseError):  # a tracker that reads raw features has no heat maps
                self._heat_maps[image.path] = self._tagger.locate(image.path)
        location = self._heat_maps.get(image.path, {}).get(slot)
        return HeatMap(encode_data_uri(location.heat_map, THUMBNAIL_SIDE), location.value) if location else None


def _render_template(**variables: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["format_evidence"] = format_evidence
    return environment.get_template("report.html").render(variables)
