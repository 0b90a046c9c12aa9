"""Tables 2, 3 and 4 of the NMBT paper for a catalog: nmbt_tables.py DATA WORK [--seeds N]

DATA is a dataset with a catalog, and may hold hand-written dialogues in natural_dev.jsonl. WORK stores the simulated
dialogues and the bundles, and existing ones are reused. Fails if NMBT's margin over a baseline is under the paper's.
"""

import argparse
import logging
import multiprocessing
import os
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import torch

import slotwise
from slotwise.common.storage import StoragePath
from slotwise.data.dataset import Dataset
from slotwise.dialogue.jsonl import read_dialogues
from slotwise.dialogue.state import NOT_MENTIONED
from slotwise.evaluation.evaluate import evaluate_model, track_dialogues
from slotwise.evaluation.metrics import TrackingMetrics, compare_turns
from slotwise.jobs.extract import extract_features, locate_catalog_images
from slotwise.jobs.prepare import TrainingJob
from slotwise.jobs.train import prepare_job
from slotwise.models.bundle import Bundle
from slotwise.runtime.session import ray_runtime
from slotwise.simulate.dataset import simulate
from slotwise.training.loop import fit
from slotwise.training.recipes import resolve_config

LEARNER_OVERRIDES = {
    "Whole image": ["regions=whole"],
    "Mean of the regions": ["pooling=mean"],
    "Noisy-OR of the regions (default)": [],
}
TRACKER_RECIPES = {
    "RNN_DST": "rnn-dst",
    "M-RNN_DST": "m-rnn-dst",
    "NMBT w/o SBVL": "no-sbvl",
    "NMBT w/o Attn": "no-attn",
    "NMBT": None,
}
MIN_MARGINS = {"RNN_DST": 8.6, "M-RNN_DST": 3.4}  # in points of slot accuracy
# For each turn type of Table 3, the prefixes of `Turn.type` in the simulated dialogues and in natural_dev.
TURN_TYPE_PREFIXES = {
    "show similar to": ("upload", "user_image"),
    "like show result": ("shown", "described", "system_image"),
    "like earlier show result": ("earlier",),
}
IMAGE_TURN_PREFIXES = tuple(chain.from_iterable(TURN_TYPE_PREFIXES.values()))
ATTENTION_COLUMNS = CHANGED_SLOTS, ALL_SLOTS = "slots that change", "all slots"


class TrainingRun(NamedTuple):
    job: TrainingJob
    model_directory: Path


def train_model(run, data, parts):
    torch.set_num_threads(1)
    start_time, config = time.perf_counter(), run.job.config.resolve_epochs(data.train_files.example_count)
    bundle = fit(data, data.initialize(config), run.job.seed).with_parts(parts)
    minutes = (time.perf_counter() - start_time) / 60
    replace(bundle, scores=bundle.scores | {"minutes": minutes}).save(run.model_directory)


def train_missing_models(runs):
    """Prepares the data with Ray, and then trains without Ray Train, in one process per core."""
    if not (runs := [run for run in runs if not run.model_directory.exists()]):
        return
    training_data, parts = [], []
    with ray_runtime():
        for run in runs:
            with prepare_job(run.job) as prepared:
                training_data.append(prepared.write_data(StoragePath.from_uri(f"{run.model_directory}-examples")))
                parts.append(prepared.parts)
    with ProcessPoolExecutor(os.cpu_count(), multiprocessing.get_context("spawn")) as pool:
        list(pool.map(train_model, runs, training_data, parts))


def score_tracker(model_directory, files):
    tracker, scores = slotwise.load(model_directory), {"minutes": Bundle.load(model_directory).scores["minutes"]}
    for name, file in files.items():
        dialogues = read_dialogues(file, tracker.ontology)
        states = track_dialogues(tracker, dialogues)
        file_scores = TrackingMetrics.from_states(dialogues, states).compute_scores()
        file_scores |= compute_turn_type_scores(dialogues, states)
        scores |= {f"{name} {key}": value for key, value in file_scores.items()}
        if name == "simulated":
            scores |= compute_attention_scores(dialogues, states)
    return scores


def compute_turn_type_scores(dialogues, tracked_states):
    """Returns the slot accuracy for each turn type of Table 3 that occurs."""
    metrics = {turn_type: TrackingMetrics() for turn_type in TURN_TYPE_PREFIXES}
    for dialogue, states in zip(dialogues, tracked_states, strict=True):
        for comparison in compare_turns(dialogue, states):
            for turn_type, prefixes in TURN_TYPE_PREFIXES.items():
                if (dialogue.turns[comparison.turn_index].type or "").startswith(prefixes):
                    metrics[turn_type].record(comparison)
    return {name: totals.compute_scores()["slot_accuracy"] for name, totals in metrics.items() if totals.turn_count}


