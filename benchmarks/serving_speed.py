"""A server against its baseline, with the clients on the same cores: serving_speed.py MODEL FILE [SETTING=VALUE...]

EDST must reach 10 times the throughput of plain_server.py with 64 clients, and a third of its median latency with one.
Other trackers must reach half of their own batched throughput in this process.
"""

import json
import sys
from dataclasses import asdict
from pathlib import Path

from serving_load import measure_load, measure_median_seconds, measure_replica_megabytes, start_server

import slotwise
from slotwise.dialogue.jsonl import read_dialogues
from slotwise.registry.loading import load_bundle

WARM_UP_SECONDS, DURATION_SECONDS = 3, 12


def measure_server(address, dialogues):
    """Returns a LoadResult for each number of clients."""
    measure_load(address, dialogues, 64, WARM_UP_SECONDS)
    return {client_count: measure_load(address, dialogues, client_count, DURATION_SECONDS) for client_count in (1, 64)}


def main(model, dialogues_path, *settings):
    tracker = slotwise.load(model)
    dialogues = read_dialogues(Path(dialogues_path), tracker.ontology, labels=False)
    turn_count = sum(len(dialogue.turns) for dialogue in dialogues)
    local_throughput = round(turn_count / measure_median_seconds(tracker.track, [dialogues] * 3))
    with start_server(model, "--port=0", *(f"--set={setting}" for setting in settings)) as (address, process):
        served, megabytes = measure_server(address, dialogues), measure_replica_megabytes(process)
    results = {"in_process": local_throughput, "slotwise": served, "megabytes": megabytes}
    print(json.dumps(results, default=asdict), flush=True)
    if load_bundle(model).kind != "edst":
        sys.exit(served[64].turns_per_second < local_throughput / 2)
    with start_server(model, program=[str(Path(__file__).with_name("plain_server.py"))]) as (address, _):
        baseline = measure_server(address, dialogues)
    throughput_ratio = served[64].turns_per_second / baseline[64].turns_per_second
    latency_ratio = served[1].median_ms / baseline[1].median_ms
    ratios = {"throughput_ratio": round(throughput_ratio, 1), "latency_ratio": round(latency_ratio, 2)}
    print(json.dumps({"plain": baseline} | ratios, default=asdict))
    sys.exit(throughput_ratio < 10 or latency_ratio > 1 / 3)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) >= 3 else sys.exit(__doc__)
