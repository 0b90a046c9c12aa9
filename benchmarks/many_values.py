"""EDST with one slot of many values (default: 10,000), on simulated dialogues: many_values.py WORK [VALUES]

Trains into WORK/model and prints the test scores, with the default `most_linked` and with no limit.
To measure its speed: edst_speed.py WORK/model WORK/data/test.jsonl
"""

import random
import resource
import sys
import time
from dataclasses import replace
from pathlib import Path

from slotwise.data.dataset import write_dataset
from slotwise.dialogue.ontology import Ontology
from slotwise.evaluation.evaluate import evaluate_model
from slotwise.models.tracker import load_model
from slotwise.simulate.dataset import simulate
from slotwise.training.recipes import resolve_config
from slotwise.training.tracking import train_tracker


def generate_brand_names(count):
    rng, names = random.Random(0), set()
    while len(names) < count:
        syllables = [rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(rng.randint(3, 4))]
        names.add("".join(syllables) + rng.choice(["", "", " wear", " studio", " brothers"]))
    return sorted(names)


def main(work, value_count="10000"):
    work = Path(work)
    slots = {"brand": {"values": generate_brand_names(int(value_count)), "multi": True}}
    empty_dataset = write_dataset(work / "ontology", Ontology(slots=slots, requestable=["price"]), {})
    dataset = simulate(empty_dataset.directory, work / "data", dialogues=2000)
    config, start_time = resolve_config("edst", None, ["epochs=4"]), time.perf_counter()
    bundle = train_tracker([dataset], "edst", config)
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
    print(f"trained in {time.perf_counter() - start_time:.0f} s, peak {peak_mb:.0f} MB")
    bundle.save(work / "model")
    print("default", evaluate_model(load_model(bundle), dataset.directory))
    unlimited_bundle = replace(bundle, config=bundle.config | {"most_linked": None})
    print("no limit", evaluate_model(load_model(unlimited_bundle), dataset.directory))


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else sys.exit(__doc__)