def compute_attention_scores(dialogues, tracked_states):
    """Returns how often, in image turns, the highest attention weight is on the source of the slot's latest like.

    If that like is unchanged, the previous state is a correct source too.
    """
    is_correct = {column: [] for column in ATTENTION_COLUMNS}
    for dialogue, states in zip(dialogues, tracked_states, strict=True):
        previous_labels = [{}, *(turn.state for turn in dialogue.turns[:-1])]
        for previous_label, turn, state in zip(previous_labels, dialogue.turns, states, strict=True):
            if not turn.type.startswith(IMAGE_TURN_PREFIXES):
                continue
            for slot, belief in state.beliefs.items():
                if not belief.attention:
                    continue
                top_source = max(belief.attention, key=belief.attention.get)
                is_labeled_source = slot in turn.evidence and top_source == turn.evidence[slot].source
                old_like, new_like = (
                    label.get(slot, NOT_MENTIONED).like[-1:] for label in (previous_label, turn.state)
                )
                if new_like and new_like != old_like:
                    is_correct[CHANGED_SLOTS].append(is_labeled_source)
                is_correct[ALL_SLOTS].append(
                    is_labeled_source or (new_like == old_like and top_source == "previous_state")
                )
    return {column: 100 * statistics.mean(outcomes) for column, outcomes in is_correct.items() if outcomes}


def print_table(title, rows, columns):
    """`rows` maps a model's name to the scores of each seed, and `columns` maps a heading to the keys in its cell."""
    print(f"\n{title}\n\n| Model | {' | '.join(columns)} |\n|{' --- |' * (len(columns) + 1)}")
    for name, seed_scores in rows.items():
        cells = [
            " / ".join(format_mean(seed_scores, key) for key in keys if key in seed_scores[0])
            for keys in columns.values()
        ]
        if any(cells):
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


def format_mean(seed_scores, key):
    values = [scores[key] for scores in seed_scores]
    has_deviation = len(values) > 1 and not key.startswith(("natural slot/", "simulated slot/", "minutes"))
    return f"{statistics.mean(values):.1f}" + (f" ± {statistics.stdev(values):.1f}" if has_deviation else "")


def print_tables(tracker_scores, learner_scores, slots, file_names):
    def expand_columns(keys):
        return {heading: [f"{name} {key}" for name in file_names] for heading, key in keys.items()}

    slot_keys, legend = {slot: f"slot/{slot}" for slot in slots}, " / ".join(file_names)
    columns = expand_columns({"Overall": "slot_accuracy"} | slot_keys | {"Joint goal": "joint_goal"})
    print_table(f"Table 2: slot accuracy, {legend}", tracker_scores, columns | {"Minutes on one core": ["minutes"]})
    columns = expand_columns({turn_type: turn_type for turn_type in TURN_TYPE_PREFIXES})
    print_table(f"Table 3: slot accuracy by type of turn, {legend}", tracker_scores, columns)
    keys = {"Overall": "mean_accuracy"} | slot_keys | {"Macro-F1": "macro_f1", "Calibration error": "calibration_error"}
    print_table("Table 4: concept accuracy on test", learner_scores, {heading: [key] for heading, key in keys.items()})
    columns = {column: [column] for column in ATTENTION_COLUMNS}
    print_table("Top attention on the correct source, on simulated image turns", tracker_scores, columns)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    logging.getLogger("slotwise").setLevel(logging.ERROR)
    catalog, work, seeds = Dataset(arguments.data), arguments.work, range(arguments.seeds)
    shop = Dataset(work / "shop") if (work / "shop").exists() else simulate(catalog.directory, work / "shop")

    def list_runs(dataset, kind, label, recipe, overrides):
        config = resolve_config(kind, recipe, overrides)
        return [
            TrainingRun(TrainingJob([dataset], kind, config, kind, seed=seed), work / f"{kind}-{label}-{seed}")
            for seed in seeds
        ]

    learner_runs = {
        name: list_runs(catalog, "mil", "".join(overrides) or "default", None, overrides)
        for name, overrides in LEARNER_OVERRIDES.items()
    }
    with ray_runtime():  # training does not extract the test images, so each evaluation would run the backbone on them
        for overrides in LEARNER_OVERRIDES.values():
            extract_features(locate_catalog_images(catalog), resolve_config("mil", None, overrides))
    train_missing_models(chain.from_iterable(learner_runs.values()))
    tracker_runs = {
        name: list_runs(shop, "nmbt", recipe or "default", recipe, [f"concept_learner={work / 'mil-default-0'}"])
        for name, recipe in TRACKER_RECIPES.items()
    }
    train_missing_models(chain.from_iterable(reversed(tracker_runs.values())))

    files = {"simulated": shop.get_split_path("test"), "natural": catalog.get_split_path("natural_dev")}
    files = {name: file for name, file in files.items() if file.exists()}
    tracker_scores = {
        name: [score_tracker(run.model_directory, files) for run in runs] for name, runs in tracker_runs.items()
    }
    learner_scores = {
        name: [evaluate_model(slotwise.load(run.model_directory), catalog.directory) for run in runs]
        for name, runs in learner_runs.items()
    }
    print_tables(tracker_scores, learner_scores, catalog.ontology.slots, list(files))
    means = {
        name: statistics.mean(scores["simulated slot_accuracy"] for scores in seed_scores)
        for name, seed_scores in tracker_scores.items()
    }
    sys.exit(any(means["NMBT"] - means[name] < margin for name, margin in MIN_MARGINS.items()))


if __name__ == "__main__":
    main()
