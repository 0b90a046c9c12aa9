"""Fusion's accuracy on food values that `extend` adds after training. It needs neither Ray nor MLflow.

WOZ is the imported dataset, and FOODS a file with one value a line. Those values are removed, with every train and dev
dialogue that labels or mentions one. The score is the food slot's accuracy on the test turns that change it to one of
them. WORK stores the reduced dataset and the bundles, and existing ones are reused.
"""

import argparse
import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import torch
from accuracy import add_training_options

from slotwise.common.device import resolve_device
from slotwise.data.dataset import Dataset, write_dataset
from slotwise.dialogue.ontology import Ontology, Slot
from slotwise.dialogue.state import NOT_MENTIONED
from slotwise.evaluation.metrics import Ratio, bootstrap_ratios, compare_turns
from slotwise.models.bundle import Bundle
from slotwise.models.extension import extend_bundle
from slotwise.models.tracker import load_model
from slotwise.training.recipes import resolve_config
from slotwise.training.tracking import train_tracker


def write_dataset_without_foods(woz, foods, output_directory):
    food_slot = Slot(values=[value for value in woz.ontology.slots["food"].values if value not in foods])
    splits = {
        split: [d for d in woz.read_split(split) if not any(food in d.model_dump_json().lower() for food in foods)]
        for split in ("train", "dev")
    }
    ontology = Ontology(slots=woz.ontology.slots | {"food": food_slot}, requestable=woz.ontology.requestable)
    write_dataset(output_directory, ontology, splits)


def score_dialogue(dialogue, states, foods):
    """Returns the food slot's accuracy on the turns whose label changes it to one of `foods`."""
    previous_label, is_correct = NOT_MENTIONED, []
    for comparison in compare_turns(dialogue, states):
        label = comparison.label.get("food", NOT_MENTIONED)
        if label != previous_label and set(label.like) & set(foods):
            is_correct.append(comparison.is_slot_correct["food"])
        previous_label = label
    return Ratio(sum(is_correct), len(is_correct))


def train_and_score(woz_directory, foods, work, seed, device):
    torch.set_num_threads(1)
    model_directory = work / f"unseen-{seed}"
    if not model_directory.exists():
        bundle = train_tracker([Dataset(work / "unseen")], "fusion", resolve_config("fusion"), seed, device)
        bundle.save(model_directory)
    tracker = load_model(extend_bundle(Bundle.load(model_directory), Ontology(slots={"food": {"values": foods}})))
    dialogues = Dataset(woz_directory).read_split("test")
    ratios = [score_dialogue(d, states, foods) for d, states in zip(dialogues, tracker.track(dialogues), strict=True)]
    estimate = bootstrap_ratios([{"accuracy": ratio} for ratio in ratios])["accuracy"]
    return {
        "seed": seed,
        "turns": sum(ratio.denominator for ratio in ratios),
        "accuracy": round(estimate.value, 1),
        "interval": [round(estimate.low, 1), round(estimate.high, 1)],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("woz", metavar="WOZ", type=Path)
    parser.add_argument("foods", metavar="FOODS", type=Path)
    parser.add_argument("work", metavar="WORK", type=Path)
    parser.add_argument("seeds", metavar="SEED", type=int, nargs="*", default=[0, 1, 2], help="default: 0 1 2")
    add_training_options(parser)
    arguments = parser.parse_intermixed_args()
    woz, work, device = arguments.woz, arguments.work, arguments.device
    resolve_device(device)
    foods = arguments.foods.read_text(encoding="utf-8").strip().splitlines()
    work.mkdir(parents=True, exist_ok=True)
    if not (work / "unseen").exists():
        write_dataset_without_foods(Dataset(woz), foods, work / "unseen")
    with ProcessPoolExecutor(arguments.processes, multiprocessing.get_context("spawn")) as pool:
        for future in [pool.submit(train_and_score, woz, foods, work, seed, device) for seed in arguments.seeds]:
            print(json.dumps(future.result()), flush=True)


if __name__ == "__main__":
    main()
