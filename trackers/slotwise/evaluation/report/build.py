"""Scores one model, or two on the same data, and renders the report."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from slotwise.common.errors import SlotwiseError
from slotwise.data.dataset import Dataset
from slotwise.evaluation.evaluate import (
    compute_tagging_metrics,
    read_labeled_dialogues,
    resolve_split_path,
    tag_catalog,
    track_dialogues,
)
from slotwise.evaluation.metrics import TaggingMetrics, TrackingMetrics
from slotwise.evaluation.report.analysis import ErrorAnalysis
from slotwise.evaluation.report.page import render_tagging_report, render_tracking_report
from slotwise.evaluation.summary import format_summary
from slotwise.models.mil.tagger import Tagger
from slotwise.models.tracker import LocalTracker

log = logging.getLogger(__name__)


class Report(NamedTuple):
    metrics: TrackingMetrics | TaggingMetrics  # of the first model
    html: str


def build_report(
    models: Mapping[str, LocalTracker | Tagger], data: Path, split: str, *, hide_acts: bool = False
) -> Report:
    """`models` has one or two models, by name. The report lists the first one's errors."""
    taggers = {name: model for name, model in models.items() if isinstance(model, Tagger)}
    trackers = {name: model for name, model in models.items() if not isinstance(model, Tagger)}
    if taggers and trackers:
        raise SlotwiseError("--against: cannot compare a tracker with a concept learner; give two of the same kind")
    if taggers:
        return _build_tagging_report(taggers, Dataset(data), split)
    return _build_tracking_report(trackers, resolve_split_path(data, split), hide_acts)


def _build_tracking_report(trackers: Mapping[str, LocalTracker], path: Path, hide_acts: bool) -> Report:
    if len({frozenset(tracker.ontology.slots) for tracker in trackers.values()}) > 1:
        raise SlotwiseError("--against: the two trackers have different slots; evaluate each separately")
    first_name, first_tracker = next(iter(trackers.items()))
    dialogues = read_labeled_dialogues(path, first_tracker.ontology, hide_acts=hide_acts)
    analyses = {
        name: ErrorAnalysis(tracker.ontology, dialogues, track_dialogues(tracker, dialogues), tracker.trained_services)
        for name, tracker in trackers.items()
    }
    if len(analyses) > 1:
        for name, analysis in analyses.items():
            log.info("%s: %s", name, format_summary(analysis.metrics.compute_scores()))
    html = render_tracking_report(path, dialogues, analyses, first_tracker.tagger)
    return Report(analyses[first_name].metrics, html)


def _build_tagging_report(taggers: Mapping[str, Tagger], dataset: Dataset, split: str) -> Report:
    first_name, first_tagger = next(iter(taggers.items()))
    images = {name: tag_catalog(tagger, dataset, split) for name, tagger in taggers.items()}
    metrics = {name: compute_tagging_metrics(tagger.ontology, images[name]) for name, tagger in taggers.items()}
    html = render_tagging_report(dataset.catalog_file, images[first_name], metrics, first_tagger)
    return Report(metrics[first_name], html)
