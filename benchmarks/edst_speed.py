"""A trained EDST's speed from raw text to state, compared with the literal implementation: edst_speed.py MODEL FILE

Fails unless the batched throughput is at least 10 times that of the batched literal implementation.
"""

import json
import resource
import statistics
import sys
import time
from pathlib import Path

from literal_edst import compute_literal_probabilities

import slotwise
from slotwise.dialogue.images import EMPTY_HISTORY
from slotwise.dialogue.inputs import build_turn_input
from slotwise.dialogue.jsonl import read_dialogues

MIN_SPEEDUP = 10
MAX_LITERAL_TURNS = 192
LITERAL_BATCH_SIZES = (8, 32)


def measure_seconds(function, *arguments, **keywords):
    start_time = time.perf_counter()
    function(*arguments, **keywords)
    return time.perf_counter() - start_time


def measure_turn_seconds(chat, turn):
    acts = [act.model_dump() for act in turn.system.acts]
    return measure_seconds(chat.turn, turn.user.text, system=turn.system.text, system_acts=acts)


def measure_median_turn_ms(tracker, dialogues):
    """Returns the median latency of `chat.turn`."""
    durations = []
    for dialogue in dialogues:
        chat = tracker.dialogue()
        durations += [measure_turn_seconds(chat, turn) for turn in dialogue.turns]
    return 1e3 * statistics.median(durations)


def get_peak_memory_mb():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3


def measure_literal_throughput(tracker, turns):
    """Returns turns per second in length-sorted batches of the fastest size, without decoding states."""
    inputs = [build_turn_input(turn, tracker.ontology, EMPTY_HISTORY) for turn in turns]
    inputs.sort(key=lambda turn_input: len(turn_input.text))

    def run_batches(batch_size):
        for start in range(0, len(inputs), batch_size):
            compute_literal_probabilities(tracker.runner, inputs[start : start + batch_size])

    return len(inputs) / min(measure_seconds(run_batches, batch_size) for batch_size in LITERAL_BATCH_SIZES)


def main(model, file):
    tracker = slotwise.load(model)
    dialogues = read_dialogues(Path(file), tracker.ontology, labels=False)
    turns = [turn for dialogue in dialogues for turn in dialogue.turns]
    results = {"values": tracker.ontology.value_count, "turns": len(turns)}
    # The per-word caches are cold in the first pass.
    results["first_pass_ms_one_turn"] = measure_median_turn_ms(tracker, dialogues[:100])
    results["ms_one_turn"] = measure_median_turn_ms(tracker, dialogues[:100])
    batch_seconds = statistics.median(measure_seconds(tracker.track, dialogues) for _ in range(7))
    results["turns_per_second"] = len(turns) / batch_seconds
    results["peak_mb"] = get_peak_memory_mb()
    sample_size = min(MAX_LITERAL_TURNS, MAX_LITERAL_TURNS * 600 // results["values"])
    sample = turns[:: max(1, len(turns) // sample_size)]
    results["literal_turns_per_second"] = measure_literal_throughput(tracker, sample)
    results["ratio"] = results["turns_per_second"] / results["literal_turns_per_second"]
    print(json.dumps({name: round(value, 2) for name, value in results.items()}))
    sys.exit(results["ratio"] < MIN_SPEEDUP)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
