"""Joint goal after fine-tuning a pretrained schema tracker on 0, 20, 100 and 500 labelled dialogues of a dataset.

Each sample contains the smaller ones. The dialogues that select the epoch are held out from the sample, so no other
label is used. WORK stores the bundles, which are reused, and the tracked dialogues.
"""

import argparse
import logging
import shutil
from pathlib import Path

from schema_accuracy import score_file, write_sample

from slotwise.data.dataset import Dataset
from slotwise.training.recipes import resolve_config
from slotwise.training.tracking import train_tracker

HOLDOUT = 0.15


def fine_tune(dialogue_count, arguments):
    """Returns the directory of the bundle."""
    model = arguments.work / arguments.name
    if not model.exists():
        dataset = arguments.work / f"{arguments.name}-data"
        dataset.mkdir(exist_ok=True)
        shutil.copy(arguments.dataset / "ontology.json", dataset)
        write_sample(arguments.dataset / "train.jsonl", dataset / "train.jsonl", dialogue_count)
        config = resolve_config("schema", None, [f"base={arguments.base}", f"holdout={HOLDOUT}", *arguments.set])
        train_tracker([Dataset(dataset)], "schema", config, arguments.seed, arguments.device).save(model)
    return model


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", metavar="WORK", type=Path)
    parser.add_argument("dataset", metavar="DATASET", type=Path)
    parser.add_argument("--base", default="builtin:base", help="the model to start from, or none")
    parser.add_argument("--sizes", metavar="N", type=int, nargs="+", default=[0, 20, 100, 500])
    parser.add_argument("--split", default="dev", help="the split to score")
    parser.add_argument("--score-dialogues", metavar="N", type=int, help="a seeded sample (default: all)")
    parser.add_argument("--set", metavar="KEY=VALUE", nargs="+", default=[])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--device", default="cpu")
    arguments = parser.parse_args()
    logging.getLogger("slotwise").setLevel(logging.ERROR)
    available_count = len((arguments.dataset / "train.jsonl").read_bytes().splitlines())
    if max(arguments.sizes) > available_count:
        parser.error(f"--sizes has {max(arguments.sizes)}, but DATASET has {available_count} training dialogues")
    arguments.work.mkdir(parents=True, exist_ok=True)
    for size in arguments.sizes:
        if size == 0 and arguments.base == "none":
            continue
        arguments.name = f"{arguments.dataset.name}-{Path(arguments.base).name}-{size}-seed{arguments.seed}"
        model = fine_tune(size, arguments) if size else arguments.base
        score_file(model, arguments.dataset / f"{arguments.split}.jsonl", False, arguments)


if __name__ == "__main__":
    main()
