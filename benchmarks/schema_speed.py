"""Times the schema tracker, from raw text to state: schema_speed.py MODEL FILE OTHER_ONTOLOGY

It tracks the first dialogues of FILE turn by turn: with the model's ontology, with each turn's labeled services given,
and with the services of OTHER_ONTOLOGY added. It fails if those services make a turn 1.5 times as slow.
"""

import json
import statistics
import sys
import time
from pathlib import Path

import torch

import slotwise
from slotwise.dialogue.jsonl import read_dialogues
from slotwise.dialogue.ontology import read_ontology

DIALOGUE_COUNT = 30
MAX_SLOWDOWN = 1.5


def add_services(ontology, other):
    own, added = ontology.model_dump(), other.model_dump()
    return own | {name: own[name] | added[name] for name in ("services", "slots")}


def time_turns(tracker, dialogue, give_services):
    seconds, context = [], None
    for turn in dialogue.turns:
        turn = turn.model_copy(update={"services": list(turn.intents or ())}) if give_services else turn
        start_time = time.perf_counter()
        [(_, context)] = tracker.advance([turn], [context])
        seconds.append(time.perf_counter() - start_time)
    return seconds


def main():
    model, path, other_path = map(Path, sys.argv[1:])
    slowdowns = []
    for thread_count in (1, 2):
        torch.set_num_threads(thread_count)  # a tracker reads it when it loads
        tracker = slotwise.load(model)
        larger = slotwise.load(model, ontology=add_services(tracker.ontology, read_ontology(other_path)))
        dialogues = read_dialogues(path, tracker.ontology)[:DIALOGUE_COUNT]
        cases = {"own": (tracker, False), "services given": (tracker, True), "added": (larger, False)}
        print(json.dumps({name: len(one.ontology.slots) for name, (one, _) in cases.items()} | {"unit": "slots"}))
        seconds = {name: [] for name in cases}
        for dialogue in dialogues:  # the cases alternate, so that drift affects them equally
            for name, (one, give_services) in cases.items():
                seconds[name] += time_turns(one, dialogue, give_services)
        medians = {name: round(1000 * statistics.median(times), 1) for name, times in seconds.items()}
        print(json.dumps(medians | {"unit": "ms", "threads": thread_count}))
        slowdowns.append(medians["added"] / medians["own"])
    sys.exit(max(slowdowns) > MAX_SLOWDOWN)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main()
