"""Calibrates a schema tracker on dialogues whose wording is unlike that of the simulator and the corpora."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from slotwise.data.dataset import Dataset
from slotwise.evaluation.comparison import compare_turns
from slotwise.models.bundle import MODEL, Bundle
from slotwise.models.calibration import calibrate_bundle
from slotwise.models.extension import replace_ontology
from slotwise.models.tracker import LocalTracker

DIRECTORY = Path(__file__).with_name("calibration")


def list_free_wording_datasets() -> list[Dataset]:
    return [Dataset(path.parent) for path in sorted(DIRECTORY.glob("*/dev.jsonl"))]


def calibrate_on_free_wording(bundle: Bundle) -> Bundle:
    model = bundle.parts[MODEL]
    assets = {name: asset for name, asset in model.assets.items() if name != "calibration"}
    uncalibrated, rows = replace(bundle, parts=bundle.parts | {MODEL: model._replace(assets=assets)}), []
    for dataset in list_free_wording_datasets():
        tracker, dialogues = LocalTracker(replace_ontology(uncalibrated, dataset.ontology)), dataset.read_split("dev")
        for dialogue, states in zip(dialogues, tracker.track(dialogues), strict=True):
            rows += [turn.list_slot_confidences() for turn in compare_turns(dialogue, states)]
    slot_count = max(map(len, rows))
    confidences_NS, correct_NS = np.array([row + [(1, True)] * (slot_count - len(row)) for row in rows]).transpose(
        2, 0, 1
    )
    return calibrate_bundle(uncalibrated, confidences_NS, correct_NS > 0)
