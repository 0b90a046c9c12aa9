"""Latency of ordinary turns while another client sends the most expensive ones: serving_fairness.py MODEL FILE

Fails if an ordinary turn's p99 latency is over 2 s, or if the server stops reporting SERVING.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc
from serving_load import measure_load, start_server

import slotwise
from slotwise.dialogue.jsonl import read_dialogues
from slotwise.dialogue.turns import MAX_CHARACTERS, MAX_HYPOTHESES

MAX_P99_MS = 2000
BULK_TURN_COUNT = 96


def main(model, dialogues_path):
    with (
        start_server(model, "--port=0") as (address, _),
        slotwise.connect(address) as tracker,
        grpc.insecure_channel(address) as channel,
        ThreadPoolExecutor(1) as pool,
    ):
        dialogues = read_dialogues(Path(dialogues_path), tracker.ontology, labels=False)
        corpus = " ".join(turn.user.text for dialogue in dialogues for turn in dialogue.turns)
        corpus *= 2 * MAX_CHARACTERS // len(corpus) + 1
        texts = [corpus[offset : offset + MAX_CHARACTERS] for offset in range(BULK_TURN_COUNT)]
        workloads = {
            "idle": [],
            "long_hypotheses": [{"nbest": [{"text": text, "p": 1} for text in texts[:MAX_HYPOTHESES]]}],
            "long_batch": [{"text": text} for text in texts],
        }
        results, statuses = {}, set()
        for name, user_inputs in workloads.items():
            future = pool.submit(tracker.track, [{"id": name, "turns": [{"user": user}]} for user in user_inputs])
            windows = []
            while not (windows and future.done()):
                windows.append(measure_load(address, dialogues, client_count=1, duration_seconds=2))
                statuses.add(health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest()).status)
            future.result()
            results[name] = max(windows, key=lambda window: window.p99_ms)
    is_always_serving = statuses == {health_pb2.HealthCheckResponse.SERVING}
    print(json.dumps({"worst_window": results, "always_serving": is_always_serving}, default=asdict))
    sys.exit(not is_always_serving or any(result.p99_ms > MAX_P99_MS for result in results.values()))


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
