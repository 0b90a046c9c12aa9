"""Trains a schema tracker, and scores it on files of dialogues. It needs neither Ray nor MLflow.

Each file is tracked with the ontology.json beside it. WORK stores the bundle, which is reused, and the tracked
dialogues, which an independent scorer can read.
"""

import argparse
import json
import logging
import random
import shutil
import time
from pathlib import Path

import slotwise
from slotwise.data.dataset import Dataset
from slotwise.dialogue.jsonl import format_tracked_dialogue
from slotwise.evaluation.evaluate import read_labeled_dialogues
from slotwise.evaluation.metrics import TrackingMetrics
from slotwise.models.schema.builtin import is_builtin
from slotwise.training.recipes import resolve_config
from slotwise.training.tracking import train_tracker

REPORTED_SCORES = ("joint_goal", "request", "intent", "frame_joint_goal", "service_detection", "loss", "seconds")
REPORTED_SCORES += ("calibration_error", "coverage_at_90", "accuracy_at_90")


def write_sample(source, target, dialogue_count):
    """Copies a seeded sample of a file's dialogues."""
    lines = source.read_text(encoding="utf-8").splitlines(keepends=True)
    random.Random(0).shuffle(lines)
    target.write_text("".join(lines[:dialogue_count]), encoding="utf-8")


def select_scores(scores):
    return {
        name: round(score, 2)
        for name, score in scores.items()
        if name.removesuffix("/seen").removesuffix("/unseen") in REPORTED_SCORES
    }


def train_model(arguments):
    dataset, printed = arguments.work / f"{arguments.name}-data", []
    dataset.mkdir(exist_ok=True)
    shutil.copy(arguments.train / "ontology.json", dataset)
    write_sample(arguments.train / "train.jsonl", dataset / "train.jsonl", arguments.train_dialogues)
    write_sample(arguments.train / "dev.jsonl", dataset / "dev.jsonl", arguments.dev_dialogues)

    def print_epochs(progress, _):
        for scores in progress.history[len(printed) :]:
            printed.append(scores)
            print(arguments.name, "epoch", len(printed), json.dumps(select_scores(scores)), flush=True)

    config = resolve_config("schema", None, arguments.set)
    return train_tracker([Dataset(dataset)], "schema", config, arguments.seed, arguments.device, on_report=print_epochs)


def score_file(model, path, hide_acts, arguments):
    label = f"{arguments.name}.{path.parent.name}.{path.stem}{'.no-acts' if hide_acts else ''}"
    tracked_path, start_time = arguments.work / f"{label}.jsonl", time.perf_counter()
    tracker = slotwise.load(model, arguments.device, ontology=path.parent / "ontology.json")
    write_sample(path, tracked_path, arguments.score_dialogues)
    dialogues = read_labeled_dialogues(tracked_path, tracker.ontology, hide_acts=hide_acts)
    states = tracker.track(dialogues)
    tracked_path.write_text("\n".join(map(format_tracked_dialogue, dialogues, states)), encoding="utf-8")
    scores = TrackingMetrics.from_states(dialogues, states, tracker.ontology, tracker.trained_services).compute_scores()
    summary = {"dialogues": len(dialogues)} | select_scores(scores | {"seconds": time.perf_counter() - start_time})
    print(label, json.dumps(summary), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", metavar="WORK", type=Path)
    parser.add_argument("name", metavar="NAME", help="of the bundle in WORK, or builtin:base")
    parser.add_argument("--train", metavar="DATASET", type=Path)
    parser.add_argument("--score", metavar="FILE", type=Path, nargs="+", default=[])
    parser.add_argument("--score-without-acts", metavar="FILE", type=Path, nargs="+", default=[])
    for use in ("train", "dev", "score"):
        parser.add_argument(f"--{use}-dialogues", metavar="N", type=int, help="a seeded sample (default: all)")
    parser.add_argument("--set", metavar="KEY=VALUE", nargs="+", default=[])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--device", default="cpu")
    arguments = parser.parse_args()
    logging.getLogger("slotwise").setLevel(logging.ERROR)
    arguments.work.mkdir(parents=True, exist_ok=True)
    model = arguments.name if is_builtin(arguments.name) else arguments.work / arguments.name
    if arguments.train and not Path(model).exists():
        train_model(arguments).save(model)
    for hide_acts, paths in ((False, arguments.score), (True, arguments.score_without_acts)):
        for path in paths:
            score_file(model, path, hide_acts, arguments)


if __name__ == "__main__":
    main()
