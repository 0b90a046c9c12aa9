"""Steady load from 16 clients: serving_soak.py MODEL FILE [MINUTES]

After two minutes of warm-up, fails if the last third's median latency or memory is over 10% above the first third's.
A virtual machine's speed drifts by more than that, so latency is divided by the clients' own CPU time per turn.
"""

import json
import statistics
import sys
import time
from dataclasses import asdict
from pathlib import Path

from serving_load import measure_load, start_server

import slotwise
from slotwise.dialogue.jsonl import read_dialogues

WARM_UP_MINUTES = 2
MAX_GROWTH = 1.1


def measure_minute(address, dialogues, server_process):
    start_cpu_seconds = time.process_time()
    result = measure_load(address, dialogues, client_count=16, duration_seconds=60)
    client_ms = 1e3 * (time.process_time() - start_cpu_seconds) / (60 * result.turns_per_second)
    process_tree = [server_process, *server_process.children(recursive=True)]
    return asdict(result) | {
        "relative_latency": round(result.median_ms / client_ms, 1),
        "megabytes": sum(process.memory_full_info().pss for process in process_tree) // 10**6,
    }


def main(model, dialogues_path, minutes=20):
    rows = []
    with start_server(model, "--port=0") as (address, process), slotwise.connect(address) as tracker:
        dialogues = read_dialogues(Path(dialogues_path), tracker.ontology, labels=False)
        for _ in range(int(minutes)):
            rows.append(measure_minute(address, dialogues, process))
            print(json.dumps(rows[-1]), flush=True)
    window_size = max(1, (len(rows) - WARM_UP_MINUTES) // 3)
    early, late = rows[WARM_UP_MINUTES : WARM_UP_MINUTES + window_size], rows[-window_size:]
    growth = {
        name: round(statistics.median(row[name] for row in late) / statistics.median(row[name] for row in early), 3)
        for name in ("median_ms", "p99_ms", "relative_latency", "megabytes")
    }
    print(json.dumps({"late_over_early": growth}))
    sys.exit(max(growth["relative_latency"], growth["megabytes"]) > MAX_GROWTH)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (3, 4) else sys.exit(__doc__)
