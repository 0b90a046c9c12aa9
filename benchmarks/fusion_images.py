"""Fusion compared with NMBT on a catalog's hand-written dialogues: fusion_images.py DATA WORK [SEED...]

Run nmbt_tables.py with the same WORK first: both trackers use its simulated dialogues and its concept learner.
"""

import logging
import statistics
import sys
from pathlib import Path

from nmbt_tables import TrainingRun, print_table, train_missing_models

import slotwise
from slotwise.data.dataset import Dataset
from slotwise.dialogue.jsonl import read_dialogues
from slotwise.dialogue.state import NOT_MENTIONED
from slotwise.evaluation.evaluate import track_dialogues
from slotwise.evaluation.metrics import TrackingMetrics, compare_turns
from slotwise.jobs.prepare import TrainingJob
from slotwise.training.recipes import resolve_config

COLUMNS = {
    "Joint goal": "joint_goal",
    "Slot accuracy": "slot_accuracy",
    "Labels that NMBT can express": "expressible",
    "Request": "request",
    "Referenced image": "referenced",
    "Source": "source",
}


def compute_detail_scores(dialogues, tracked_states):
    """Returns the accuracy of the slots whose label is at most one like, of referenced images and of sources."""
    is_correct = {"expressible": [], "referenced": [], "source": []}
    for dialogue, states in zip(dialogues, tracked_states, strict=True):
        for comparison in compare_turns(dialogue, states):
            turn, state = dialogue.turns[comparison.turn_index], comparison.prediction
            for slot, is_slot_correct in comparison.is_slot_correct.items():
                label = comparison.label.get(slot, NOT_MENTIONED)
                if len(label.like) <= 1 and not (label.dislike or label.dont_care):
                    is_correct["expressible"].append(is_slot_correct)
            if turn.referenced:
                expected = [reference.model_dump(exclude_none=True) for reference in turn.referenced]
                is_correct["referenced"].append(
                    len(expected) == len(state.referenced) and all(image in state.referenced for image in expected)
                )
            for slot in state.evidence.keys() & (turn.evidence or {}):
                is_correct["source"].append(state.evidence[slot]["source"] == turn.evidence[slot].source)
    return {name: 100 * statistics.mean(outcomes) for name, outcomes in is_correct.items() if outcomes}


def score_tracker(model_directory, files):
    tracker, scores = slotwise.load(model_directory), {}
    for name, file in files.items():
        dialogues = read_dialogues(file, tracker.ontology)
        states = track_dialogues(tracker, dialogues)
        file_scores = TrackingMetrics.from_states(dialogues, states).compute_scores()
        file_scores |= compute_detail_scores(dialogues, states)
        scores |= {f"{name} {key}": value for key, value in file_scores.items()}
    return scores


def main(data, work, *seeds):
    logging.getLogger("slotwise").setLevel(logging.ERROR)
    catalog, work, seeds = Dataset(Path(data)), Path(work), [int(seed) for seed in seeds or range(3)]
    shop, config = Dataset(work / "shop"), resolve_config("fusion", None, [f"concept_learner={work / 'mil-default-0'}"])
    train_missing_models(
        TrainingRun(TrainingJob([shop], "fusion", config, "fusion", seed=seed), work / f"fusion-default-{seed}")
        for seed in seeds
    )
    files = {
        "known": catalog.get_split_path("natural_dev_known"),
        "pixels": catalog.get_split_path("natural_dev"),
        "simulated": shop.get_split_path("test"),
    }
    rows = {
        kind: [score_tracker(work / f"{kind}-default-{seed}", files) for seed in seeds] for kind in ("nmbt", "fusion")
    }
    for name in files:
        print_table(name, rows, {title: [f"{name} {key}"] for title, key in COLUMNS.items()})


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) >= 3 else sys.exit(__doc__)
