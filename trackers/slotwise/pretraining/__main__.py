"""Rebuilds `builtin:base` as WORK/base. The same command resumes an interrupted run."""

import argparse
import logging
import sys
from pathlib import Path

from slotwise.common.errors import SlotwiseError
from slotwise.pretraining.pretrain import prepare_stages, train_stages
from slotwise.pretraining.recipe import DEFAULT_RECIPE, Recipe


def main() -> None:
    parser = argparse.ArgumentParser("python -m slotwise.pretraining", description=__doc__)
    parser.add_argument("datasets", metavar="DATASETS", type=Path, help="the directory with the imported corpora")
    parser.add_argument("work", metavar="WORK", type=Path)
    parser.add_argument("--recipe", type=Path, default=DEFAULT_RECIPE)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--prepare-only", action="store_true", help="write the data, to train on another machine")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("slotwise").setLevel(logging.INFO)
    try:
        recipe = Recipe.from_file(arguments.recipe)
        prepare_stages(recipe, arguments.datasets, arguments.work, arguments.seed)
        if not arguments.prepare_only:
            print(train_stages(recipe, arguments.work, arguments.seed, arguments.device))
    except SlotwiseError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
